// What a plan's author wrote, wherever it is shown. The rest of this folder is fetched when a text first needs it.
import { type VNode, createContext } from "preact";
import { useContext } from "preact/hooks";
import { unbroken } from "../base/units";
import type { Plan } from "../proto/plan_pb";
import { NotArrived, fetchedOnUse } from "./fetching";

/** The plan that the texts within are from. Without one they are plain. */
export const FromPlan = createContext<Pick<Plan, "markdown" | "pictures"> | undefined>(undefined);

const MAY_HAVE_MARKUP = /[*$\\]|!\[|^\s*([-+]|\d+[.)])\s/m;

const formatting = fetchedOnUse(() => import("./formatted"));

interface WordsProps {
  /** As `inOwnLanguage` gave it. Never what a student wrote. */
  text: string;
  /** For a choice, or the inside of a sentence or a button: it has no lists, and its pictures are small. */
  inline?: boolean;
}

/** With emphasis, lists, formulas and pictures, if its plan has those. */
export function Words({ text, inline }: WordsProps): VNode {
  const plan = useContext(FromPlan);
  const module = plan?.markdown && MAY_HAVE_MARKUP.test(text) ? formatting() : undefined;
  if (plan && module) return <module.Formatted text={text} inline={inline} pictures={plan.pictures} />;
  return (
    <>
      {text}
      {module === null && <NotArrived />}
    </>
  );
}

/** A task, a question or an explanation, as a block. */
export function Prose({ text, class: look = "prose" }: { text: string; class?: string }): VNode {
  const Block = useContext(FromPlan)?.markdown ? "div" : "p";
  return (
    <Block class={look}>
      <Words text={unbroken(text)} />
    </Block>
  );
}
