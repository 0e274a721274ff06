// In the editor every text is markup. A plan that uses none is kept plain, just as it came.
import { clone, create } from "@bufbuild/protobuf";
import { base64Decode, base64Encode } from "@bufbuild/protobuf/wire";
import { questionsOf } from "../../model/questions";
import { PICTURE, escaped, hasMarkup, unescaped } from "../../prose/markup";
import { type Picture, PictureSchema, type Plan, PlanSchema } from "../../proto/plan_pb";

export interface PictureDraft {
  readonly name: string;
  readonly base64: string;
}

export const pictureDraft = ({ name, image }: Pick<Picture, "name" | "image">): PictureDraft => ({
  name,
  base64: base64Encode(image),
});

const decoded = new WeakMap<PictureDraft, Picture>();

export function pictureOf(draft: PictureDraft): Picture {
  const picture =
    decoded.get(draft) ?? create(PictureSchema, { name: draft.name, image: base64Decode(draft.base64) });
  decoded.set(draft, picture);
  return picture;
}

export const picturesIn = (text: string): RegExpExecArray[] => [...text.matchAll(new RegExp(PICTURE, "g"))];

/** Changes each text that may have markup. */
function rewrite({ steps }: Plan, change: (text: string, inline?: boolean) => string): void {
  for (const step of steps) {
    step.task = change(step.task);
    step.hints = step.hints.map((hint) => change(hint));
    for (const question of questionsOf(step)) {
      question.text = change(question.text);
      question.choices = question.choices.map((choice) => change(choice, true));
      if (question.solution) question.solution.explanation = change(question.solution.explanation);
    }
  }
}

/** The same plan, to a reader, with its texts as markup. */
export function inMarkup(plan: Plan): Plan {
  if (plan.markdown) return plan;
  const copy = clone(PlanSchema, plan);
  rewrite(copy, escaped);
  copy.markdown = true;
  return copy;
}

/** Gives a plan whose texts are markup the pictures that they show. If they use no markup, it makes them plain. */
export function settleMarkup(plan: Plan, pictures: readonly PictureDraft[]): void {
  const names = new Set<string | undefined>();

  rewrite(plan, (text, inline) => {
    plan.markdown ||= hasMarkup(text, inline);
    for (const [, , name] of picturesIn(text)) names.add(name);
    return text;
  });
  if (plan.markdown) plan.pictures = pictures.filter(({ name }) => names.has(name)).map(pictureOf);
  else rewrite(plan, unescaped);
}
