import { Copy, Maximize2, X } from "lucide";
import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import { rich, t } from "../base/text";
import type { Lesson } from "../model/lesson";
import { Button } from "../widgets/button";
import { copyLink } from "../widgets/clipboard";
import { QrCode } from "../widgets/qr_code";
import "./invitation.css";

export function Invitation({ lesson: { code, joinUrl } }: { lesson: Lesson }): VNode {
  return (
    <div class="invitation">
      <div>
        <p>
          {rich("classroom.invitation.goTo", {
            address: joinUrl.replace(/\/j\/.*/, "").replace(/^http:\/\//, ""),
          })}
        </p>
        <p class="code">{code}</p>
      </div>
      <QrCode text={joinUrl} />
    </div>
  );
}

export function InvitationCard({ lesson }: { lesson: Lesson }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  return (
    <>
      <Invitation lesson={lesson} />
      <div class="row fill">
        <Button
          label={t("classroom.invitation.enlarge")}
          icon={Maximize2}
          onClick={() => dialog.current?.showModal()}
        />
        <Button
          label={t("classroom.invitation.copy")}
          icon={Copy}
          onClick={() => copyLink(lesson.notices, lesson.joinUrl)}
        />
      </div>
      <dialog ref={dialog} aria-label={t("classroom.invitation.title")}>
        <Button look="icon" icon={X} label={t("widgets.close")} onClick={() => dialog.current?.close()} />
        <Invitation lesson={lesson} />
      </dialog>
    </>
  );
}
