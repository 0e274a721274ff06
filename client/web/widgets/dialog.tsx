import { X } from "lucide";
import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../base/text";
import { Button } from "./button";
import "./dialog.css";

interface DialogProps {
  title: string;
  /** Called for the close button and Escape. The dialog stays for as long as it is rendered. */
  close: () => void;
  /** Buttons for its foot. */
  actions: ComponentChildren;
  narrow?: boolean;
  children: ComponentChildren;
}

/** A sheet over the page. A click beside it does nothing, since it may hold what somebody has typed. */
export function Dialog({ title, close, actions, narrow, children }: DialogProps): VNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [dialog, opener] = [ref.current, document.activeElement];
    dialog?.showModal();
    return () => {
      dialog?.close();
      if (opener instanceof HTMLElement) opener.focus();
    };
  }, []);
  return (
    <dialog
      ref={ref}
      class={narrow ? "paper narrow" : "paper"}
      aria-label={title}
      onCancel={(event) => {
        // A file chooser's cancel bubbles up to here.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        close();
      }}
      // A browser closes it on a second Escape, whatever the page says.
      onClose={({ currentTarget }) => currentTarget.isConnected && currentTarget.showModal()}
    >
      <header>
        <h2>{title}</h2>
        <Button look="icon" icon={X} label={t("widgets.close")} onClick={close} />
      </header>
      <div class="content">{children}</div>
      <footer>{actions}</footer>
    </dialog>
  );
}
