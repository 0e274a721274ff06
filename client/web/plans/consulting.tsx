// What saving a plan must ask the teacher on its way.
import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";

/** Gives the option that was pressed, or nothing if the dialog was closed. */
export type Consult = <const Option extends string>(
  title: string,
  body: ComponentChildren,
  options: readonly Option[],
) => Promise<Option | undefined>;

/** Gives the way to ask, and the dialog to render meanwhile. */
export function useConsulting(): [Consult, VNode | undefined] {
  const [dialog, setDialog] = useState<VNode>();
  const consult: Consult = (title, body, options) =>
    new Promise((settle) => {
      const choose = (option?: (typeof options)[number]): void => {
        setDialog(undefined);
        settle(option);
      };
      const actions = options.map((option) => (
        <Button key={option} label={option} onClick={() => choose(option)} />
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
  consult(
    "Both are kept",
    <p>
      The plan at your desk was changed in another tab after you opened it. That version stays as it is, and
      yours is kept beside it, as “other version”.
    </p>,
    ["OK"],
  );
