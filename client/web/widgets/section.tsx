import type { ComponentChildren, VNode } from "preact";
import "./section.css";

export function Section({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <section class="section">
      <h3>{title}</h3>
      {children}
    </section>
  );
}

/** Puts away what is seldom needed. */
export function Fold({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <details class="fold">
      <summary>{title}</summary>
      {children}
    </details>
  );
}
