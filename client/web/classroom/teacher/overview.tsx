import { CircleCheck, LifeBuoy, Presentation, RotateCcw, Send } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import type { BenchSession } from "../../board/bench_session";
import { Picture } from "../../board/view/picture";
import { sightOf } from "../../board/view/sight";
import { benchName, groupAt, groupsOf, membersOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { partsOf } from "../../model/part";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Icon } from "../../widgets/icon";
import { People } from "../../widgets/people";
import { isStepForAll, stepCount } from "../steps";
import { Afresh } from "./afresh";
import { visit } from "./gathering";
import { SendBack } from "./send_back";
import "./overview.css";

function MovingPicture({ lesson, number }: { lesson: Lesson; number: number }): VNode {
  const thumbnail = lesson.thumbnail(number);
  const snapshot = thumbnail.value?.snapshot;
  const parts = snapshot ? partsOf(snapshot) : [];
  // The view holds still while things move, until the equipment changes.
  const sight = useMemo(() => sightOf(parts), [snapshot?.scene?.title, parts.map(({ id }) => id).join()]);
  if (!snapshot) return <span class="picture quiet">{thumbnail.value && "Too large to picture"}</span>;
  return (
    <Picture
      of={{
        parts,
        connections: snapshot.scene?.connections,
        goals: snapshot.scene?.goals,
        sight,
        onBoard: true,
      }}
    />
  );
}

function Progress({ lesson, number }: { lesson: Lesson; number: number }): VNode | null {
  const group = groupAt(lesson, number);
  if (!group) return null;
  const { step, solved } = group;
  const done = solved.includes(step);
  const paced = lesson.plan.value?.selfPaced;
  if (!paced && !done) return null;
  const count = solved.length > 0 ? `, ${solved.length} solved` : "";
  return (
    <span class={done ? "progress done" : "progress"}>
      {done && <Icon of={CircleCheck} />}
      {paced ? `Step ${step + 1} of ${stepCount(lesson)}${count}` : "Solved"}
    </span>
  );
}

function BenchCard({ bench: { lesson, cover }, number }: { bench: BenchSession; number: number }): VNode {
  const asking = groupAt(lesson, number)?.wantsHelp;
  const name = benchName(number);
  const go = async (): Promise<void> => {
    if (await visit(lesson, number)) cover.value = undefined;
  };
  return (
    <li class={asking ? "bench-card asks" : "bench-card"} aria-label={name}>
      <button type="button" title="Go to this bench" onClick={() => void go()}>
        <MovingPicture lesson={lesson} number={number} />
        <strong>{name}</strong>
      </button>
      {asking && (
        <span class="flag">
          <Icon of={LifeBuoy} /> Asks for help
        </span>
      )}
      {lesson.classroom.value?.stage === number && (
        <span class="progress done">
          <Icon of={Presentation} /> Everybody is here
        </span>
      )}
      <Progress lesson={lesson} number={number} />
      {number > 0 && <People label="At this bench" seats={membersOf(lesson, number)} />}
    </li>
  );
}

export function Overview({ bench }: { bench: BenchSession }): VNode {
  const { lesson } = bench;
  const online = lesson.online.value;
  useEffect(() => {
    if (!online) return;
    void lesson.command({ case: "watchOverview", value: { on: true } });
    return () => void lesson.ask({ case: "watchOverview", value: { on: false } });
  }, [lesson, online]);
  const here = lesson.bench.value;
  return (
    <>
      {lesson.classroom.value?.stage !== undefined && (
        <div class="row gathered">
          <p>Everybody is at one bench{isStepForAll(lesson) && ", until a step in groups begins"}.</p>
          <SendBack lesson={lesson} />
        </div>
      )}
      <ul class="overview" aria-label="Benches">
        {[...groupsOf(lesson).map((group) => group.bench), 0].map((number) => (
          <BenchCard key={number} bench={bench} number={number} />
        ))}
        <li class="to-all">
          <ConfirmButton
            icon={RotateCcw}
            label="Reset all benches"
            question="Reset every one?"
            act={() => lesson.command({ case: "resetAll", value: {} })}
          />
          <ConfirmButton
            icon={Send}
            label={`Send ${here === 0 ? "my" : `group ${here}’s`} scene to all`}
            question="Replace what is on every bench?"
            act={() => lesson.command({ case: "sendScene", value: {} })}
          />
          <Afresh lesson={lesson} />
        </li>
      </ul>
    </>
  );
}
