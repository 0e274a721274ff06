import { Hourglass, LogOut } from "lucide";
import type { VNode } from "preact";
import { rich, t } from "../../base/text";
import type { Lesson } from "../../model/lesson";
import { goTo, signStudentOut } from "../../model/route";
import { keepSeatOfTab } from "../../net/kept_seats";
import { Role } from "../../proto/messages_pb";
import { Button } from "../../widgets/button";
import { Icon } from "../../widgets/icon";
import "../../board/strip.css";
import "./seat_strip.css";
import "./own_seat.css";

/** The device still offers a student's seat. */
export function leaveSeat(role?: Role): void {
  keepSeatOfTab(undefined, role);
  goTo();
}

/** Folded, since whoever reads the personal code can take the seat. */
export function OwnSeat({ lesson }: { lesson: Lesson }): VNode | null {
  const welcome = lesson.welcome.value;
  if (welcome?.role !== Role.STUDENT) return null;
  if (welcome.student) {
    return (
      <div class="section row fill">
        <bdi>{lesson.nicknameOf(welcome.seat)}</bdi>
        <Button icon={LogOut} label={t("classroom.seat.signOut")} onClick={signStudentOut} />
      </div>
    );
  }
  return (
    <details class="fold own-seat">
      <summary>{rich("classroom.seat.own", { nickname: lesson.nicknameOf(welcome.seat) })}</summary>
      <p class="code">{welcome.personalCode}</p>
      <p class="quiet">{t("classroom.seat.codeAdvice")}</p>
      <div class="row fill">
        <Button
          icon={LogOut}
          label={t("classroom.seat.leave")}
          tip={t("classroom.seat.leaveTip")}
          onClick={() => leaveSeat()}
        />
      </div>
    </details>
  );
}

/** For a student who asked for the nickname of a seat that is empty. */
export function NamesakeStrip({ lesson }: { lesson: Lesson }): VNode | null {
  const { namesake = 0, askedForSeat } = lesson.place.value ?? {};
  const name = lesson.nicknameOf(namesake);
  const say = (mine: boolean) => () => lesson.command({ case: "askForSeat", value: { mine } });
  if (!name) return null;
  return (
    <div class="strip seats" role="status">
      {askedForSeat ? (
        <>
          <Icon of={Hourglass} />
          <p class="grow">{rich("classroom.namesake.asked", { name })}</p>
          <Button label={t("classroom.namesake.withdraw")} onClick={say(false)} />
        </>
      ) : (
        <>
          <p class="grow">
            {rich("classroom.namesake.question", {
              name,
              nickname: lesson.nicknameOf(lesson.welcome.value?.seat ?? 0),
            })}
          </p>
          <Button look="primary" label={t("classroom.namesake.yes")} onClick={say(true)} />
          <Button label={t("classroom.namesake.no")} onClick={say(false)} />
        </>
      )}
    </div>
  );
}
