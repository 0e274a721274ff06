/**
 * Runs in a page, and holds back all that the server sends but its answers, keeping the order. A test that
 * takes an answer for its effect, or one person's page for another's, then fails every time, not once in fifty.
 */
export function addLag(lagMs) {
  const ANSWER_TAG = (5 << 3) | 2; // The first byte of a ServerMessage that holds an Answer.
  window.WebSocket = class extends WebSocket {
    #held = [];
    #listener = null;

    constructor(url) {
      super(url);
      this.addEventListener("close", () => this.#deliverUpTo(this.#held.at(-1)));
    }

    set onmessage(listener) {
      this.#listener = listener;
      super.onmessage = (event) => {
        this.#held.push(event);
        if (new Uint8Array(event.data)[0] === ANSWER_TAG) this.#deliverUpTo(event);
        else setTimeout(() => this.#deliverUpTo(event), lagMs);
      };
    }

    #deliverUpTo(last) {
      for (const event of this.#held.splice(0, this.#held.indexOf(last) + 1)) this.#listener?.(event);
    }
  };
}
