import { Bookmark, Copy, Film, GitBranch, Link2, Link2Off } from "lucide";
import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { benchName } from "../classroom/groups";
import { ConfirmButton } from "../measure/widgets/confirm_button";
import type { Lesson } from "../model/lesson";
import { type Mark, Mark_Kind, type Timeline } from "../proto/archive_pb";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { copyText } from "../widgets/clipboard";
import { Choice, Section } from "../widgets/fields";
import { Icon } from "../widgets/icon";
import type { Panel } from "../workbench";
import { formatPlace, nameOf } from "./marks";
import { MARK_ICONS } from "./scrub_bar";
import type { Viewer, ViewerProps } from "./viewer";

const MARKS_A_PAGE = 30;

/** The benches whose recordings this seat may read. */
function benchesOf({ classroom, place, role, bench }: Lesson): number[] {
  const readsAll = role.value !== Role.STUDENT && role.value !== Role.PREVIEW;
  const groups = readsAll ? (classroom.value?.groups ?? []).map((group) => group.bench) : [];
  return [...new Set([0, ...groups, place.value?.group ?? 0, bench.value])].sort((a, b) => a - b);
}

function SaveForm({ lesson, saved }: { lesson: Lesson; saved: () => void }): VNode {
  const [name, setName] = useState("");
  const [busy, setBusy] = useState(false);
  const save = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (busy) return;
    setBusy(true);
    const chosen = name.trim() || `Saved at ${new Date().toLocaleTimeString([], { timeStyle: "short" })}`;
    const answer = await lesson.command({ case: "saveAs", value: { name: chosen } });
    setBusy(false);
    if (!answer) return;
    lesson.notices.tell(`Saved as “${chosen}”.`);
    setName("");
    saved();
  };
  return (
    <form class="save-form" onSubmit={(event) => void save(event)}>
      <input
        aria-label="Name of the save"
        placeholder="Its name"
        autocomplete="off"
        value={name}
        onInput={({ currentTarget }) => setName(currentTarget.value)}
      />
      <Button look="primary" icon={Bookmark} label="Save" />
    </form>
  );
}

function MarkList({ viewer, bench, marks }: ViewerProps & { bench: number; marks: readonly Mark[] }): VNode {
  const [most, setMost] = useState(MARKS_A_PAGE);
  const newest = marks.slice(-most).reverse();
  return (
    <>
      <ul class="moments">
        {newest.map((mark, index) => (
          <li key={marks.length - index}>
            <button
              type="button"
              title="Look at it"
              onClick={() => void viewer.watch(bench, Number(mark.ms))}
            >
              <Icon of={MARK_ICONS[mark.kind]} />
              <bdi>{nameOf(mark)}</bdi>
              <span class="quiet">{formatPlace(Number(mark.ms))}</span>
            </button>
            {mark.kind === Mark_Kind.SAVE && viewer.lesson.isTeacher.value && (
              <Button
                look="icon"
                icon={GitBranch}
                label={`Carry on from ${mark.name}`}
                onClick={() => viewer.carryOn(bench, { case: "save", value: mark.save })}
              />
            )}
          </li>
        ))}
      </ul>
      {marks.length > most && (
        <Button label="Show earlier ones" onClick={() => setMost(most + MARKS_A_PAGE)} />
      )}
    </>
  );
}

function Sharing({ lesson }: { lesson: Lesson }): VNode {
  const replayToken = lesson.classroom.value?.replayToken ?? "";
  const url = `${lesson.joinUrl}#replay=${replayToken}`;
  const share = (on: boolean): Promise<unknown> => lesson.command({ case: "shareReplay", value: { on } });
  return (
    <Section title="Link for absent students">
      <p class="quiet">Whoever has it can watch and measure this lesson’s recordings, and change nothing.</p>
      {replayToken ? (
        <>
          <input
            class="shared-link"
            aria-label="Read-only link"
            readOnly
            value={url}
            onFocus={({ currentTarget }) => currentTarget.select()}
          />
          <div class="row fill">
            <Button
              icon={Copy}
              label="Copy link"
              onClick={() => lesson.notices.tell(copyText(url) ? "The link is copied." : "Copy it by hand.")}
            />
            <ConfirmButton
              icon={Link2Off}
              label="Revoke"
              question="Stop it for all?"
              act={() => share(false)}
            />
          </div>
        </>
      ) : (
        <div class="row fill">
          <Button icon={Link2} label="Make a link" onClick={() => share(true)} />
        </div>
      )}
    </Section>
  );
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
  const isTeacher = lesson.isTeacher.value;
  return (
    <div class="replay-panel">
      {benches.length > 1 && (
        <Choice
          label="Recording of"
          value={`${bench}`}
          options={benches.map((each) => [`${each}`, benchName(each)])}
          choose={(value) => (open ? viewer.watch(Number(value)) : setChosen(Number(value)))}
        />
      )}
      {!open && (
        <div class="row fill">
          <Button icon={Film} label="Watch the whole recording" onClick={() => viewer.watch(bench)} />
        </div>
      )}
      {(isTeacher || saved.length > 0) && (
        <Section title="Saves">
          {!open && bench === here && (
            <SaveForm lesson={lesson} saved={() => setSaves((count) => count + 1)} />
          )}
          {saved.length === 0 && (
            <p class="quiet">None yet. Everything is recorded anyway; a name makes a moment easy to find.</p>
          )}
          <MarkList viewer={viewer} bench={bench} marks={saved} />
        </Section>
      )}
      {isTeacher && <Sharing lesson={lesson} />}
      {open && (
        <Section title="What happened">
          {others.length === 0 && <p class="quiet">No cut, jam or reset is in this recording.</p>}
          <MarkList viewer={viewer} bench={bench} marks={others} />
        </Section>
      )}
    </div>
  );
}

export const replayTab = (viewer: Viewer): Panel => ({
  title: "Replay",
  icon: Film,
  offered: () => (viewer.open.value ? !viewer.led.value : viewer.lesson.isTeacher.value),
  Body: () => <ReplayPanel viewer={viewer} />,
});
