import type { VNode } from "preact";
import { GuestScreen } from "../replay/guest";
import { DeskScreen } from "./desk";
import { LessonScreen } from "./lesson";
import { route } from "./route";
import { SignInScreen } from "./sign_in";

export function App(): VNode {
  const { code, offeredKey, replayToken, teacherKey, role, projectorToken } = route.value;
  if (offeredKey !== undefined) return <SignInScreen key={offeredKey} offeredKey={offeredKey} />;
  if (code && replayToken) return <GuestScreen key={replayToken} code={code} replayToken={replayToken} />;
  if (teacherKey !== undefined && !code) return <DeskScreen key={teacherKey} teacherKey={teacherKey} />;
  return <LessonScreen key={[role, teacherKey, projectorToken].join()} {...route.value} />;
}
