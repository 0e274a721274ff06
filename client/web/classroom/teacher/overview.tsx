import { CircleCheck, LifeBuoy, Presentation, RotateCcw, Send } from "lucide";
import type { VNode } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../base/text";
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
import { GroupValues } from "./group_values";
import { SendBack } from "./send_back";
import "./overview.css";

function MovingPicture({ lesson, number }: { lesson: Lesson; number: number }): VNode {
  const thumbnail = lesson.thumbnail(number);
  const snapshot = thumbnail.value?.snapshot;
  const parts = snapshot ? partsOf(snapshot) : [];
  // The view holds still while things move, until the equipment changes.
  const sight = useMemo(
    () => sightOf(parts, snapshot?.scene),
    [snapshot?.scene?.title, parts.map(({ id }) => id).join()],
  );
  if (!snapshot)
    return <span class="picture quiet">{thumbnail.value && t("classroom.overview.tooLarge")}</span>;
  return (
    <Picture
      of={{
        parts,
        connections: snapshot.scene?.connections,
        goals: snapshot.scene?.goals,
        sight,
        onBoard: snapshot.scene,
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
  return (
    <span class={done ? "progress done" : "progress"}>
      {done && <Icon of={CircleCheck} />}
      {paced
        ? t("classroom.overview.progress", {
            step: step + 1,
            count: stepCount(lesson),
            solved: solved.length,
          })
        : t("classroom.overview.solved")}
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
      <button type="button" title={t("classroom.overview.visit")} onClick={() => void go()}>
        <MovingPicture lesson={lesson} number={number} />
        <strong>{name}</strong>
      </button>
      {asking && (
        <span class="flag">
          <Icon of={LifeBuoy} /> {t("classroom.help.asks")}
        </span>
      )}
      {lesson.classroom.value?.stage === number && (
        <span class="progress done">
          <Icon of={Presentation} /> {t("classroom.gathering.here")}
        </span>
      )}
      <Progress lesson={lesson} number={number} />
      {number > 0 && <People label={t("classroom.people.atBench")} seats={membersOf(lesson, number)} />}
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
          <p>
            {t(isStepForAll(lesson) ? "classroom.overview.gatheredForStep" : "classroom.overview.gathered")}
          </p>
          <SendBack lesson={lesson} />
        </div>
      )}
      <ul class="overview" aria-label={t("classroom.overview.benches")}>
        {[...groupsOf(lesson).map((group) => group.bench), 0].map((number) => (
          <BenchCard key={number} bench={bench} number={number} />
        ))}
        <li class="to-all">
          <ConfirmButton
            icon={RotateCcw}
            label={t("classroom.overview.resetAll")}
            question={t("classroom.overview.resetAllQuestion")}
            act={() => lesson.command({ case: "resetAll", value: {} })}
          />
          <ConfirmButton
            icon={Send}
            label={t("classroom.overview.sendScene", { bench: here })}
            question={t("classroom.overview.sendSceneQuestion")}
            act={() => lesson.command({ case: "sendScene", value: {} })}
          />
          <Afresh lesson={lesson} />
        </li>
      </ul>
      <GroupValues lesson={lesson} />
    </>
  );
}
