import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { signal } from "@preact/signals";
import { Stopwatch } from "../../client/web/measure/instruments/stopwatch";
import { axesOf } from "../../client/web/measure/table/axes";
import { freeLabel, parseCell, resultsIn, rowsOf } from "../../client/web/measure/table/cells";
import {
  changeOf,
  changingColumn,
  putColumn,
  putResults,
  putRow,
  withUnits,
} from "../../client/web/measure/table/changes";
import { inverseOf, isInTheWay, withConversions } from "../../client/web/measure/table/inverses";
import { pointsOf } from "../../client/web/measure/table/plot_axes";
import { withWaiting } from "../../client/web/measure/table/waiting";
import { DataTableSchema } from "../../client/web/proto/data_table_pb";

const HIDDEN = Symbol();

/** Columns and rows are numbered from 1. */
const tableOf = (columns, ...rows) =>
  create(DataTableSchema, {
    columns: columns.map((column, index) => ({ id: index + 1, ...column })),
    rows: rows.map((values, row) => ({
      id: row + 1,
      cells: values.map((value, index) => ({
        column: index + 1,
        ...(value === HIDDEN ? { hidden: true } : { value: { case: "number", value } }),
      })),
    })),
  });

const COLUMNS = [
  { label: "Load", unit: "kg" },
  { label: "Weight", unit: "N", source: "=10*[Load]" },
  { label: "Time", unit: "s" },
  { label: "Twice", unit: "s", source: "=2*C" },
];

const inBrief = (changes) =>
  changes.map(({ value }) => (value.cells ? value.cells[0].value.value : `${value.unit} ${value.source}`));

test("in a new unit, a column's numbers and the formulas that use them mean the same", () => {
  const table = tableOf(COLUMNS, [0.25, 2.5, 1, 2], [0.07, 0.7, 1, 2]);
  const inUnit = (index, unit) =>
    changingColumn(table, { ...table.columns[index], unit }, COLUMNS[index].unit);
  assert.deepEqual(inBrief(inUnit(0, "g")), ["g ", "N =10*([Load]/1000)", 250, 70]);
  assert.deepEqual(inBrief(inUnit(3, "ms")), ["ms =(2*C)*1000"]);
  assert.match(inUnit(0, "N"), /in kg, which cannot be converted to N/);
  assert.deepEqual(inBrief(inUnit(0, "")), [" "]);
});

test("undoing leaves no number in the wrong unit, and nobody's later cell typed over", () => {
  const [kilograms, grams] = [tableOf([{ unit: "kg" }], [0.25]), tableOf([{ unit: "g" }], [250], [70])];
  const restore = {
    change: changeOf({ case: "restore", value: 9 }),
    undoes: changeOf({ case: "deleteRow", value: 1 }),
  };
  assert.deepEqual(inBrief([withConversions([restore], kilograms, grams)[1].change]), [250]);
  const cell = { change: putRow(1, [[1, 0.25]]), undoes: putRow(1, [[1, 250]]) };
  const moves = withConversions([cell, { change: putColumn(kilograms.columns[0]) }], kilograms, grams);
  assert.deepEqual(inBrief(moves.map(({ change }) => change)), [0.25, "kg ", 0.07]);
  assert.deepEqual(
    [grams, tableOf([{}], [3])].map((table) => isInTheWay(cell, table)),
    [false, true],
  );
});

test("a cell refuses a number that would be misread", () => {
  assert.match(parseCell("1,500 g", "kg").problem, /1500 g or 1\.5 g/);
  assert.match(parseCell("1,000", "").problem, /1000 or 1/);
  assert.match(parseCell("3 cm", "kg").problem, /no unit for this/);
  assert.deepEqual(parseCell("3 cm", ""), { cell: "3 cm" });
});

test("a withheld value is a question mark, is not plotted, and its results are left alone", () => {
  const table = tableOf(COLUMNS, [HIDDEN, 2.5, 1, 0], [1, 10, 2, 4]);
  const [load, , time] = table.columns.map((column) => ({ column, power: "1" }));
  assert.deepEqual(rowsOf(table)[1], ["?", 2.5, 1, 0]);
  assert.deepEqual(pointsOf(table.rows, load, time), { xs: [1], ys: [2] });
  assert.deepEqual([...resultsIn(table.columns)(table.rows[0])], [[4, 2]]);
  assert.match(changingColumn(table, { ...load.column, unit: "g" }, "kg"), /Only the teacher/);
});

