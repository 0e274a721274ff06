// What a sighted student sees on the bench, as sentences.
import { shortest } from "../../base/geometry";
import { t } from "../../base/text";
import { formatQuantity, formatSetting, withUnit } from "../../base/units";
import { canTurn, fieldsOf, isApparatus, nounOf } from "../../equipment/catalogue";
import type { Field } from "../../equipment/fields";
import { namesOf } from "../../equipment/rule_names";
import {
  type Part,
  nameOfPort,
  partsOf,
  pieceOfPort,
  portInWords,
  tiedTo,
  titleIn,
  titleOf,
} from "../../model/part";
import type { Rulebook } from "../../model/rules";
import { Trait, is } from "../../model/schema";
import type { BenchFrame } from "../../net/frame";
import type { Connection, Piece, Scene } from "../../proto/scene_pb";
import type { Bend, BodyState } from "../../proto/snapshot_pb";
import { isFromAbove } from "../view/extent";

export interface SceneWords {
  readonly overview: string;
  readonly parts: readonly string[];
  readonly ties: readonly string[];
  readonly motion: readonly string[];
}

/** In m/s and rad/s. Anything slower looks still. */
const STILL = { speed: 0.005, spin: 0.02 };
const WAYS = ["right", "upRight", "up", "upLeft", "left", "downLeft", "down", "downRight"] as const;

const travels = ({ vx, vy }: BodyState): boolean => Math.hypot(vx, vy) > STILL.speed;
const spins = ({ omega }: BodyState): boolean => Math.abs(omega) > STILL.spin;
export const isStill = ({ snapshot }: BenchFrame): boolean =>
  !snapshot.pieces.some(({ bodies }) => bodies.some((body) => travels(body) || spins(body)));

const viewOf = (scene: Scene): string => (isFromAbove(scene) ? "above" : "side");
const metres = (value: number): string => withUnit(formatSetting(Number(value.toFixed(2))), "m");

/** The server sends a hidden value as if it were left out, so its default must not be read out either. */
function valueWords(piece: Piece, field: Field, rules: Rulebook): string[] {
  const name = t(field.label);
  if (field.type === "switch") return field.value ? [t("board.words.switchedOn", { name })] : [];
  if (namesOf(piece, field).some((each) => rules.hides(each))) return [t("board.words.hidden", { name })];
  if (field.type === "choice")
    return field.options.flatMap(([number, text]) =>
      number === field.value ? t("board.words.value", { name, value: t(text) }) : [],
    );
  const numbers = [field.value].flat();
  if (!numbers.some(Boolean)) return [];
  const value = numbers.map((number) => withUnit(formatSetting(number), field.unit)).join("; ");
  return [t("board.words.value", { name, value })];
}

function placeWords({ id, piece, pose }: Part, scene: Scene, rules: Rulebook): string[] {
  if (is(piece, Trait.FLEXIBLE) || rules.hides(`${id}.motion`)) return [];
  const degrees = canTurn(piece) ? Math.round((shortest(pose.angle) * 180) / Math.PI) : 0;
  return [
    t("board.words.place", { x: metres(pose.x), y: metres(pose.y), view: viewOf(scene) }),
    ...(degrees === 0 ? [] : [t("board.words.tilt", { angle: formatQuantity(degrees, "°") })]),
  ];
}

function partWords(part: Part, scene: Scene, rules: Rulebook): string {
  const { piece } = part;
  if (!isApparatus(piece)) return t("board.words.label", { text: titleOf(piece) });
  return [
    t("board.words.part", { piece: titleOf(piece), kind: nounOf(piece) }),
    ...placeWords(part, scene, rules),
    ...fieldsOf(piece).flatMap((field) => valueWords(piece, field, rules)),
  ].join(" ");
}

export function tieWords({ a, b }: Connection, scene: Scene): string {
  const [one, other] = [titleIn(scene, pieceOfPort(a)), titleIn(scene, pieceOfPort(b))];
  if (nameOfPort(a) === "teeth") return t("board.words.meshed", { one, other });
  if (nameOfPort(a) === "shaft") return t("board.words.shaft", { one, other });
  const [onePort, otherPort] = [portInWords(nameOfPort(a)), portInWords(nameOfPort(b))];
  return t("board.words.tied", { one, onePort, other, otherPort });
}

/** By where the middle of the wrap lies. */
function sideOf({ arrive, sweep, radius }: Bend, scene: Scene): string {
  const height = Math.sin(arrive + (Math.sign(radius) * sweep) / 2);
  if (isFromAbove(scene) || sweep > 1.5 * Math.PI || Math.abs(height) < 0.3) return "round";
  return height > 0 ? "over" : "under";
}

function ropeWords({ scene, snapshot }: BenchFrame): string[] {
  return scene.equipment.flatMap((piece, index) => {
    const state = snapshot.pieces[index]?.rope;
    if (!state) return [];
    const rope = titleOf(piece);
    const isLoose =
      !is(piece, Trait.CLOSED) && ["a", "b"].some((end) => !tiedTo(scene, `${piece.id}.${end}`));
    return [
      ...state.route
        .filter((bend) => bend.piece)
        .map((bend) =>
          t("board.words.wrap", { rope, side: sideOf(bend, scene), wheel: titleIn(scene, bend.piece) }),
        ),
      ...(isLoose ? [t("board.words.looseEnd", { rope })] : []),
      ...(!isLoose && state.slack.length > 0 ? [t("board.words.slack", { rope })] : []),
    ];
  });
}

/** Only the way, which anybody can see. How fast is a reading, which may be hidden or have scatter. */
export function motionWords({ scene, snapshot }: BenchFrame): string[] {
  const moving: string[] = [];
  const turning: string[] = [];
  scene.equipment.forEach((each, index) => {
    const body = snapshot.pieces[index]?.bodies[0];
    if (!body || is(each, Trait.FLEXIBLE)) return;
    const piece = titleOf(each);
    const way = WAYS[(Math.round(Math.atan2(body.vy, body.vx) / (Math.PI / 4)) + 8) % 8] ?? "right";
    if (travels(body) && !is(each, Trait.PIVOTS)) moving.push(t("board.words.moves", { piece, way }));
    else if (spins(body)) turning.push(t("board.words.turns", { piece, way: body.omega < 0 ? "cw" : "ccw" }));
  });
  return [...moving, ...turning];
}

export function sceneWords(frame: BenchFrame, rules: Rulebook): SceneWords {
  const { scene, snapshot, playing } = frame;
  const leftOf = ({ piece, pose }: Part): number => (is(piece, Trait.FLEXIBLE) ? Number.MAX_VALUE : pose.x);
  const parts = partsOf(snapshot, scene).sort((a, b) => leftOf(a) - leftOf(b));
  const motion = motionWords(frame);
  return {
    overview: t("board.words.overview", {
      count: parts.length,
      view: viewOf(scene),
      state: playing ? "playing" : "paused",
    }),
    parts: parts.map((part) => partWords(part, scene, rules)),
    ties: [...scene.connections.map((connection) => tieWords(connection, scene)), ...ropeWords(frame)],
    motion: motion.length > 0 ? motion : [t("board.words.nothingMoves")],
  };
}
