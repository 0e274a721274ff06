// Light and shade, to lay over any colour. The light comes from above and the left.
import type { Palette } from "./palette";

/** A bar that lies along x, a cylinder that stands along y, a sphere, and the flat face of a wheel. */
export type Form = "bar" | "cylinder" | "sphere" | "face";

type Gradients = Record<Form, CanvasGradient>;

const made = new WeakMap<Palette, Gradients>();

/** Each spans the square from -1 to 1, so that one serves every part and every picture. */
export function gradientsOf(ctx: CanvasRenderingContext2D, colours: Palette): Gradients {
  const { shine, shineEnd, shade } = colours;
  const lit = (
    gradient: CanvasGradient,
    brightest: number,
    dull: number,
    turning: number,
  ): CanvasGradient => {
    if (brightest) gradient.addColorStop(0, shineEnd);
    gradient.addColorStop(brightest, shine);
    gradient.addColorStop(dull, shineEnd);
    gradient.addColorStop(turning, "transparent");
    gradient.addColorStop(1, shade);
    return gradient;
  };
  const gradients = made.get(colours) ?? {
    bar: lit(ctx.createLinearGradient(0, 1.2, 0, -1.3), 0, 0.35, 0.6),
    cylinder: lit(ctx.createLinearGradient(-1, 0, 1, 0), 0.2, 0.5, 0.62),
    sphere: lit(ctx.createRadialGradient(-0.35, 0.45, 0, -0.18, 0.22, 1.3), 0, 0.35, 0.55),
    face: lit(ctx.createLinearGradient(-0.8, 1, 1, -1.2), 0, 0.45, 0.5),
  };
  made.set(colours, gradients);
  return gradients;
}
