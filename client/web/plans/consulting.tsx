// What saving a plan must ask the teacher on its way.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { t } from "../base/text";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import "./plan_form.css";
import "./consulting.css";

/** `options` are the buttons' labels by id. Gives the one that was pressed, or nothing if the dialog was closed. */
export type Consult = <Option extends string>(
  title: string,
  body: ComponentChildren,
  options: Readonly<Record<Option, string>>,
) => Promise<Option | undefined>;

/** Gives the way to ask, and the dialog to render meanwhile. */
export function useConsulting(): [Consult, VNode | undefined] {
  const [dialog, setDialog] = useState<VNode>();
  const consult: Consult = (title, body, options) =>
    new Promise((settle) => {
      const choose = (option?: keyof typeof options): void => {
        setDialog(undefined);
        settle(option);
      };
      const actions = (Object.keys(options) as (keyof typeof options)[]).map((option) => (
        <Button key={option} label={options[option]} onClick={() => choose(option)} />
      ));
      setDialog(
        <Dialog narrow title={title} close={() => choose()} actions={actions}>
          <div class="plan-form consulting">{body}</div>
        </Dialog>,
      );
    });
  return [consult, dialog];
}

export const tellOfBoth = (consult: Consult): Promise<unknown> =>
  consult(t("plans.conflict.bothTitle"), <p>{t("plans.conflict.both")}</p>, { ok: t("plans.conflict.ok") });
