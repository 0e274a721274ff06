import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Lesson } from "../model/lesson";
import { forgetSeat, keepSeat, seatOfTab } from "../net/credentials";
import type { Identity } from "../net/link";
import { Role } from "../proto/messages_pb";
import { Button } from "../widgets/button";
import { BenchScreen } from "./bench";
import { JoinScreen } from "./join";
import { ProjectorScreen } from "./projector";
import { type Route, followCode, goTo, route } from "./route";
import { Splash } from "./splash";

function enter(code: string, identity: Identity): Lesson {
  const lesson = new Lesson(code, identity);
  let kept = code;
  lesson.onMessage((message) => {
    if (message.case !== "welcome" && message.case !== "classroom") return;
    if (lesson.code === kept && message.case === "classroom") return;
    keepSeat(lesson.code, { ...identity, seatToken: lesson.welcome.peek()?.seatToken });
    if (route.peek().code === kept) followCode(lesson.code);
    else goTo(lesson.code);
    kept = lesson.code;
  });
  return lesson;
}

/** Teachers, and students whose tab has a seat already, need no form. */
function reenter({ code, teacherKey, role }: Route): Lesson | undefined {
  const seat = code ? seatOfTab(code, role) : undefined;
  return code && (seat ?? teacherKey) ? enter(code, { ...seat, teacherKey, role }) : undefined;
}

export function LessonScreen({ code, teacherKey, role }: Route): VNode {
  const [lesson, setLesson] = useState(() => reenter({ code, teacherKey, role }));
  const [returning, setReturning] = useState(lesson !== undefined);
  useEffect(() => {
    lesson?.link.open();
    return () => lesson?.link.close();
  }, [lesson]);
  useEffect(() => {
    // The browser's Back and Forward buttons change the code too.
    setLesson((current) => (current?.code === code ? current : reenter({ code, teacherKey, role })));
  }, [code, teacherKey, role]);

  const status = lesson?.link.status.value;
  const seated = lesson?.welcome.value !== undefined;
  if (!lesson || !status || !(seated || returning)) {
    return (
      <JoinScreen code={code} status={status} join={(typed, identity) => setLesson(enter(typed, identity))} />
    );
  }
  if (status.state === "superseded") {
    return (
      <Splash title="Your seat is in another tab">
        <p>This lesson was opened again in another tab or window, and carries on there.</p>
        <Button look="primary" label="Use this tab instead" onClick={() => lesson.link.open()} />
      </Splash>
    );
  }
  if (status.state === "refused") {
    const leave = (): void => {
      forgetSeat(role);
      setLesson(undefined);
      setReturning(false);
      goTo();
    };
    return (
      <Splash title="You are not in the lesson">
        <p class="sentence">{status.text}</p>
        <Button look="primary" label={teacherKey ? "Back to the desk" : "Join with a code"} onClick={leave} />
        <Button label="Try again" onClick={() => lesson.link.open()} />
      </Splash>
    );
  }
  const seat = lesson.welcome.value?.seatToken;
  if (seated && role === Role.PROJECTOR) return <ProjectorScreen key={seat} lesson={lesson} />;
  if (seated) return <BenchScreen key={seat} lesson={lesson} />;
  return (
    <Splash title="Opening the lesson…">
      <p role="status">
        {status.state === "reconnecting" && "The server does not answer yet. This page keeps trying."}
      </p>
    </Splash>
  );
}
