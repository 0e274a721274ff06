import type { VNode } from "preact";
import { DeskScreen } from "../desk/desk_screen";
import { SignInScreen } from "../desk/sign_in";
import { route } from "../model/route";
import { GuestScreen } from "../replay/guest_screen";
import { LessonScreen } from "./lesson_screen";

export function App(): VNode {
  const { code, offeredKey, replayToken, teacherKey, role, projectorToken } = route.value;
  if (offeredKey !== undefined) return <SignInScreen key={offeredKey} offeredKey={offeredKey} />;
  if (code && replayToken) return <GuestScreen key={replayToken} code={code} replayToken={replayToken} />;
  if (teacherKey !== undefined && !code) return <DeskScreen key={teacherKey} teacherKey={teacherKey} />;
  return <LessonScreen key={[role, teacherKey, projectorToken].join()} {...route.value} />;
}
