// The bench for a screen reader: its description, and its news.
import { computed, effect, signal, untracked } from "@preact/signals";
import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";
import { inOwnLanguage, libraryArrival } from "../../base/library_text";
import { read, write } from "../../base/storage";
import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { questionsOf } from "../../model/questions";
import type { BenchFrame } from "../../net/frame";
import { Poll_Phase } from "../../proto/plan_pb";
import { Rules_Tool } from "../../proto/scene_pb";
import { Button } from "../../widgets/button";
import { Toggle } from "../../widgets/toggle";
import { showWords } from "../../widgets/words_dialog";
import type { BenchSession } from "../bench_session";
import { Crier } from "./crier";
import { Happenings } from "./happenings";
import { sceneWords } from "./scene_words";

const SILENT = "silentBench";
const MOST_LOGGED = 5;
const announces = signal(read("localStorage", SILENT) === undefined);

function turn(on: boolean): void {
  announces.value = on;
  write("localStorage", SILENT, on ? undefined : "1");
}

function stepWords({ step, place }: Lesson): string {
  const count = questionsOf(step.value).length;
  const title = inOwnLanguage(step.value?.title ?? "").replace(/[\p{L}\d]$/u, "$&.");
  const heading = t("board.news.step", { number: (place.value?.step ?? 0) + 1, title }).trim();
  return count > 0 ? `${heading} ${t("board.news.questions", { count })}` : heading;
}

/** A quick question and a puzzle's progress have live regions of their own. */
function followLesson(lesson: Lesson, crier: Crier): () => void {
  const step = computed(() => lesson.step.value?.id);
  const phase = computed(() => lesson.poll.value?.phase);
  let [toldStep, toldPhase] = [step.peek(), phase.peek()];
  let toldTable = { bench: lesson.bench.peek(), rows: lesson.table.peek()?.rows.length };
  const tellStep = async (): Promise<void> => {
    // This asks for the title's translation.
    stepWords(lesson);
    await libraryArrival();
    crier.tell(stepWords(lesson));
  };
  const stops = [
    step.subscribe((id) => {
      if (id !== toldStep && id !== undefined) void tellStep();
      toldStep = id;
    }),
    lesson.table.subscribe((table) => {
      const [bench, rows] = [lesson.bench.peek(), table?.rows.length];
      if (bench === toldTable.bench && rows === (toldTable.rows ?? NaN) + 1)
        crier.tell(t("board.news.row", { number: rows }));
      toldTable = { bench, rows };
    }),
    phase.subscribe((now) => {
      if (now !== toldPhase && now !== undefined && now !== Poll_Phase.ASKING)
        crier.tell(t(now === Poll_Phase.REVEALED ? "board.news.solutionShown" : "board.news.answersShown"));
      toldPhase = now;
    }),
  ];
  return () => stops.forEach((stop) => stop());
}

/** Writes the news into a live region, a new element each time, so that the same words are read again. */
export function narrate({ lesson, source }: BenchSession, log: HTMLElement): () => void {
  const say = (message: string): void => {
    log.append(Object.assign(document.createElement("p"), { textContent: message }));
    if (log.children.length > MOST_LOGGED) log.firstElementChild?.remove();
  };
  const listen = (): (() => void) => {
    const crier = new Crier(say);
    // Those who may not run the bench have a status in place of Play.
    const happenings = new Happenings(
      () => source !== lesson.live || (lesson.mayRun.peek() && source.rules.peek().offers(Rules_Tool.RUN)),
    );
    const hear = (frame: BenchFrame): void => {
      const { done, seen } = happenings.in(frame);
      for (const sentence of done) crier.tell(sentence);
      for (const sentence of seen) crier.mention(sentence);
    };
    const first = source.frame.peek();
    if (first) hear(first);
    const stops = [source.onFrame(hear), followLesson(lesson, crier), () => crier.close()];
    return () => stops.forEach((stop) => stop());
  };
  return effect(() => (announces.value ? untracked(listen) : undefined));
}

function Sentences({ title, of }: { title: string; of: readonly string[] }): VNode | null {
  if (of.length === 0) return null;
  return (
    <section>
      <h3>{title}</h3>
      <ul>
        {of.map((sentence, index) => (
          <li key={index}>{sentence}</li>
        ))}
      </ul>
    </section>
  );
}

function Description({ bench: { source } }: { bench: BenchSession }): VNode {
  const [frame, setFrame] = useState(source.frame.peek());
  const top = useRef<HTMLDivElement>(null);
  const words = frame && sceneWords(frame, source.rules.value);
  const again = (): void => {
    setFrame(source.frame.peek());
    top.current?.focus();
  };
  return (
    <div ref={top} class="words" role="document" tabIndex={0} autofocus>
      <p>{words?.overview ?? t("board.view.waiting")}</p>
      <Sentences title={t("board.words.parts")} of={words?.parts ?? []} />
      <Sentences title={t("board.words.ties")} of={words?.ties ?? []} />
      <Sentences title={t("board.words.motion")} of={words?.motion ?? []} />
      <Button label={t("board.words.again")} onClick={again} />
      <Toggle label={t("board.words.announce")} on={announces.value} turn={turn} />
    </div>
  );
}

export const showBench = (bench: BenchSession): void =>
  showWords(t("board.words.title"), <Description bench={bench} />);
