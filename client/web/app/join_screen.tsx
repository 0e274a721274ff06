import { X } from "lucide";
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { capitalised, t } from "../base/text";
import { forgetSeat, seatsFor, seatsNamed } from "../classroom/seats/remembered";
import { TeacherKeyForm } from "../desk/sign_in";
import { CODE_LENGTH, cleanCode } from "../model/lesson_code";
import type { KeptSeat } from "../net/kept_seats";
import type { Identity, Status } from "../net/link";
import { Button } from "../widgets/button";
import { Splash } from "../widgets/splash";
import "./join_screen.css";

const NICKNAME_LIMIT = 32;
/** Few, so that the form stays in sight. */
const FIRST_OFFERED = 3;

function problemWith(code: string, { nickname, personalCode }: Identity): string | undefined {
  if (code.length !== CODE_LENGTH) return t("app.join.badCode", { length: CODE_LENGTH });
  if (personalCode !== undefined && personalCode.length !== CODE_LENGTH)
    return t("app.join.badPersonalCode", { length: CODE_LENGTH });
  if (nickname === "") return t("app.join.noNickname");
  if (Array.from(nickname ?? "").length > NICKNAME_LIMIT)
    return t("app.join.longNickname", { limit: NICKNAME_LIMIT });
  return undefined;
}

function troubleOf(status: Status | undefined): string {
  if (status?.state === "reconnecting") return t("app.join.noAnswer");
  return status && "text" in status ? capitalised(status.text) : "";
}

interface OffersProps {
  seats: readonly KeptSeat[];
  take: (seat: KeptSeat) => void;
  forget?: (seat: KeptSeat) => void;
}

function Offers({ seats, take, forget }: OffersProps): VNode | null {
  const [all, setAll] = useState(false);
  if (seats.length === 0) return null;
  return (
    <>
      <ul class="offers" aria-label={t("app.seats.title")}>
        {(all ? seats : seats.slice(0, FIRST_OFFERED)).map((seat) => (
          <li key={seat.seatToken}>
            <Button label={t("app.seats.take", { nickname: seat.nickname })} onClick={() => take(seat)} />
            {forget && (
              <Button
                look="icon"
                icon={X}
                label={t("app.seats.forget", { nickname: seat.nickname })}
                onClick={() => forget(seat)}
              />
            )}
            <small class="quiet">
              <span class="code">{seat.code}</span> <bdi>{seat.title}</bdi>
            </small>
          </li>
        ))}
      </ul>
      {!all && seats.length > FIRST_OFFERED && (
        <Button label={t("app.seats.showAll", { count: seats.length })} onClick={() => setAll(true)} />
      )}
    </>
  );
}

interface EntryProps {
  label: string;
  value: string;
  set: (value: string) => void;
  isCode: boolean;
  autofocus: boolean;
}

function Entry({ label, value, set, isCode, autofocus }: EntryProps): VNode {
  return (
    <label>
      {label}
      <input
        class={isCode ? "code" : undefined}
        value={value}
        autofocus={autofocus}
        autocomplete="off"
        autocapitalize={isCode ? "characters" : undefined}
        spellcheck={false}
        onInput={({ currentTarget }) => set(currentTarget.value)}
      />
    </label>
  );
}

interface JoinProps {
  code?: string;
  /** Of the latest try. */
  status?: Status;
  join: (code: string, identity: Identity) => void;
}

export function JoinScreen({ code: linked, status, join }: JoinProps): VNode {
  const [typed, setTyped] = useState(linked ?? "");
  const [nickname, setNickname] = useState("");
  /** While it is asked for instead of a nickname. */
  const [personal, setPersonal] = useState<string>();
  const [mistake, setMistake] = useState<string>();
  /** The seats whose nickname was typed, while the student is asked about them. */
  const [namesakes, setNamesakes] = useState<readonly KeptSeat[]>([]);
  const [, setForgotten] = useState<KeptSeat>();
  const code = cleanCode(typed);
  const identity =
    personal === undefined ? { nickname: nickname.trim() } : { personalCode: cleanCode(personal) };
  const joining = status?.state === "connecting";

  const enter = (as: Identity, at = code): void => {
    setMistake(undefined);
    setNamesakes([]);
    // A second try would leave the first one's seat behind.
    if (!joining) join(at, as);
  };
  // Without a nickname, a token that is of another lesson takes no new seat.
  const take = (seat: KeptSeat): void =>
    enter({ seatToken: seat.seatToken }, code.length === CODE_LENGTH ? code : seat.code);
  const forget = (seat: KeptSeat): void => {
    forgetSeat(seat);
    setForgotten(seat);
  };
  const tryOtherWay = (): void => {
    setPersonal(personal === undefined ? "" : undefined);
    setMistake(undefined);
    document.querySelectorAll("input")[code ? 1 : 0]?.focus();
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const problem = problemWith(code, identity);
    const named = identity.nickname ? seatsNamed(identity.nickname, code) : [];
    setMistake(problem);
    if (problem) return;
    if (named.length > 0) setNamesakes(named);
    else enter(identity);
  };

  if (namesakes.length > 0) {
    return (
      <Splash title={t("app.seats.namesakeTitle")}>
        <p role="alert">{t("app.seats.namesake")}</p>
        <Offers seats={namesakes} take={take} />
        <Button label={t("app.seats.somebodyElse")} onClick={() => enter(identity)} />
      </Splash>
    );
  }
  return (
    <Splash title={t("app.join.title")}>
      <form onSubmit={submit}>
        <Entry label={t("app.join.code")} value={typed} set={setTyped} isCode autofocus={!linked} />
        {personal === undefined ? (
          <Entry
            label={t("app.join.nickname")}
            value={nickname}
            set={setNickname}
            isCode={false}
            autofocus={Boolean(linked)}
          />
        ) : (
          <Entry label={t("app.join.personalCode")} value={personal} set={setPersonal} isCode autofocus />
        )}
        <p class="problem" role="alert">
          {mistake ?? troubleOf(status)}
        </p>
        <Button look="primary" label={joining ? t("app.join.joining") : t("app.join.join")} />
      </form>
      <Offers seats={seatsFor(code)} take={take} forget={forget} />
      <div>
        <button type="button" class="other-way" onClick={tryOtherWay}>
          {personal === undefined ? t("app.join.byPersonalCode") : t("app.join.byNickname")}
        </button>
        <TeacherKeyForm />
      </div>
    </Splash>
  );
}
