// A step's hints, one at a time for those who ask.
import { Lightbulb } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { inOwnLanguage } from "../base/library_text";
import { rich, t } from "../base/text";
import { unbroken } from "../base/units";
import type { Lesson } from "../model/lesson";
import { Words } from "../prose/prose";
import { Button } from "../widgets/button";
import "./hints.css";

/** The hint that was asked for, and the button that asks. They come apart, since a strip has no room for both in a row. */
export function useHints(lesson: Lesson): { hint?: VNode; button?: VNode } {
  const { id, hints = [] } = lesson.step.value ?? {};
  const [asked, setAsked] = useState({ id, number: 0 });
  if (hints.length === 0) return {};
  const number = asked.id === id ? Math.min(asked.number, hints.length) : 0;
  const text = hints[number - 1];
  const next = (number + 1) % (hints.length + 1);
  return {
    hint: (
      <div aria-live="polite">
        {text && (
          <div class="step-hint prose">
            {rich("puzzles.hints.hint", {
              number,
              count: hints.length,
              text: <Words text={unbroken(inOwnLanguage(text))} />,
            })}
          </div>
        )}
      </div>
    ),
    button: (
      <Button
        icon={Lightbulb}
        label={t(
          number === 0 ? "puzzles.hints.first" : next > 0 ? "puzzles.hints.next" : "puzzles.hints.hide",
        )}
        onClick={() => setAsked({ id, number: next })}
      />
    ),
  };
}

export function Hints({ lesson }: { lesson: Lesson }): VNode | null {
  const { hint, button } = useHints(lesson);
  if (!button) return null;
  return (
    <div>
      {button}
      {hint}
    </div>
  );
}
