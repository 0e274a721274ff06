// Writing on the board. Its words are the piece's name.
import { ORIGIN, distance, place, rectangle } from "../base/geometry";
import { inOwnLanguage } from "../base/library_text";
import { gently } from "../base/rounding";
import { t } from "../base/text";
import type { Label, Piece } from "../proto/scene_pb";
import { type Kind, LAYER } from "./kind";
import { shownLength } from "./shaper";

/** Sizes here are in heights of the letters. */
const CARD_HEIGHT = 1.6;
const MARGIN = 0.4;
const LEAST_HEIGHT = 0.01;

const wordsOf = ({ name }: Piece): string => inOwnLanguage(name) || t("equipment.label.name");

const widthOfLetter = (letter: string): number =>
  /[ .,:'()fijlrtI]/.test(letter) ? 0.38 : /[mwMW\u2e80-\uffff]/.test(letter) ? 1 : 0.66;

/** A guess, so that the card is the same with any device's font. Wider words are set smaller to fit. */
const widthOf = (piece: Piece): number =>
  Array.from(wordsOf(piece), widthOfLetter).reduce((sum, width) => sum + width, 2 * MARGIN);

export const label: Kind<Label> = {
  noun: () => "equipment.label.noun",
  layer: LAYER.wheel,
  aims: true,
  writing: true,
  samples: [
    {
      group: "drives",
      name: "equipment.label.name",
      add: "equipment.label.add",
      words: "equipment.label.words",
      piece: { kind: { case: "label", value: {} } },
    },
  ],
  shaper: {
    field: "height",
    handles({ piece, pose }, { height }, px) {
      const corner = place(pose, (widthOf(piece) * height) / 2, (-CARD_HEIGHT * height) / 2);
      const share = height / distance(pose, corner);
      return [
        {
          at: corner,
          look: "point",
          drag({ at }) {
            const made = Math.max(gently(share * distance(pose, at), share * px, height), LEAST_HEIGHT);
            return { values: { height: made }, sizes: [{ text: shownLength(made), at }] };
          },
        },
      ];
    },
  },
  outline: ({ piece, pose }, { height }) => rectangle(pose, widthOf(piece) * height, CARD_HEIGHT * height),
  ports: () => ({}),
  draw(pen, { piece, pose }, { height }) {
    const { surface, line, ink, muted } = pen.colours;
    const [words, width] = [wordsOf(piece), widthOf(piece)];
    const fit = Math.min((width - MARGIN) / pen.textWidthPx(words, 1), 1);
    pen.at(pose, () => {
      pen.slab(ORIGIN, width * height, CARD_HEIGHT * height, 0.2 * height, surface, line);
      pen.text(words, ORIGIN, piece.name ? ink : muted, (fit * height) / pen.px);
    });
  },
};
