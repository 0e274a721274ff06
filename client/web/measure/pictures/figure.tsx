// A graph as a picture that stands alone: on white, and of one size whatever the screen's.
import { type VNode, render } from "preact";
import { type Palette, readPalette } from "../../drawing/palette";
import { readTextScale } from "../../drawing/pen";
import { PaperColours } from "../chart";

/** A line of the legend. */
export interface Key {
  readonly text: string;
  readonly sign?: {
    readonly colour: (colours: Palette) => string | undefined;
    readonly dash?: readonly number[];
    readonly width?: number;
    readonly alpha?: number;
    readonly dot?: boolean;
  };
}

export interface Figure {
  readonly title?: string;
  /** From the top. Each has one `Chart`. */
  readonly charts: readonly { readonly chart: VNode; readonly caption?: string }[];
  readonly keys: readonly Key[];
}

/** In CSS pixels, of which the picture has `LEAST_DENSITY` or more to each. */
const SIZE = { width: 720, margin: 16, title: 30, line: 20, sign: 36, alone: 380, stacked: 170, axis: 36 };
const LEAST_DENSITY = 3;

export function lightPalette(): Palette {
  const probe = document.body.appendChild(
    Object.assign(document.createElement("div"), { className: "daylight" }),
  );
  const colours = readPalette(probe);
  probe.remove();
  return colours;
}

/** A chart takes its size from the page, so each is laid out there for a moment, out of sight. */
async function drawChart(
  chart: VNode,
  height: number,
  zoom: number,
  colours: Palette,
): Promise<HTMLCanvasElement> {
  const stage = document.body.appendChild(document.createElement("div"));
  const width = SIZE.width - 2 * SIZE.margin;
  stage.className = "chart-stage";
  stage.style.cssText = `width:${width * zoom}px;height:${height * zoom}px;--chart-zoom:${zoom / readTextScale()}`;
  try {
    render(<PaperColours.Provider value={colours}>{chart}</PaperColours.Provider>, stage);
    // uPlot draws in a microtask.
    await Promise.resolve();
    const canvas = stage.querySelector("canvas");
    if (!canvas) throw new TypeError("A figure's chart has no canvas.");
    return canvas;
  } finally {
    render(null, stage);
    stage.remove();
  }
}

function wrapped(ctx: CanvasRenderingContext2D, text: string, width: number): string[] {
  const lines = [""];
  // Chinese has no spaces, and may break after any character.
  for (const word of text.match(/\p{Script=Han}\p{P}* *|[^ \p{Script=Han}]+ */gu) ?? []) {
    const longer = `${lines[lines.length - 1] ?? ""}${word}`;
    if (longer === word || ctx.measureText(longer.trimEnd()).width <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function drawSign(
  ctx: CanvasRenderingContext2D,
  sign: NonNullable<Key["sign"]>,
  y: number,
  colours: Palette,
): void {
  const { dash = [], width = 2.25, alpha = 1, dot } = sign;
  const [left, right] = [SIZE.margin, SIZE.margin + SIZE.sign - 8];
  ctx.save();
  Object.assign(ctx, { strokeStyle: sign.colour(colours), lineWidth: dot ? 9 : width, globalAlpha: alpha });
  ctx.lineCap = dot ? "round" : "butt";
  ctx.setLineDash(dash);
  ctx.beginPath();
  for (const x of dot ? [(left + right) / 2, (left + right) / 2 + 0.01] : [left, right]) ctx.lineTo(x, y);
  ctx.stroke();
  ctx.restore();
}

export async function drawFigure({ title, charts, keys }: Figure): Promise<HTMLCanvasElement> {
  const { width, margin } = SIZE;
  const colours = lightPalette();
  // uPlot misreads a font whose size is not whole.
  const zoom = Math.ceil(LEAST_DENSITY / devicePixelRatio);
  const density = zoom * devicePixelRatio;
  const heights = charts.map((_, index) =>
    charts.length === 1 ? SIZE.alone : SIZE.stacked + (index === charts.length - 1 ? SIZE.axis : 0),
  );
  const drawn = await Promise.all(
    charts.map(({ chart }, index) => drawChart(chart, heights[index] ?? 0, zoom, colours)),
  );

  const canvas = document.createElement("canvas");
  const ctx = canvas.getContext("2d");
  if (!ctx) throw new TypeError("The browser gives no canvas.");
  const plain = (ctx.font = `13px ${colours.font}`);
  const room = width - 2 * margin - SIZE.sign;
  const lines = keys.flatMap(({ text, sign }) =>
    wrapped(ctx, text, room).map((part, index) => ({ text: part, sign: index === 0 ? sign : undefined })),
  );
  let top = margin + (title ? SIZE.title : 0);
  const height = heights.reduce((sum, each) => sum + each, top + lines.length * SIZE.line + margin);
  Object.assign(canvas, { width: Math.round(width * density), height: Math.round(height * density) });
  ctx.fillStyle = colours.surface;
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.scale(density, density);
  Object.assign(ctx, { fillStyle: colours.ink, textBaseline: "middle", font: `600 16px ${colours.font}` });
  if (title) ctx.fillText(title, margin, margin + 8, width - 2 * margin);

  ctx.font = `600 12px ${colours.font}`;
  drawn.forEach((chart, index) => {
    // Pixel for pixel, or it would be blurred.
    const [x = 0, y = 0] = [margin, top].map((length) => Math.round(length * density) / density);
    ctx.drawImage(chart, x, y, chart.width / density, chart.height / density);
    ctx.fillText(charts[index]?.caption ?? "", margin + 68, top + 9, room - 32);
    top += heights[index] ?? 0;
  });
  ctx.font = plain;
  lines.forEach(({ text, sign }, index) => {
    const y = top + (index + 0.7) * SIZE.line;
    if (sign) drawSign(ctx, sign, y, colours);
    ctx.fillText(text, margin + SIZE.sign, y, room);
  });
  return canvas;
}
