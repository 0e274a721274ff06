import type { ComponentType, VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../base/text";
import { keepSeatOf } from "../classroom/seats/keeping";
import { leaveSeat } from "../classroom/seats/own_seat";
import { Lesson } from "../model/lesson";
import { type Route, followCode, goTo, route } from "../model/route";
import { deviceName, forgetTicket, ticketFor } from "../net/device";
import { seatOfTab } from "../net/kept_seats";
import type { Identity } from "../net/link";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { Opening, Splash } from "../widgets/splash";
import { JoinScreen } from "./join_screen";

interface Entry {
  readonly lesson: Lesson;
  /** Then the form stays until there is a seat, and shows a refusal itself. */
  readonly byForm: boolean;
}

function enter(code: string, identity: Identity): Lesson {
  const ticket = identity.nickname && !identity.seatToken ? ticketFor(code, identity.nickname) : undefined;
  const lesson = new Lesson(code, { ...identity, ticket, device: deviceName() });
  lesson.link.status.subscribe(({ state }) => {
    if (ticket && (state === "online" || state === "refused")) forgetTicket();
  });
  keepSeatOf(lesson, identity);
  let shown = code;
  lesson.onMessage((message) => {
    if (message.case !== "welcome" && lesson.code === shown) return;
    if (route.peek().code === shown) followCode(lesson.code);
    else goTo(lesson.code);
    shown = lesson.code;
  });
  return lesson;
}

/** Only a student whose tab has no seat needs the form. */
function reenter({ code, teacherKey, role, projectorToken }: Route): Entry | undefined {
  const seat = code ? seatOfTab(code, role) : undefined;
  if (!code || (!seat && role === undefined)) return undefined;
  return { lesson: enter(code, { ...seat, teacherKey, role, projectorToken }), byForm: false };
}

function Refused({ lesson, role, why }: { lesson: Lesson; role?: Role; why: string }): VNode {
  return (
    <Splash title={role === undefined ? t("app.refused.student") : t("app.refused.teacher")}>
      <p class="sentence">{why}</p>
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

export function LessonScreen({ code, teacherKey, role, projectorToken, Seated }: LessonProps): VNode {
  const [entry, setEntry] = useState(() => reenter({ code, teacherKey, role, projectorToken }));
  const lesson = entry?.lesson;
  useEffect(() => {
    lesson?.link.open();
    return () => lesson?.link.close();
  }, [lesson]);
  useEffect(() => {
    // The browser's Back and Forward buttons change the code too.
    setEntry((current) =>
      current?.lesson.code === code ? current : reenter({ code, teacherKey, role, projectorToken }),
    );
  }, [code, teacherKey, role, projectorToken]);

  const status = lesson?.link.status.value;
  const seated = lesson?.welcome.value !== undefined;
  if (!lesson || !status || (entry.byForm && !seated)) {
    const join = (typed: string, identity: Identity): void =>
      setEntry({ lesson: enter(typed, identity), byForm: true });
    return <JoinScreen key={code} code={code} status={status} join={join} />;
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
  return <Seated lesson={lesson} />;
}
