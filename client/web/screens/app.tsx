import type { VNode } from "preact";
import { GuestScreen } from "../replay/guest";
import { DeskScreen } from "./desk";
import { LessonScreen } from "./lesson";
import { route } from "./route";

export function App(): VNode {
  const { code, teacherKey, role, replayToken } = route.value;
  if (code && replayToken) return <GuestScreen key={replayToken} code={code} replayToken={replayToken} />;
  if (teacherKey !== undefined && !code) return <DeskScreen key={teacherKey} teacherKey={teacherKey} />;
  return <LessonScreen key={[role, teacherKey].join()} code={code} teacherKey={teacherKey} role={role} />;
}
