import type { Box } from "../../base/geometry";
import type { Palette } from "../../drawing/palette";
import { Pen } from "../../drawing/pen";
import { View, pixelDensity } from "../../drawing/view";
import { drawParts } from "../../equipment/stacking";
import type { Part } from "../../model/part";
import type { Connection, Goal, Scene } from "../../proto/scene_pb";
import { drawBoard } from "./backdrop";
import { isFromAbove } from "./extent";
import { drawGoal } from "./goal";

export interface Subject {
  readonly parts: readonly Part[];
  readonly connections?: readonly Connection[];
  readonly goals?: readonly Goal[];
  readonly sight: Box;
  /** The scene whose board lies behind them, if any does. */
  readonly onBoard?: Scene;
}

/** Drawn larger and shrunk, so that ropes and edges are in proportion. */
const SHRINK = 1.6;

/** Draws a small still picture of some parts, without their tags, to fill a canvas. */
export function drawPicture(
  canvas: HTMLCanvasElement,
  { parts, connections, goals = [], sight, onBoard }: Subject,
  colours: Palette,
): void {
  const { clientWidth, clientHeight } = canvas;
  const ctx = canvas.getContext("2d");
  if (!ctx || clientWidth === 0) return;
  canvas.width = clientWidth * pixelDensity();
  canvas.height = clientHeight * pixelDensity();
  const view = View.fitting(sight, SHRINK * clientWidth, SHRINK * clientHeight, 0.13 * SHRINK * clientHeight);
  const pen = new Pen(ctx, view, colours);
  if (onBoard) drawBoard(pen, isFromAbove(onBoard), parts);
  drawParts(pen, parts, connections);
  pen.writeOnFaces();
  for (const goal of goals) drawGoal(pen, parts, goal);
}
