// What a column can be filled from, as far as a scene alone tells.
import { create } from "@bufbuild/protobuf";
import { t } from "../../base/text";
import { worthIn } from "../../base/unit_algebra";
import { fieldsOf, isApparatus, kindOf, specOf } from "../../equipment/catalogue";
import { GRAVITY, namesOf } from "../../equipment/rule_names";
import { titleOf } from "../../model/part";
import { Rulebook } from "../../model/rules";
import { Trait, defaultsOf, is, settingsOf, unitOf } from "../../model/schema";
import { PieceReadingsSchema, ReadingsSchema } from "../../proto/readings_pb";
import { type Piece, type Scene, SceneSchema } from "../../proto/scene_pb";
import { SnapshotSchema } from "../../proto/snapshot_pb";
import { aspectOf, partsOfSource } from "../graph/aspects";
import {
  type Quantity,
  energyReadings,
  pieceReadings,
  totalReadings,
  wholeBench,
} from "../readings/catalogue";
import { portReadings } from "../readings/ports";
import { isSlider } from "./slider_sources";

export const STOPWATCH = ".stopwatch";
export const RULER = ".ruler";
export const PROTRACTOR = ".protractor";
export const DURATION = ".duration";
export const TIME = ".time";
const SET_GRAVITY = ".gravity";

export const instruments = (): Quantity[] => [
  { source: STOPWATCH, group: t("measure.instrument.stopwatch"), name: t("measure.source.time"), unit: "s" },
  { source: RULER, group: t("measure.instrument.ruler"), name: t("measure.source.reading"), unit: "m" },
  {
    source: PROTRACTOR,
    group: t("measure.instrument.protractor"),
    name: t("measure.reading.angleDeg"),
    unit: "°",
  },
  { source: DURATION, group: t("measure.source.graph"), name: t("measure.source.duration"), unit: "s" },
  { source: TIME, group: wholeBench(), name: t("measure.source.time"), unit: "s" },
];

/** Whether it can be graphed, unlike an instrument or a value that is typed in. */
export const isReading = (source: string): boolean =>
  !source.includes(".set.") &&
  !isSlider(source) &&
  ![STOPWATCH, RULER, PROTRACTOR, DURATION, TIME, SET_GRAVITY].includes(source);

/** What a source is, given a way to find those that take no stretch of the graph. */
export function findSource(
  source: string,
  find: (plain: string) => Quantity | undefined,
): Quantity | undefined {
  const parts = partsOfSource(source);
  if (!parts) return find(source);
  const [reading, across] = [parts.reading, parts.across].map((each) =>
    each && isReading(each) ? find(each) : undefined,
  );
  return reading && (across || !parts.across) ? aspectOf(reading, parts.aspect, across) : undefined;
}

/** The values that are typed in, but for those that the rules hide. */
export function setValuesOf(scene: Scene, rules: Rulebook): (Quantity & { value: number })[] {
  const ofPieces = scene.equipment.filter(isApparatus).flatMap((piece) =>
    fieldsOf(piece).flatMap((field) => {
      if (field.type !== "number" || namesOf(piece, field).some((name) => rules.hides(name))) return [];
      if (field.none && field.value === 0) return [];
      const source = `${piece.id}.set.${field.paths.join()}`;
      return { source, group: titleOf(piece), name: t(field.noun), unit: field.unit, value: field.value };
    }),
  );
  const gravity = {
    source: SET_GRAVITY,
    group: wholeBench(),
    name: "g",
    unit: unitOf(SceneSchema.field.gravity),
  };
  return rules.hides(GRAVITY) ? ofPieces : [...ofPieces, { ...gravity, value: settingsOf(scene).gravity }];
}

function routeOf(piece: Piece): { route: { piece?: string }[] } | undefined {
  const bends = kindOf(piece)
    .laidRound?.(specOf(piece))
    .map((wheel) => ({ piece: wheel }));
  return bends && { route: is(piece, Trait.CLOSED) ? bends : [{}, ...bends, {}] };
}

/** Every source that a bench with this scene offers its teacher, but for the graph's: see `findSource`. */
export function sourcesOf(scene: Scene): Quantity[] {
  const { equipment } = scene;
  const rules = new Rulebook();
  const snapshot = create(SnapshotSchema, {
    pieces: equipment.map((piece) => ({ bodies: [{}], rope: routeOf(piece) })),
  });
  const taken = create(ReadingsSchema, { pieces: equipment.map(() => defaultsOf(PieceReadingsSchema)) });
  const readings = [
    ...pieceReadings({ scene, snapshot, readings: taken }, rules),
    ...energyReadings(() => 0, true),
    ...totalReadings({ scene, snapshot, readings: taken }, rules),
    ...portReadings(scene, rules),
  ];
  return [...setValuesOf(scene, rules), ...readings, ...instruments()].map(
    ({ source, group, name, unit, port }) => ({ source, group, name, unit, port }),
  );
}

/** What a source's value is multiplied by in a column. One without a unit takes the number as it is. */
export const scaleFor = (unit: string, source: Pick<Quantity, "unit">): number | undefined =>
  unit.trim() === "" ? 1 : worthIn(source.unit, unit);

/** Whether a column in this unit can be filled from the source, as one in g can from a mass. */
export const unitFits = (unit: string, source: Pick<Quantity, "unit">): boolean =>
  scaleFor(unit, source) !== undefined;
