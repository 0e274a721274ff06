// A piece of homework's due time and feedback, as they are typed.
import type { VNode } from "preact";
import { t } from "../base/text";
import { type Homework, Homework_Feedback } from "../proto/homework_pb";
import { dateOf, dayOf, inWords, secondsAt } from "../model/dates";

/** The server's limit. */
const MOST_TRIES = 10;
const USUAL = { days: 7, time: "08:00", tries: 3 };

function usualDay(): string {
  const date = new Date();
  date.setDate(date.getDate() + USUAL.days);
  return dayOf(date);
}

type Terms = Record<"day" | "time" | "feedback" | "tries", string>;

/** Without homework, the usual ones. */
export function termsOf({ due, feedback, tries = 0 }: Partial<Homework> = {}): Terms {
  return {
    day: due ? dayOf(dateOf(due)) : usualDay(),
    time: due ? dateOf(due).toTimeString().slice(0, "08:00".length) : USUAL.time,
    feedback: feedback === Homework_Feedback.AFTER_DUE ? "afterDue" : "atOnce",
    tries: String(tries || USUAL.tries),
  };
}

/** It has no `due` while the date or the time is not whole. */
export const homeworkOf = (terms: Terms): Pick<Homework, "feedback" | "tries"> & { due?: bigint } => ({
  due: secondsAt(terms.day, terms.time),
  feedback: terms.feedback === "atOnce" ? Homework_Feedback.AT_ONCE : Homework_Feedback.AFTER_DUE,
  tries: Number(terms.tries),
});

export function TermsFields({ terms, change }: { terms: Terms; change: (terms: Terms) => void }): VNode {
  const { due, feedback } = homeworkOf(terms);
  const bound = (name: keyof Terms) => ({
    value: terms[name],
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) =>
      change({ ...terms, [name]: currentTarget.value }),
  });
  return (
    <>
      <label class="half">
        {t("classes.homework.day")}
        <input type="date" max="9999-12-31" {...bound("day")} />
      </label>
      <label class="half">
        {t("classes.homework.time")}
        <input type="time" {...bound("time")} />
      </label>
      <p class="quiet">
        {due !== undefined &&
          t("classes.homework.dueAdvice", {
            time: inWords(due),
            zone: Intl.DateTimeFormat().resolvedOptions().timeZone,
          })}
      </p>
      <label class="half">
        {t("classes.homework.feedback")}
        <select {...bound("feedback")}>
          <option value="atOnce">{t("classes.homework.atOnce")}</option>
          <option value="afterDue">{t("classes.homework.afterDue")}</option>
        </select>
      </label>
      {feedback === Homework_Feedback.AT_ONCE && (
        <label class="half">
          {t("classes.homework.tries")}
          <select {...bound("tries")}>
            {Array.from({ length: MOST_TRIES }, (_, index) => (
              <option key={index}>{index + 1}</option>
            ))}
          </select>
        </label>
      )}
      <p class="quiet">
        {feedback === Homework_Feedback.AT_ONCE
          ? t("classes.homework.aboutAtOnce")
          : t("classes.homework.aboutAfterDue")}
      </p>
    </>
  );
}
