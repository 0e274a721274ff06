// Any picture that the browser can read is drawn afresh, small enough for a plan. Only its pixels are left: no
// place where a photo was taken, and no script of an SVG.
import { base64Encode } from "@bufbuild/protobuf/wire";
import { t } from "../../base/text";
import { Mistake } from "../plan_draft";

const LARGEST_FILE_MB = 50;
/** The longer side in pixels: enough for a projector, and the least that is worth showing. */
const LONGEST_SIDE = 1600;
const LEAST_SIDE = 240;
const SHRINKING = 0.8;
/** The most faithful comes first. A browser that cannot write WebP gives PNG again. */
const ENCODINGS = [["image/png"], ["image/webp", 0.8], ["image/jpeg", 0.7]] as const;

interface Decoded {
  readonly source: CanvasImageSource;
  readonly width: number;
  readonly height: number;
}

/** By content, since a file's name may lie. */
function kindOf(head: string): "heic" | "pdf" | "tiff" | "raster" | "svg" | undefined {
  if (/^[^]{4}ftyp(he[iv]|m[is]f1)/.test(head)) return "heic";
  if (head.startsWith("%PDF")) return "pdf";
  if (/^(II\*|MM\0\*)/.test(head)) return "tiff";
  if (/^(.PNG|ÿØÿ|GIF8|RIFF[^]{4}WEBP|BM[^]{4}\0\0|[^]{4}ftypavi)/.test(head)) return "raster";
  const letters = head.replace(/\0/g, ""); // It may be in UTF-16.
  return /<svg[\s>]/.test(letters) && !/<html/i.test(letters) ? "svg" : undefined;
}

/** As an image it runs no script and fetches nothing. */
async function decodeDrawing(file: Blob): Promise<Decoded> {
  const source = new Image();
  source.src = `data:image/svg+xml;base64,${base64Encode(new Uint8Array(await file.arrayBuffer()))}`;
  await source.decode();
  const [width, height] = [source.naturalWidth || 4, source.naturalHeight || 3];
  const scale = LONGEST_SIDE / Math.max(width, height);
  return { source, width: width * scale, height: height * scale };
}

async function decode(file: Blob): Promise<Decoded> {
  if (file.size === 0) throw new Mistake(t("plans.picture.empty"));
  if (file.size > LARGEST_FILE_MB * 1e6)
    throw new Mistake(t("plans.picture.huge", { limit: LARGEST_FILE_MB }));
  let kind: ReturnType<typeof kindOf> | "gone" = "gone";
  try {
    kind = kindOf(new TextDecoder("latin1").decode(await file.slice(0, 2 ** 16).arrayBuffer()));
    if (kind === "svg") return await decodeDrawing(file);
    const source = await createImageBitmap(file);
    return { source, width: source.width, height: source.height };
  } catch {
    throw new Mistake(t("plans.picture.unreadable", { kind: kind ?? "other" }));
  }
}

/** What is transparent becomes white, in either theme and on paper, unless the drawing itself is all but white. */
function backingFor({ data }: ImageData): string {
  let [ink, light] = [0, 0];
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    ink += alpha;
    if (Math.min(data[at] ?? 0, data[at + 1] ?? 0, data[at + 2] ?? 0) > 220) light += alpha;
  }
  return light > 0.995 * ink ? "dimgray" : "white";
}

function drawn({ source, width, height }: Decoded, side: number): HTMLCanvasElement {
  const canvas = document.createElement("canvas");
  const scale = side / Math.max(width, height);
  canvas.width = Math.max(1, Math.round(width * scale));
  canvas.height = Math.max(1, Math.round(height * scale));
  const pen = canvas.getContext("2d");
  if (!pen) throw new Mistake(t("plans.picture.unreadable", { kind: "raster" }));
  pen.imageSmoothingQuality = "high";
  pen.drawImage(source, 0, 0, canvas.width, canvas.height);
  pen.fillStyle = backingFor(pen.getImageData(0, 0, canvas.width, canvas.height));
  pen.globalCompositeOperation = "destination-over";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  return canvas;
}

/** A PNG, WebP or JPEG file of at most `bytes`, or nothing if it cannot be that small. Throws a Mistake. */
export async function redrawn(file: Blob, bytes: number): Promise<Uint8Array | undefined> {
  const decoded = await decode(file);
  let side = Math.min(LONGEST_SIDE, Math.max(decoded.width, decoded.height));
  do {
    const canvas = drawn(decoded, side);
    let least = Infinity;
    for (const [type, quality] of ENCODINGS) {
      const blob = await new Promise<Blob | null>((done) => canvas.toBlob(done, type, quality));
      if (blob && blob.size <= bytes) return new Uint8Array(await blob.arrayBuffer());
      least = Math.min(least, blob?.size ?? least);
    }
    side *= Math.max(0.5, Math.min(SHRINKING, Math.sqrt(bytes / least)));
  } while (side >= LEAST_SIDE);
  return undefined;
}
