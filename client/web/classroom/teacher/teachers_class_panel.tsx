import { Copy, DoorClosed, Eye, KeyRound, Presentation, Shuffle } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../base/counted";
import { groupsOf, studentsOf } from "../../model/groups";
import type { Lesson } from "../../model/lesson";
import { PlanButtons } from "../../plans/plan_buttons";
import { Spotlight_On } from "../../proto/classroom_pb";
import { Button } from "../../widgets/button";
import { Choice } from "../../widgets/choice";
import { copyLink } from "../../widgets/clipboard";
import { ConfirmButton } from "../../widgets/confirm_button";
import { Fold, Section } from "../../widgets/section";
import { Toggle } from "../../widgets/toggle";
import { InvitationCard } from "../invitation";
import { spotlit, turnSpotlight } from "../spotlight";
import { isStepForAll } from "../steps";
import { AllAnswers } from "./all_answers";
import { Roster } from "./roster";
import { openPreview, openProjector, projectorUrl } from "./windows";

const SIZES = [
  ["1", "A bench each"],
  ["2", "Pairs"],
  ["3", "Threes"],
  ["4", "Fours"],
  ["5", "Fives"],
  ["0", "No groups"],
] as const;

const SPOTLIGHTS = [
  [Spotlight_On.BENCH, "Bench and task"],
  [Spotlight_On.CODE, "The code"],
  [Spotlight_On.POLL, "The question"],
  [Spotlight_On.POOL, "All groups’ results"],
  [Spotlight_On.TABLE, "One bench’s results"],
] as const;

function Grouping({ lesson }: { lesson: Lesson }): VNode {
  const [size, setSize] = useState(`${lesson.classroom.value?.groupSize || 3}`);
  const form = (): unknown => lesson.command({ case: "formGroups", value: { size: Number(size) } });
  return (
    <>
      <Choice label="Size" value={size} options={SIZES} choose={setSize} />
      {isStepForAll(lesson) && <p class="quiet">The class stays with you until a step in groups begins.</p>}
      <div class="row fill">
        {groupsOf(lesson).length > 0 ? (
          <ConfirmButton
            icon={Shuffle}
            label="Form groups"
            question="Break up the present groups?"
            act={form}
          />
        ) : (
          <Button icon={Shuffle} label="Form groups" disabled={size === "0"} onClick={form} />
        )}
      </div>
    </>
  );
}

function Door({ lesson }: { lesson: Lesson }): VNode {
  const { locked = false, ended } = lesson.classroom.value ?? {};
  return (
    <>
      <Toggle
        label="Let nobody new join"
        on={locked}
        turn={(on) => lesson.command({ case: "lock", value: { on } })}
      />
      <div class="row fill">
        <ConfirmButton
          icon={KeyRound}
          label="Change the code"
          question="Change it? Everybody stays"
          act={() => lesson.command({ case: "changeCode", value: {} })}
        />
        {!ended && (
          <ConfirmButton
            icon={DoorClosed}
            label="End the lesson"
            question="Send everybody away?"
            act={() => lesson.command({ case: "endLesson", value: {} })}
          />
        )}
      </div>
    </>
  );
}

export function TeachersClassPanel({ lesson }: { lesson: Lesson }): VNode {
  const { control, locked } = lesson.classroom.value ?? {};
  const students = studentsOf(lesson).filter(({ present }) => present).length;
  const groups = groupsOf(lesson).length;
  return (
    <>
      <InvitationCard lesson={lesson} />
      {locked && <p class="quiet">Locked: nobody new can join.</p>}
      <Fold title="Projector and preview">
        <Choice
          label="It shows"
          value={`${spotlit(lesson)}`}
          options={SPOTLIGHTS.map(([on, name]) => [`${on}`, name] as const)}
          choose={(chosen) =>
            turnSpotlight(lesson, { on: SPOTLIGHTS.find(([on]) => `${on}` === chosen)?.[0] })
          }
        />
        <div class="row fill">
          <Button icon={Presentation} label="Open the projector" onClick={() => openProjector(lesson)} />
          <Button icon={Eye} label="Preview as a student" onClick={() => openPreview(lesson)} />
          <Button
            icon={Copy}
            label="Copy the projector’s link"
            tip="For a projector with its own computer. The link can only project"
            onClick={() => copyLink(lesson.notices, projectorUrl(lesson))}
          />
        </div>
      </Fold>
      <Fold title={groups === 0 ? "Groups" : `Groups (${groups})`}>
        <Grouping lesson={lesson} />
      </Fold>
      {!lesson.step.value && (
        <Fold title="Questions and steps">
          <PlanButtons lesson={lesson} />
        </Fold>
      )}
      {!lesson.step.value && <AllAnswers lesson={lesson} />}
      <Fold title="Lock or end">
        <Door lesson={lesson} />
      </Fold>
      <Section title={students === 0 ? "No students yet" : counted(students, "student")}>
        <Toggle
          label="Everybody has control"
          on={control?.everybody ?? false}
          turn={(everybody) => lesson.command({ case: "setControl", value: { everybody } })}
        />
        <Roster lesson={lesson} />
      </Section>
    </>
  );
}
