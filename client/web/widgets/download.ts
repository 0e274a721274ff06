/** Has the browser save what is at an address. `name` may be anybody's text. */
export function downloadFrom(url: string, name: string, extension: string): void {
  const link = document.createElement("a");
  link.href = url;
  link.download = `${name.replace(/[^\p{L}\p{N}]+/gu, "-").replace(/^-|-$/g, "") || "ropelab"}.${extension}`;
  link.click();
}

export function download(name: string, extension: string, content: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([content], { type }));
  downloadFrom(url, name, extension);
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
