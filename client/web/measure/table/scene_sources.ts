// What a column can be filled from, as far as a scene alone tells.
import { create } from "@bufbuild/protobuf";
import { worthIn } from "../../base/unit_algebra";
import { kindOf } from "../../equipment/catalogue";
import { GRAVITY, namesOf } from "../../equipment/rule_names";
import { Rulebook } from "../../model/rules";
import { ReadingsSchema } from "../../proto/readings_pb";
import type { Piece, Scene } from "../../proto/scene_pb";
import { SnapshotSchema } from "../../proto/snapshot_pb";
import { AREA_UNITS, unitPer } from "../numbers/format";
import { BENCH, type Quantity, energyReadings, pieceReadings } from "../readings/catalogue";

const DEFAULT_GRAVITY = 9.81;

export const STOPWATCH: Quantity = { source: ".stopwatch", group: "Stopwatch", name: "time", unit: "s" };
export const RULER: Quantity = { source: ".ruler", group: "Ruler", name: "reading", unit: "m" };
export const PROTRACTOR: Quantity = { source: ".protractor", group: "Protractor", name: "angle", unit: "°" };
export const DURATION: Quantity = {
  source: ".duration",
  group: "Graph",
  name: "length of the stretch",
  unit: "s",
};
export const TIME: Quantity = { source: ".time", group: BENCH, name: "time", unit: "s" };
export const INSTRUMENTS = [STOPWATCH, RULER, PROTRACTOR, DURATION, TIME];

export const slopeOf = ({ source, group, name, unit }: Quantity): Quantity => ({
  source: `${source}.slope`,
  group,
  name: `slope of ${name}`,
  unit: unitPer(unit, "s"),
});

const meanOf = ({ source, group, name, unit }: Quantity): Quantity => ({
  source: `${source}.mean`,
  group,
  name: `mean ${name}`,
  unit,
});

/** None, if it would mean nothing. */
export function areaOf({ source, group, name, unit }: Quantity): Quantity[] {
  const areaUnit = AREA_UNITS[unit];
  return areaUnit ? [{ source: `${source}.area`, group, name: `area under ${name}`, unit: areaUnit }] : [];
}

/** What a stretch of a reading's graph gives. */
export const aspectsOf = (reading: Quantity): Quantity[] => [
  slopeOf(reading),
  meanOf(reading),
  ...areaOf(reading),
];

/** The values that are typed in, but for those that the rules hide. */
export function setValuesOf(scene: Scene, rules: Rulebook): (Quantity & { value: number })[] {
  const ofPieces = scene.equipment.flatMap((piece) => {
    const spec = piece.kind.value;
    return kindOf(piece)
      .fields(spec)
      .flatMap((field) => {
        if (!("get" in field) || namesOf(piece, field).some((name) => rules.hides(name))) return [];
        const name = field.label.replace(/ \(.*/, "").toLowerCase();
        const source = `${piece.id}.set.${field.paths.join()}`;
        return { source, group: piece.id, name, unit: field.unit, value: field.get(spec) };
      });
  });
  const gravity = { source: ".gravity", group: BENCH, name: "g", unit: "m/s²" };
  return rules.hides(GRAVITY)
    ? ofPieces
    : [...ofPieces, { ...gravity, value: scene.gravity ?? DEFAULT_GRAVITY }];
}

/** Which readings the server takes of a piece. */
function readingsTaken({
  kind,
}: Piece): Partial<Record<"force" | "torque" | "work" | "stretch" | "tensionA" | "tensionB", 0>> {
  switch (kind.case) {
    case "anchor":
    case "post":
    case "forceMeter":
      return { force: 0 };
    case "lever":
      return { force: 0, torque: 0 };
    case "pulley":
      return kind.value.movable ? { torque: 0 } : { force: 0, torque: 0 };
    case "cogwheel":
      return { force: 0, torque: 0, work: kind.value.motor && 0 };
    case "puller":
      return { force: 0, work: 0 };
    case "spring":
      return { force: 0, stretch: 0 };
    case "rope":
      return { tensionA: 0, tensionB: 0 };
    default:
      return {};
  }
}

function routeOf({ kind }: Piece): { route: { piece?: string }[] } | undefined {
  if (kind.case !== "rope") return undefined;
  const bends = kind.value.around.map(({ wheel }) => ({ piece: wheel }));
  return { route: kind.value.loop ? bends : [{}, ...bends, {}] };
}

/** Every source that a bench with this scene offers its teacher. `labelOf` gives each one's label. */
export function sourcesOf(scene: Scene): Quantity[] {
  const { equipment } = scene;
  const rules = new Rulebook();
  const snapshot = create(SnapshotSchema, {
    pieces: equipment.map((piece) => ({ bodies: [{}], rope: routeOf(piece) })),
  });
  const taken = create(ReadingsSchema, { pieces: equipment.map(readingsTaken) });
  const readings = [
    ...pieceReadings({ scene, snapshot, readings: taken }, rules),
    ...energyReadings(() => 0, true),
  ];
  return [...setValuesOf(scene, rules), ...readings, ...readings.flatMap(aspectsOf), ...INSTRUMENTS].map(
    ({ source, group, name, unit }) => ({ source, group, name, unit }),
  );
}

/** What a source's value is multiplied by in a column. One without a unit takes the number as it is. */
export const scaleFor = (unit: string, source: Pick<Quantity, "unit">): number | undefined =>
  unit.trim() === "" ? 1 : worthIn(source.unit, unit);

/** Whether a column in this unit can be filled from the source, as one in g can from a mass. */
export const unitFits = (unit: string, source: Pick<Quantity, "unit">): boolean =>
  scaleFor(unit, source) !== undefined;
