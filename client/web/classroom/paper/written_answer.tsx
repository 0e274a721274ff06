import { Check, CloudUpload, TriangleAlert } from "lucide";
import type { VNode } from "preact";
import { useEffect, useId, useLayoutEffect, useRef } from "preact/hooks";
import { capitalised, t } from "../../base/text";
import { Button } from "../../widgets/button";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Icon } from "../../widgets/icon";
import { askedId } from "../question_section";
import { MOST_CHARACTERS, type Writing, type WritingState, charactersIn } from "./writing";

interface WrittenProps {
  writing: Writing;
  question: number;
  state: WritingState;
}

export function Quoted({ label, text }: { label: string; text: string }): VNode {
  return (
    <blockquote class="quoted prose">
      <small class="quiet">{label}</small>
      {text || t("classroom.written.nothing")}
    </blockquote>
  );
}

/** Two devices have each written something that the other has not seen. */
function BothTexts({ writing, question }: WrittenProps): VNode {
  const [saved, own] = [writing.savedText(question), writing.textOf(question)];
  const use = (text: string) => () => writing.type(question, text);
  return (
    <>
      <p class="problem" role="alert">
        {t("classroom.written.overtaken")}
      </p>
      <Quoted label={t("classroom.written.fromElsewhere")} text={saved} />
      <Quoted label={t("classroom.written.fromHere")} text={own} />
      <div class="row fill">
        <Button label={t("classroom.written.keepBoth")} onClick={use(`${saved}\n\n${own}`.trim())} />
        <Button label={t("classroom.written.keepSaved")} onClick={() => writing.discard(question)} />
        <Button label={t("classroom.written.keepOwn")} onClick={use(own)} />
      </div>
    </>
  );
}

function Field({ writing, question, state }: WrittenProps): VNode {
  const id = useId();
  const ref = useRef<HTMLTextAreaElement>(null);
  const text = writing.textOf(question);
  const count = charactersIn(text);
  useLayoutEffect(() => {
    const area = ref.current;
    if (area && area.scrollHeight > area.clientHeight) area.style.height = `${area.scrollHeight + 2}px`;
  }, [text]);
  useEffect(() => {
    const save = (): void => writing.save();
    document.addEventListener("visibilitychange", save);
    return () => document.removeEventListener("visibilitychange", save);
  }, [writing]);
  const problem =
    state === "tooLong"
      ? t("classroom.written.tooLong", { most: MOST_CHARACTERS })
      : state === "refused" &&
        t("classroom.written.refused", { cause: capitalised(writing.refusalOf(question)) });
  return (
    <div class="written-field">
      {/* It has no maxlength, which would cut off what is pasted. */}
      <textarea
        ref={ref}
        rows={4}
        aria-label={t("classroom.answer.label")}
        aria-describedby={`${askedId(question)} ${id}`}
        aria-invalid={state === "tooLong"}
        value={text}
        onInput={({ currentTarget }) => writing.type(question, currentTarget.value)}
        onBlur={() => writing.save()}
      />
      {/* Only trouble is announced, or a screen reader would say "saved" after every few words. */}
      <div role="status">
        {(problem || state === "waiting") && (
          <p class={problem ? "problem" : undefined}>
            <Icon of={problem ? TriangleAlert : CloudUpload} /> {problem || t("classroom.written.waiting")}
          </p>
        )}
      </div>
      <small id={id} class="quiet">
        <span hidden={writing.lesson.isCopy.value}>
          {state === "saving" && t("classroom.written.saving")}
          {state === "saved" && !text && t("classroom.written.savesItself")}
          {state === "saved" && text && (
            <>
              <Icon of={Check} /> {t("classroom.written.saved")}
            </>
          )}
        </span>{" "}
        <span>{t("classroom.written.count", { count, most: MOST_CHARACTERS })}</span>
      </small>
      {state === "refused" && (
        <Button label={t("classroom.written.tryAgain")} onClick={() => writing.type(question, text)} />
      )}
    </div>
  );
}

export function WrittenAnswer({ closed, ...props }: WrittenProps & { closed: boolean }): VNode {
  const { writing, question, state } = props;
  if (!closed) return state === "overtaken" ? <BothTexts {...props} /> : <Field {...props} />;
  const saved = writing.savedText(question);
  return (
    <>
      {saved && <Quoted label={t("classroom.answer.label")} text={saved} />}
      {state !== "saved" && (
        <>
          <Quoted label={t("classroom.written.tooLate")} text={writing.textOf(question)} />
          <ConfirmButton
            label={t("classroom.written.discard")}
            question={t("classroom.written.discardQuestion")}
            act={() => writing.discard(question)}
          />
        </>
      )}
    </>
  );
}
