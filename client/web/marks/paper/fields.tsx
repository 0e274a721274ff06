import type { VNode } from "preact";
import { useId, useState } from "preact/hooks";
import { numeral } from "../../base/numerals";
import { type Field, type Marking, understood } from "../marking";

interface FieldProps {
  marking: Marking;
  field: Field;
  label: string;
  /** What the server has. Until that is known, typing would replace it unseen. */
  saved?: string;
  /** For points. */
  most?: number;
}

const MOST_BUTTONS = 5;

const quickPoints = (most: number): number[] =>
  Number.isInteger(most) && most < MOST_BUTTONS
    ? Array.from({ length: most + 1 }, (_, points) => points)
    : [0, most / 2, most];

/** Give it a key for its student and question, since it remembers what is being typed. */
export function MarkField({ marking, field, label, saved, most }: FieldProps): VNode {
  const id = useId();
  // The server would turn "1.0" into "1" under the fingers of somebody on their way to "1.05".
  const [typing, setTyping] = useState<string>();
  const typed = marking.at(field);
  const value = typing ?? typed?.text ?? saved ?? "";
  const common = {
    id,
    value,
    readOnly: saved === undefined,
    "aria-invalid": typed?.problem !== undefined,
    "aria-describedby": `${id}-problem`,
    onInput({ currentTarget: { value: text } }: { currentTarget: { value: string } }) {
      setTyping(text);
      marking.type(understood(field, text, most));
    },
    onBlur() {
      setTyping(undefined);
      marking.save();
    },
  };
  const give = (points: number): void => {
    setTyping(undefined);
    marking.type(understood(field, numeral(points), most));
    marking.save();
  };
  return (
    <div class={`mark-field of-${field.name}`}>
      <label for={id}>{label}</label>
      {field.name === "comment" ? (
        <textarea rows={2} dir="auto" {...common} />
      ) : (
        <input
          autocomplete="off"
          inputMode={most === undefined ? "text" : "decimal"}
          enterKeyHint="next"
          {...common}
        />
      )}
      {most !== undefined && (
        <span class="quick-points">
          {quickPoints(most).map((points) => (
            // The field is the keyboard's way, and from there Tab leads straight to the comment.
            <button
              key={points}
              type="button"
              class="button plain"
              tabIndex={-1}
              aria-pressed={value === numeral(points)}
              disabled={saved === undefined}
              onClick={() => give(points)}
            >
              {numeral(points)}
            </button>
          ))}
        </span>
      )}
      <p id={`${id}-problem`} class="problem" role="status">
        {typed?.problem}
      </p>
    </div>
  );
}
