import { Film } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import type { Panel } from "../board/bench_feature";
import { benchName } from "../model/groups";
import type { Lesson } from "../model/lesson";
import { Mark_Kind, type Timeline } from "../proto/archive_pb";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Choice } from "../widgets/choice";
import { Section } from "../widgets/section";
import { MarkList } from "./mark_list";
import { Saves } from "./saves";
import { Sharing } from "./sharing";
import type { Viewer, ViewerProps } from "./viewer";
import "./replay_panel.css";

/** The benches whose recordings this seat may read. */
function benchesOf({ classroom, place, role, bench }: Lesson): number[] {
  const readsAll = role.value !== Role.STUDENT && role.value !== Role.PREVIEW;
  const groups = readsAll ? (classroom.value?.groups ?? []).map((group) => group.bench) : [];
  return [...new Set([0, ...groups, place.value?.group ?? 0, bench.value])].sort((a, b) => a - b);
}

/** On the live bench it lists what can be watched; in a replay, what is being watched. */
function ReplayPanel({ viewer }: ViewerProps): VNode {
  const { lesson } = viewer;
  const [open, here, online] = [viewer.open.value, lesson.bench.value, lesson.online.value];
  const [chosen, setChosen] = useState<number>();
  const [saves, setSaves] = useState(0);
  const [read, setRead] = useState<{ bench: number; timeline?: Timeline }>();
  const bench = open?.bench ?? chosen ?? here;
  useEffect(() => {
    if (!open && online) void viewer.timelineOf(bench).then((timeline) => setRead({ bench, timeline }));
  }, [viewer, open, bench, saves, online]);

  const marks = (open ?? (read?.bench === bench ? read : undefined))?.timeline?.marks ?? [];
  const saved = marks.filter(({ kind }) => kind === Mark_Kind.SAVE);
  const others = marks.filter(({ kind }) => kind !== Mark_Kind.SAVE);
  const benches = benchesOf(lesson);
  const changed = (): void => (open ? void viewer.refreshMarks(bench) : setSaves((count) => count + 1));
  return (
    <div class="replay-panel">
      {benches.length > 1 && (
        <Choice
          label={t("replay.panel.recordingOf")}
          value={`${bench}`}
          options={benches.map((each) => [`${each}`, benchName(each)])}
          choose={(value) => (open ? viewer.watch(Number(value)) : setChosen(Number(value)))}
        />
      )}
      {!open && (
        <div class="row fill">
          <Button icon={Film} label={t("replay.panel.watchWhole")} onClick={() => viewer.watch(bench)} />
        </div>
      )}
      <Saves viewer={viewer} bench={bench} marks={saved} benches={benches} changed={changed} />
      {lesson.isTeacher.value && <Sharing lesson={lesson} />}
      {open && (
        <Section title={t("replay.panel.marks")}>
          {others.length === 0 && <p class="quiet">{t("replay.panel.noMarks")}</p>}
          <MarkList viewer={viewer} bench={bench} marks={others} />
        </Section>
      )}
    </div>
  );
}

export const replayTab = (viewer: Viewer): Panel => ({
  id: "replay",
  title: "replay.panel.title",
  icon: Film,
  offered: () => (viewer.open.value ? !viewer.led.value : viewer.lesson.isTeacher.value),
  Body: () => <ReplayPanel viewer={viewer} />,
});
