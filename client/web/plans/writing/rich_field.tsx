// A text of a plan that takes emphasis, lists, formulas and pictures.
import { Bold, ImagePlus, Italic, List, ListOrdered, Sigma } from "lucide";
import { type VNode, createContext } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { unbroken } from "../../base/units";
import { Formatted } from "../../prose/formatted";
import { hasMarkup } from "../../prose/markup";
import { Button } from "../../widgets/button";
import type { Editing } from "../editing";
import { Line, Paragraphs, Problem, type TextProps } from "../inputs";
import { refusalOf } from "../plan_draft";
import {
  type Replacement,
  type Selected,
  asDescription,
  listed,
  surrounded,
  withPicture,
} from "./formatting";
import { addPicture } from "./pictures";
import { pictureOf, picturesIn } from "./plan_texts";
import "./rich_field.css";

/** Outside an editor, as in a quick question, a field has no toolbar and no preview. */
export const InEditor = createContext<Editing | undefined>(undefined);

const SAMPLE_FORMULA = "a = \\frac{F}{m}";

export function Preview({ text, inline }: { text: string; inline?: boolean }): VNode | null {
  const editing = useContext(InEditor);
  const drafts = editing?.work.value?.plan.pictures;
  const pictures = useMemo(() => (drafts ?? []).map(pictureOf), [drafts]);
  const differs = useMemo(() => hasMarkup(text, inline) || text.includes("\\"), [text, inline]);
  if (!editing || !differs) return null;
  const lacking = picturesIn(text).find(([, , name]) => !pictures.some((each) => each.name === name));
  return (
    <div class="markup-preview">
      <small class="quiet">{t("plans.writing.preview")}</small>
      <div class="prose">
        <Formatted text={unbroken(text)} inline={inline} pictures={pictures} />
      </div>
      <p class="problem wrong-formula">{t("plans.writing.wrongFormula")}</p>
      {lacking && <p class="problem">{t("plans.picture.lacking", { name: lacking[2] ?? "" })}</p>}
    </div>
  );
}

function Descriptions({ value, type }: TextProps): VNode {
  return (
    <div class="descriptions">
      {picturesIn(value).map(({ 0: whole, 1: description = "", 2: name = "", index: at }, index) => (
        <div key={index} data-picture={name}>
          <Line
            label={t("plans.picture.describe", { number: index + 1 })}
            value={description}
            type={(typed) =>
              type(
                `${value.slice(0, at)}![${asDescription(typed)}](${name})${value.slice(at + whole.length)}`,
              )
            }
          />
        </div>
      ))}
    </div>
  );
}

function apply(area: HTMLTextAreaElement, format: (selected: Selected) => Replacement): void {
  const { start, end, put, margin } = format({
    text: area.value,
    start: area.selectionStart,
    end: area.selectionEnd,
  });
  const wasCaret = area.selectionStart === area.selectionEnd;
  area.focus();
  area.setSelectionRange(start, end);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- No other way keeps the field's undo.
  document.execCommand("insertText", false, put);
  if (margin > 0 || !wasCaret) area.setSelectionRange(start + margin, start + put.length - margin);
}

/** A word processor copies its text as a picture too. */
const isText = (data: DataTransfer): boolean =>
  data.types.includes("text/html") && data.getData("text/plain").trim() !== "";

function Field({ editing, ...props }: TextProps & { editing: Editing }): VNode {
  const root = useRef<HTMLDivElement>(null);
  const chooser = useRef<HTMLInputElement>(null);
  const [{ problem, added }, setOutcome] = useState<{ problem?: string; added?: string }>({});
  const [busy, setBusy] = useState(false);
  // Typing goes on while a picture is redrawn.
  const latest = useRef(props);
  latest.current = props;
  const area = (): HTMLTextAreaElement | null | undefined => root.current?.querySelector("textarea");
  useLayoutEffect(() => {
    if (added) root.current?.querySelector<HTMLElement>(`[data-picture="${added}"] input`)?.focus();
  }, [added]);

  const addOne = async (file: File): Promise<string> => {
    const name = await addPicture(editing, file);
    const { value, type } = latest.current;
    const text = withPicture(value, area()?.selectionEnd ?? value.length, name);
    latest.current = { ...latest.current, value: text };
    type(text);
    setOutcome((outcome) => ({ ...outcome, added: name }));
    return "";
  };
  const add = (files: readonly File[]): Promise<void> =>
    editing.awaitScene(async () => {
      setOutcome({});
      setBusy(true);
      for (const file of files) {
        const cause = await refusalOf(() => addOne(file));
        const refused = t("plans.picture.refused", { name: file.name, cause });
        if (cause) setOutcome((outcome) => ({ ...outcome, problem: `${outcome.problem ?? ""} ${refused}` }));
      }
      setBusy(false);
    });
  const take = (event: Event, data: DataTransfer | null): void => {
    if (!data?.files.length || (event.type === "paste" && isText(data))) return;
    event.preventDefault();
    void add([...data.files]);
  };
  const formats = [
    [Bold, t("plans.writing.bold"), (on: Selected) => surrounded(on, "**", t("plans.writing.sample"))],
    [Italic, t("plans.writing.italic"), (on: Selected) => surrounded(on, "*", t("plans.writing.sample"))],
    [List, t("plans.writing.list"), (on: Selected) => listed(on, false)],
    [ListOrdered, t("plans.writing.numbered"), (on: Selected) => listed(on, true)],
    [Sigma, t("plans.writing.formula"), (on: Selected) => surrounded(on, "$", SAMPLE_FORMULA)],
  ] as const;

  return (
    <div
      ref={root}
      class="rich-field"
      onPaste={(event) => take(event, event.clipboardData)}
      onDrop={(event) => take(event, event.dataTransfer)}
      onDragOver={(event) => event.dataTransfer?.items[0]?.kind === "file" && event.preventDefault()}
    >
      <Paragraphs {...props} />
      <div class="formats" role="group" aria-label={t("plans.writing.toolbar")}>
        {formats.map(([icon, label, format]) => (
          <Button
            key={label}
            look="icon"
            icon={icon}
            label={label}
            onClick={() => {
              const field = area();
              if (field) apply(field, format);
            }}
          />
        ))}
        <Button
          look="icon"
          icon={ImagePlus}
          label={t("plans.picture.add")}
          tip={t("plans.picture.addTip")}
          onClick={() => chooser.current?.click()}
        />
        <input
          ref={chooser}
          type="file"
          accept="image/*"
          multiple
          hidden
          onChange={({ currentTarget }) => {
            void add([...(currentTarget.files ?? [])]);
            currentTarget.value = "";
          }}
        />
        {busy && <span role="status">{t("plans.picture.adding")}</span>}
      </div>
      {problem && <Problem text={problem} />}
      <Descriptions {...props} />
      <Preview text={props.value} />
    </div>
  );
}

export function RichField(props: TextProps): VNode {
  const editing = useContext(InEditor);
  return editing ? <Field editing={editing} {...props} /> : <Paragraphs {...props} />;
}