test("the plot is of the step's columns, whatever they are called now", () => {
  const step = {
    id: 1,
    columns: [
      { id: 8, label: "Time" },
      { id: 9, label: "Load" },
    ],
  };
  const lesson = { plan: signal({ steps: [step] }), step: signal(step) };
  const table = tableOf(
    [{ label: "Time" }, { label: "m", planned: 9 }, { label: "t", planned: 8 }],
    [1, 2, 3],
  );
  const { across, up } = axesOf(lesson, table, { up: { id: 77, power: "2" } });
  assert.deepEqual([across.column.label, up.column.label, up.power], ["t", "m", "1"]);
});

test("a column that the page names gets a name of its own", () => {
  const long = "x".repeat(100);
  const columns = ["mass", "mass 2", long].map((label) => ({ label }));
  assert.deepEqual([freeLabel("mass", columns), freeLabel(long, columns)], ["mass 3", `${long.slice(2)} 2`]);
});

test("the stopwatch keeps its time through a reset, and each run starts at zero", () => {
  let listener;
  const source = {
    frame: signal(),
    run: signal(0),
    player: { time: () => source.frame.value.time },
    onFrame: (given) => (listener = given),
  };
  const watch = new Stopwatch(source, signal());
  const at = (run, time) => {
    source.run.value = run;
    listener((source.frame.value = { bench: 0, run, time }));
    return watch.seconds();
  };
  at(0, 0);
  watch.start();
  assert.deepEqual([at(0, 2), at(1, 0)], [2, 2]);
  watch.start();
  assert.deepEqual([at(1, 0), at(1, 3), at(2, 0), at(2, 0.1)], [0, 3, 3, 0]);
});

test("a result that rests on a hidden value is sent as hidden, whatever its formula has become", () => {
  const { columns, rows } = tableOf(COLUMNS, [2, 0, 3, 0]);
  rows[0].cells[0].hidden = true;
  const { cells } = putResults(columns, rows[0], resultsIn(columns)(rows[0])).value;
  assert.deepEqual(
    cells.map(({ value, hidden }) => [value.value, hidden]),
    [
      [20, true],
      [6, false],
    ],
  );
});

test("undoing the emptying of a hidden cell puts it back hidden", () => {
  const before = tableOf(COLUMNS, [2, 20, 3, 6]);
  before.rows[0].cells[0].hidden = true;
  const [cell] = inverseOf({ change: putRow(1, [[1, undefined]]) }, before, 1).value.cells;
  assert.deepEqual([cell.value.value, cell.hidden], [2, true]);
});

test("each number is sent with the unit that its column has by then", () => {
  const { columns } = tableOf(COLUMNS);
  const sent = withUnits(
    [putRow(1, [[1, 2]]), putColumn({ id: 1, unit: "g" }), putRow(1, [[1, 2000]])],
    columns,
  );
  assert.deepEqual(
    [sent[0], sent[2]].map(({ value }) => value.cells[0].unit),
    ["kg", "g"],
  );
});

test("a row that waits is shown even if an older one has the same numbers", () => {
  const action = { case: "changeTable", value: { change: putRow(0, [[1, 2]]) } };
  const waiting = [{ command: { number: 1n, action }, tableId: 2 ** 31 }];
  assert.equal(withWaiting(tableOf(COLUMNS, [2]), waiting, () => 1).rows.length, 2);
  assert.equal(withWaiting(tableOf(COLUMNS, [2], [2]), waiting, () => 1).rows.length, 2);
});

test("grouped thousands are numbers, and what only looks like one is not kept as words", () => {
  const meant = {
    "1 000": 1000,
    "1,000.5": 1000.5,
    "1.000,5": 1000.5,
    "-1,000,000": -1e6,
    "1’500 g": 1.5,
    "1.500": 1.5,
  };
  for (const [typed, cell] of Object.entries(meant))
    assert.deepEqual(parseCell(typed, "kg"), { cell }, typed);
  for (const typed of ["½", "1½ kg", "1,00,0", "1 00"])
    assert.match(parseCell(typed, "kg").problem, /Type a number/, typed);
  assert.deepEqual(parseCell("2nd try", "kg"), { cell: "2nd try" });
});
