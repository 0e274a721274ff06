import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { CODE_LENGTH, cleanCode } from "../model/code";
import { seatOfDevice } from "../net/credentials";
import type { Identity, Status } from "../net/link";
import { Button } from "../widgets/button";
import { signIn } from "./route";
import { Splash } from "./splash";

const NICKNAME_LIMIT = 32;

function problemWith(code: string, nickname: string): string | undefined {
  if (code.length !== CODE_LENGTH)
    return `A code has ${CODE_LENGTH} letters and digits. Look at the board again.`;
  if (nickname === "") return "Choose a nickname, so that the others know your hand.";
  if (Array.from(nickname).length > NICKNAME_LIMIT)
    return `A nickname can have at most ${NICKNAME_LIMIT} characters.`;
  return undefined;
}

const sentence = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

function TeacherKeyForm(): VNode {
  const [key, setKey] = useState("");
  return (
    <details>
      <summary>I am the teacher</summary>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          signIn(key.trim());
        }}
      >
        <p class="quiet">Open the link that the server printed when it started, or type the key from it.</p>
        <label>
          Teacher’s key
          <input
            type="password"
            autocomplete="current-password"
            required
            value={key}
            onInput={({ currentTarget }) => setKey(currentTarget.value)}
          />
        </label>
        <Button label="Open the desk" />
      </form>
    </details>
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
  const [mistake, setMistake] = useState<string>();
  const code = cleanCode(typed);
  const earlier = seatOfDevice(code);
  const refusal = status && "text" in status ? sentence(status.text) : undefined;
  const unreachable =
    status?.state === "reconnecting" ? "The server does not answer. Check the Wi-Fi. Still trying…" : "";

  const submit = (event: Event): void => {
    event.preventDefault();
    const problem = problemWith(code, nickname.trim());
    setMistake(problem);
    if (!problem) join(code, { nickname: nickname.trim() });
  };

  return (
    <Splash title="Join the lesson">
      <form onSubmit={submit}>
        <label>
          Code
          <input
            class="code"
            value={typed}
            autofocus={!linked}
            autocomplete="off"
            autocapitalize="characters"
            spellcheck={false}
            onInput={({ currentTarget }) => setTyped(currentTarget.value)}
          />
        </label>
        <label>
          Nickname
          <input
            value={nickname}
            autofocus={Boolean(linked)}
            autocomplete="off"
            spellcheck={false}
            onInput={({ currentTarget }) => setNickname(currentTarget.value)}
          />
        </label>
        <p class="problem" role="alert">
          {mistake ?? refusal ?? unreachable}
        </p>
        <Button look="primary" label={status?.state === "connecting" ? "Joining…" : "Join"} />
        {earlier && (
          <Button label={`Carry on as ${earlier.nickname ?? ""}`} onClick={() => join(code, earlier)} />
        )}
      </form>
      <TeacherKeyForm />
    </Splash>
  );
}
