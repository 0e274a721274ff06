import { useRef, useState } from "preact/hooks";

interface Sending {
  readonly busy: boolean;
  readonly refusal: string;
  readonly setRefusal: (refusal: string) => void;
  /** `act` gives the refusal, if any. */
  readonly send: (act: () => Promise<string>) => Promise<void>;
}

/** For a form that stays, with all that was typed, until the server has agreed. A second press sends nothing. */
export function useSending(done: () => void): Sending {
  const underWay = useRef(false);
  const [busy, setBusy] = useState(false);
  const [refusal, setRefusal] = useState("");
  const send = async (act: () => Promise<string>): Promise<void> => {
    if (underWay.current) return;
    setBusy((underWay.current = true));
    const why = await act();
    setBusy((underWay.current = false));
    setRefusal(why);
    if (!why) done();
  };
  return { busy, refusal, setRefusal, send };
}
