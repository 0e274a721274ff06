import { t } from "../base/text";
import type { Notices } from "../model/notices";

/** A classroom server speaks plain http, where browsers withhold the newer clipboard. False if it failed. */
export function copyText(text: string): boolean {
  const fill = (event: ClipboardEvent): void => {
    event.clipboardData?.setData("text/plain", text);
    event.preventDefault();
  };
  document.addEventListener("copy", fill);
  const copied = (document as { execCommand(name: string): boolean }).execCommand("copy");
  document.removeEventListener("copy", fill);
  return copied;
}

export const copyLink = (notices: Notices, url: string): void =>
  notices.tell(copyText(url) ? t("widgets.linkCopied") : t("widgets.copyByHand", { url }));
