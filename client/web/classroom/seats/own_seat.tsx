import { Hourglass, LogOut } from "lucide";
import type { VNode } from "preact";
import type { Lesson } from "../../model/lesson";
import { goTo } from "../../model/route";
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
  return (
    <details class="fold own-seat">
      <summary>
        <bdi>{lesson.nicknameOf(welcome.seat)}</bdi>: your seat and personal code
      </summary>
      <p class="code">{welcome.personalCode}</p>
      <p class="quiet">Keep it to yourself. With it, you can take this seat on another device.</p>
      <div class="row fill">
        <Button
          icon={LogOut}
          label="Let somebody else join here"
          tip="Your seat is kept, and this device offers it again"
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
          <p class="grow">
            Your teacher has been asked to give you <bdi>{name}</bdi>’s seat. You can work meanwhile.
          </p>
          <Button label="Never mind" onClick={say(false)} />
        </>
      ) : (
        <>
          <p class="grow">
            <strong>
              Are you <bdi>{name}</bdi>,
            </strong>{" "}
            who was here before? For now you are{" "}
            <bdi>{lesson.nicknameOf(lesson.welcome.value?.seat ?? 0)}</bdi>.
          </p>
          <Button look="primary" label="Yes, ask for my seat" onClick={say(true)} />
          <Button label="No" onClick={say(false)} />
        </>
      )}
    </div>
  );
}
