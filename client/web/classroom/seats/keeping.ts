import { t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { type KeptSeat, keepSeatOfTab } from "../../net/kept_seats";
import type { Identity } from "../../net/link";
import { forgetSeat, rememberSeat } from "./remembered";

/** Keeps a seat as the server has it, and tells a student a nickname that they did not choose. */
export function keepSeatOf(lesson: Lesson, { seatToken = "", nickname = "", role }: Identity): void {
  let kept: KeptSeat = { seatToken, nickname, code: "", title: "" };
  let rememberedToken = seatToken;
  lesson.onMessage((message) => {
    const welcome = lesson.welcome.peek();
    // A student on a class's list comes back by their own token. A seat that the teacher has joined to theirs
    // would let the next user in after they have signed out.
    if (message.case === "welcome" && message.value.studentToken)
      forgetSeat({ ...kept, seatToken: rememberedToken });
    if (!welcome || welcome.studentToken) return;
    if (message.case !== "welcome" && message.case !== "classroom" && message.case !== "roster") return;
    const before = kept;
    kept = {
      seatToken: welcome.seatToken,
      nickname: lesson.nicknameOf(welcome.seat) || before.nickname,
      code: lesson.code,
      title: lesson.title,
    };
    // Otherwise any news would bring back a seat that was forgotten in another tab.
    if (JSON.stringify(kept) === JSON.stringify(before)) return;
    keepSeatOfTab(role === undefined ? kept : { ...kept, nickname: "" }, role);
    if (role !== undefined || !kept.nickname) return;
    rememberSeat(kept, rememberedToken);
    rememberedToken = kept.seatToken;
    if (kept.nickname !== before.nickname)
      lesson.notices.tell(t("classroom.seat.youAre", { nickname: kept.nickname }));
  });
}
