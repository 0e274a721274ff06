import type { ComponentChildren, VNode } from "preact";
import type { Link } from "../net/link";
import { Brand } from "./brand";
import "./splash.css";

/** One card in the middle of the window. */
export function Splash({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <main class="splash">
      <div class="sheet">
        <Brand />
        <h1>{title}</h1>
        {children}
      </div>
    </main>
  );
}

interface OpeningProps {
  what: string;
  link: Link;
  children?: ComponentChildren;
}

/** While a link has yet to be let in. */
export function Opening({ what, link, children }: OpeningProps): VNode {
  const unreachable = link.status.value.state === "reconnecting";
  return (
    <Splash title={`Opening the ${what}…`}>
      <p role="status">{unreachable && "The server does not answer yet. This page keeps trying."}</p>
      {children}
    </Splash>
  );
}
