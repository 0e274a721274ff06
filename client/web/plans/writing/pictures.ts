import { t } from "../../base/text";
import type { Editing, Work } from "../editing";
import { Mistake } from "../plan_draft";
import { type PictureDraft, pictureDraft, pictureOf } from "./plan_texts";
import { redrawn } from "./redrawing";

/** The server's limits on a plan. */
const MOST_PICTURES = 40;
const ALL_BYTES = 600_000;
/** Each picture may take this share of the room that is left, so that a dozen photos fit, but no less than that. */
const SHARE = 0.2;
const LEAST_BYTES = 25_000;

const shownIn = (steps: unknown, { plan }: Work): PictureDraft[] => {
  const texts = JSON.stringify(steps);
  return (plan.pictures ?? []).filter(({ name }) =>
    texts.includes(JSON.stringify(`](${name})`).slice(1, -1)),
  );
};

/** Adds a file's picture to the plan that is open, and gives its name. Throws a Mistake. */
export async function addPicture(editing: Editing, file: Blob): Promise<string> {
  const before = editing.work.value;
  const used = before ? shownIn(before.plan.steps, before) : [];
  if (used.length >= MOST_PICTURES) throw new Mistake(t("plans.picture.tooMany", { limit: MOST_PICTURES }));
  const room = used.reduce((left, picture) => left - pictureOf(picture).image.length, ALL_BYTES);
  const image = await redrawn(file, Math.min(room, Math.max(LEAST_BYTES, SHARE * room)));
  if (!image) throw new Mistake(t("plans.picture.noRoom", { limit: ALL_BYTES / 1000 }));

  // By chance and not by count, so that text which is copied from another plan never shows the wrong picture.
  const added = pictureDraft({ name: `picture-${Math.random().toString(36).slice(2, 8)}`, image });
  // One whose text was only just cut may yet be pasted, so the unused go only when the draft grows too large.
  const work = editing.work.value;
  const all = work?.plan.pictures ?? [];
  const isHeavy = all.reduce((sum, { base64 }) => sum + base64.length, 0) > 2 * ALL_BYTES;
  const kept = work && isHeavy ? shownIn([work.plan.steps, work.removed], work) : all;
  editing.change({ pictures: [...kept, added] });
  return added.name;
}
