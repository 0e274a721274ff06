import type { VNode } from "preact";
import { t } from "../base/text";
import { seatColour } from "../drawing/palette";
import type { Seat } from "../proto/messages_pb";
import "./people.css";

/** With the colour of their hand. */
export function Person({ seat: { id, nickname, present }, note }: { seat: Seat; note?: string }): VNode {
  return (
    <span class={present ? "person" : "person quiet"}>
      <span class="dot" style={{ background: present ? seatColour(id) : "none" }} />
      <bdi>{nickname}</bdi>
      <small class="quiet">{present ? note : t("widgets.person.away")}</small>
    </span>
  );
}

export function People({
  seats,
  own,
  label,
}: {
  seats: readonly Seat[];
  own?: number;
  label: string;
}): VNode {
  return (
    <ul class="people" aria-label={label}>
      {seats.map((seat) => (
        <li key={seat.id}>
          <Person seat={seat} note={seat.id === own ? t("widgets.person.you") : undefined} />
        </li>
      ))}
    </ul>
  );
}
