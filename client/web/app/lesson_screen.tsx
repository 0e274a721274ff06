import type { ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import { doorIn, keepStudentOf, refusalCode } from "../classes/signing_in";
import { keepSeatOf } from "../classroom/seats/keeping";
import { leaveSeat } from "../classroom/seats/own_seat";
import { Lesson } from "../model/lesson";
import { type Route, followCode, followToClass, goTo, route } from "../model/route";
import { deviceName, forgetTicket, ticketFor } from "../net/device";
import { seatOfTab } from "../net/kept_seats";
import { studentOfTab } from "../net/kept_students";
import type { Identity } from "../net/link";
import { FromPlan } from "../prose/prose";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Opening, Splash } from "../widgets/splash";
import { onDemand } from "./fetching";
import { JoinScreen } from "./join_screen";

const FetchedHome = onDemand(async () => (await import("../classes/student/home")).HomeScreen);

interface Entry {
  readonly lesson: Lesson;
  /** Then the form stays until there is a seat, and shows a refusal itself. */
  readonly byForm: boolean;
}

function enter(code: string, identity: Identity): Lesson {
  const ticket = identity.nickname && !identity.seatToken ? ticketFor(code, identity.nickname) : undefined;
  const lesson = new Lesson(code, { ...identity, ticket, device: deviceName() });
  lesson.link.status.subscribe((status) => {
    if (ticket && (status.state === "online" || status.state === "refused")) forgetTicket();
    if (identity.role === Role.TEACHER && doorIn(status)) followToClass(code);
  });
  keepSeatOf(lesson, identity);
  keepStudentOf(lesson, identity);
  let shown = code;
  let isHome = false;
  lesson.onMessage((message) => {
    const arrives = message.case === "welcome" || (message.case === "home" && !isHome);
    isHome ||= message.case === "home";
    if (!arrives && lesson.code === shown) return;
    if (route.peek().code === shown) followCode(lesson.code);
    else goTo(lesson.code);
    shown = lesson.code;
  });
  return lesson;
}

/** Only a student whose tab has no seat needs the form. */
function reenter({ code, teacherKey, role, projectorToken, personalCode }: Route): Entry | undefined {
  if (code && personalCode) return { lesson: enter(code, { personalCode }), byForm: true };
  const seat = code ? seatOfTab(code, role) : undefined;
  const student = role === undefined && !seat ? studentOfTab() : undefined;
  if (code && student?.codes.includes(code))
    return { lesson: enter(code, { studentToken: student.token }), byForm: false };
  if (!code || (!seat && role === undefined)) return undefined;
  return { lesson: enter(code, { ...seat, teacherKey, role, projectorToken }), byForm: false };
}

function Refused({ lesson, role, why }: { lesson: Lesson; role?: Role; why: string }): VNode {
  const { classCode = lesson.code } = (role === undefined && studentOfTab()) || {};
  return (
    <Splash title={role === undefined ? t("app.refused.student") : t("app.refused.teacher")}>
      <p class="sentence">{why}</p>
      {classCode !== lesson.code && <Button label={t("app.backToClass")} onClick={() => goTo(classCode)} />}
      {role !== Role.PROJECTOR && (
        <Button
          look="primary"
          label={role === undefined ? t("app.refused.joinWithCode") : t("app.backToDesk")}
          onClick={() => leaveSeat(role)}
        />
      )}
      <Button label={t("app.refused.tryAgain")} onClick={() => lesson.link.open()} />
    </Splash>
  );
}

interface LessonProps extends Route {
  readonly Seated: ComponentType<{ lesson: Lesson }>;
}

export function LessonScreen({ Seated, ...place }: LessonProps): VNode {
  const { code, teacherKey, role, projectorToken, personalCode } = place;
  const [entry, setEntry] = useState(() => (personalCode ? undefined : reenter(place)));
  const lesson = entry?.lesson;
  useEffect(() => {
    lesson?.link.open();
    return () => lesson?.link.close();
  }, [lesson]);
  useEffect(() => {
    // The browser's Back and Forward buttons change the code too.
    setEntry((current) => (current?.lesson.code === code && !personalCode ? current : reenter(place)));
  }, [code, teacherKey, role, projectorToken, personalCode]);

  const status = lesson?.link.status.value;
  const home = lesson?.home.value;
  const seated = (home ?? lesson?.welcome.value) !== undefined;
  if (!lesson || !status || (entry.byForm && !seated) || refusalCode(status) === "personal_code_wrong") {
    const join = (typed: string, identity: Identity): void =>
      setEntry({ lesson: enter(typed, identity), byForm: true });
    return (
      <JoinScreen
        key={code}
        code={code}
        status={status}
        notice={lesson?.notices.shown.value[0]?.text}
        join={join}
      />
    );
  }
  if (status.state === "superseded") {
    return (
      <Splash title={t("app.superseded.title")}>
        <p>{t("app.superseded.explanation")}</p>
        <Button look="primary" label={t("app.superseded.useThisTab")} onClick={() => lesson.link.open()} />
        {role === undefined && <Button label={t("app.superseded.joinAsOther")} onClick={() => leaveSeat()} />}
      </Splash>
    );
  }
  if (status.state === "refused") return <Refused lesson={lesson} role={role} why={status.text} />;
  if (!seated) return <Opening what="lesson" link={lesson.link} />;
  if (home) return <FetchedHome home={home} link={lesson.link} />;
  return (
    <FromPlan.Provider value={lesson.plan.value}>
      <Seated lesson={lesson} />
    </FromPlan.Provider>
  );
}
