import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../base/text";
import type { Lesson } from "../model/lesson";
import type { Report } from "../proto/homework_pb";
import { Button } from "../widgets/button";

export interface Reading {
  readonly report?: Report;
  readonly refusal?: string;
  /** What `version` was when it was asked for. */
  readonly version?: string;
  readonly again: () => void;
}

/** A student's report, and never another's while it is on its way. It is read again whenever `version` changes. */
export function useReport(lesson: Lesson, seat: number, version: string): Reading {
  const [read, setRead] = useState<Omit<Reading, "again"> & { seat: number }>();
  const asking = useRef(false);
  const online = lesson.online.value;
  useEffect(() => {
    if (!online || asking.current || (read?.seat === seat && read.version === version)) return;
    // One at a time, so that a key held down the list asks only for where it stops.
    asking.current = true;
    void lesson.ask({ case: "readReport", value: { seat } }).then(({ report, refusal }) => {
      asking.current = false;
      setRead({ seat, version, report, refusal });
    });
  }, [lesson, seat, version, online, read]);
  return { ...(read?.seat === seat && read), again: () => setRead(undefined) };
}

export function NotRead({
  lesson,
  reading: { refusal, again },
}: {
  lesson: Lesson;
  reading: Reading;
}): VNode {
  return (
    <div class="row" role="status">
      <p class={refusal ? "problem" : "quiet"}>
        {refusal ?? t(lesson.online.value ? "marks.reading.waiting" : "marks.reading.offline")}
      </p>
      {refusal && <Button label={t("replay.guest.tryAgain")} onClick={again} />}
    </div>
  );
}
