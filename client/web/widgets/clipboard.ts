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
