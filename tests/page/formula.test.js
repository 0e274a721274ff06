import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { calculator, isFormula, problemWith, rewritten } from "../../client/web/measure/table/formulas";
import { usualAxes } from "../../client/web/measure/table/plot_axes";

const columnsOf = (...sources) => sources.map((source, id) => ({ id, label: `c${id}`, source }));

/** The result of a formula that follows two typed cells. */
const result = (source, ...cells) => calculator(columnsOf("", "", source))(({ id }) => cells[id]).get(2);

test("a formula follows the rules of arithmetic, however it is spelled", () => {
  for (const [source, expected] of Object.entries({
    "=B-A": 6,
    "= b − a − 1": 5,
    "=B/A/2": 2,
    "=1+A*B": 17,
    "=(1+A)×B": 24,
    "=-A^2": -4,
    "=A^3^2": 512,
    "=A^-1": 0.5,
    "=0,25*B+1e-1": 2.1,
    "=4*π²*A/B²": 1.2337,
    "=sqrt(A*B)+abs(-1)": 5,
    "=sin(15*A)^2": 0.25,
    "=cos(45*A)": 0,
    "=ln(exp([c1]))": 8,
  })) {
    assert.equal(result(source, 2, 8), expected, source);
  }
});

test("a formula without its numbers has no result, and never a zero", () => {
  assert.equal(result("=B-A", undefined, 8), undefined);
  assert.equal(result("=A^0", "a note", 8), undefined);
  assert.equal(result("=B/A", 0, 8), undefined);
  assert.equal(result("=sqrt(A)", -1, 8), undefined);
  assert.equal(result("=C+1", 2, 8), undefined);
  assert.equal(result("=A+", 2, 8), undefined);
});

test("a formula may use a later one, and takes its fresh result", () => {
  const results = calculator(columnsOf("=B*2", "=C+1", ""))(() => 3);
  assert.deepEqual([results.get(0), results.get(1)], [8, 4]);
});

test("a wrong formula is explained", () => {
  for (const [source, expected] of Object.entries({
    "=": /ends too soon/,
    "=2A": /before “A”/,
    "=(A+1": /“\)” is missing/,
    "=A+1)": /“\(” is missing/,
    "=constructor(A)": /“constructor” is no column/,
    "=A*Z": /no column Z/,
    "=[mass]": /no column \[mass\]/,
    "=B": /its own column/,
  })) {
    const columns = columnsOf("", "=C", source);
    assert.match(problemWith(columns[2], columns), expected, source);
  }
});

test("formulas keep their meaning when a column is deleted or renamed", () => {
  const before = columnsOf("", "", "", "=exp(c)-B*1e3", "=[c1]+[c2]");
  const sources = (after) => rewritten(before, after).map(({ source }) => source);
  assert.deepEqual(sources(before.slice(1)), ["=exp(B)-A*1e3"]);
  assert.equal(sources(before.map((each) => (each.id === 1 ? { ...each, label: "x" } : each)))[1], "=B+[c2]");
});

test("a formula is plotted in place of the columns that it uses", () => {
  const axes = (...sources) => {
    const { across, up } = usualAxes({ columns: columnsOf(...sources), rows: [] });
    return [across.source, up.source];
  };
  assert.deepEqual(axes("a.set.mass", "b.set.mass", "a.vy.slope", "=B-A"), ["=B-A", "a.vy.slope"]);
  assert.deepEqual(axes("", ".stopwatch", "=(B/10)^2"), ["", "=(B/10)^2"]);
});

test("a number among the remarks does not take over the plot", () => {
  const rows = ["wobbly", 2, "fine"].map((remark, index) => ({
    cells: [index, 2 * index, remark].map((value, column) => ({ column, value: { value } })),
  }));
  const { across, up } = usualAxes({ columns: columnsOf(".ruler", "coil.force", ""), rows });
  assert.deepEqual([across.source, up.source], [".ruler", "coil.force"]);
});

test("the library's formulas hold whatever else is in the table", () => {
  const folder = "shared/lessons/plans";
  const steps = readdirSync(folder).flatMap((file) => JSON.parse(readFileSync(`${folder}/${file}`)).steps);
  const formulas = steps.flatMap(({ columns = [] }) => {
    const own = columns.map((column, id) => ({ source: "", ...column, id }));
    return own.filter(isFormula).map((column) => ({ column, own }));
  });
  assert.ok(formulas.length > 0);
  for (const { column, own } of formulas) {
    assert.equal(problemWith(column, own), undefined, column.source);
    assert.deepEqual(rewritten(own, [...own].reverse()), [], column.source);
  }
});
