// All of the bench's words that everybody loads. The rest comes for those who ask, or who use the keyboard.
import { useComputed } from "@preact/signals";
import { Pause } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { t } from "../../base/text";
import { prefersStillness } from "../../drawing/pen";
import { Rules_Tool } from "../../proto/scene_pb";
import { Banner } from "../../widgets/banner";
import { Button } from "../../widgets/button";
import { InWords } from "../../widgets/in_words";
import type { BenchSession } from "../bench_session";

/** A page cannot tell that a screen reader is there. Tab at a bench, or asking for its words, is the sign. */
let isWanted = false;

export function BenchInWords({ bench }: { bench: BenchSession }): VNode {
  const log = useRef<HTMLDivElement>(null);
  const [wanted, setWanted] = useState(isWanted);
  const want = (): void => setWanted((isWanted = true));
  useEffect(() => {
    const onKey = ({ key }: KeyboardEvent): unknown => key === "Tab" && want();
    addEventListener("keyup", onKey);
    return () => removeEventListener("keyup", onKey);
  }, []);
  useEffect(() => {
    const into = log.current;
    if (!wanted || !into) return;
    const stop = import("./narrator").then(({ narrate }) => narrate(bench, into), console.error);
    return () => void stop.then((end) => end?.());
  }, [bench, wanted]);
  const show = async (): Promise<void> => {
    want();
    (await import("./narrator")).showBench(bench);
  };
  return (
    <>
      <InWords label={t("board.words.title")} show={show} />
      <div ref={log} id="bench-news" class="unseen" aria-live="polite" />
    </>
  );
}

/** For somebody who wants less motion, at a bench whose run was playing when they first saw it. */
export function StartedByItself({ bench: { lesson, source } }: { bench: BenchSession }): VNode | null {
  const run = useComputed(
    () => source.frame.value && `${source.frame.value.bench} ${source.run.value}`,
  ).value;
  const seen = useMemo(() => ({ paused: false }), [run]);
  seen.paused ||= !source.playing.value;
  const mayPause = source === lesson.live && lesson.mayRun.value && source.rules.value.offers(Rules_Tool.RUN);
  if (seen.paused || !mayPause || !prefersStillness()) return null;
  return (
    <Banner tone="info" icon={Pause}>
      <p>{t("board.view.startedByItself")}</p>
      <Button
        look="primary"
        label={t("board.time.pause")}
        onClick={() => lesson.command({ case: "pause", value: {} })}
      />
    </Banner>
  );
}
