import type { ComponentChildren, VNode } from "preact";

export function Brand(): VNode {
  return (
    <span class="brand">
      <img src="/assets/icon.svg" alt="" width={32} height={32} />
      ropelab
    </span>
  );
}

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
