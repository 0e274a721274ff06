import assert from "node:assert/strict";
import { test } from "node:test";
import { candidatesIn } from "../../client/web/classes/names/candidates";
import { likelyLayout } from "../../client/web/classes/names/columns";
import { decode, likelyEncoding, whyNoList } from "../../client/web/classes/names/decoding";
import { rowsIn } from "../../client/web/classes/names/rows";

function read(text, { listed = [], choices, ...layout } = {}) {
  const { rows, problem } = rowsIn(text);
  assert.equal(problem, undefined);
  return candidatesIn(rows, { ...likelyLayout(rows), ...layout }, listed, choices);
}
const added = (text, options) => read(text, options).flatMap(({ name, adds }) => (adds ? name : []));
const doubts = (text, options) => read(text, options).map(({ doubt }) => doubt);
const imported = (bytes) => added(decode(bytes, likelyEncoding(bytes)));

const THREE = ["Zoë Müller", "José Muñoz", "Amy O'Neil"];
const SPELLINGS = {
  "one on each line, with blank ones": "Zoë Müller\n\n  José   Muñoz \r\nAmy\u00a0O'Neil\r\n\r\n",
  "on one line": "Zoë Müller, José Muñoz, Amy O'Neil",
  "accents apart from their letters": THREE.join("\n").normalize("NFD"),
  numbered: "1. Zoë Müller\n2) José Muñoz\n10 Amy O'Neil",
  "with bullets": "• Zoë Müller\n- José Muñoz\n* Amy O'Neil",
  "under a heading": "Student name\nZoë Müller\nJosé Muñoz\nAmy O'Neil",
  "last name first": "Müller, Zoë\nMuñoz, José\nO'Neil, Amy",
  "last name first, in quotes": 'Name,Form\n"Müller, Zoë",9b\n"Muñoz, José",9b\n"O\'Neil, Amy",9b',
  "last name first, between semicolons": "Müller, Zoë;9b\nMuñoz, José;9b\nO'Neil, Amy;9b",
  "pasted cells with no heading": "1\tZoë\tMüller\tf\n2\tJosé\tMuñoz\tm\n3\tAmy\tO'Neil\tf\n",
  "headings that are typed with spaces": "First name, Last name\nZoë, Müller\nJosé, Muñoz\nAmy, O'Neil",
  "German columns": "Nr.;Name;Vorname\n1;Müller;Zoë\n;;\n2;Muñoz;José\n3;O'Neil;Amy",
  "a title above the headings":
    "Students;\nPhysics 9b;\n;\nSurname;Forename\nMüller;Zoë\nMuñoz;José\nO'Neil;Amy",
  "a line that names the separator":
    "\ufeffsep=:\r\nlast_name:first_name\r\nMüller:Zoë\r\nMuñoz:José\r\nO'Neil:Amy",
  "notes with separators and line breaks":
    'Email,Full name,Notes\nz@x.example,Zoë Müller,"a; b\nc"\nj@x.example,José Muñoz,"d; ""e"""\na@x.example,Amy O\'Neil,"f; g"',
  "headings in another language": "No;Ad;Soyad\n1;Zoë;Müller\n2;José;Muñoz\n3;Amy;O'Neil",
  "headings on every page": "First,Last\nZoë,Müller\nJosé,Muñoz\nFirst,Last\nAmy,O'Neil",
};
for (const [how, text] of Object.entries(SPELLINGS))
  test(`the same three names are read: ${how}`, () => assert.deepEqual(added(text), THREE));

test("Spanish and Chinese names keep their own order", () => {
  assert.deepEqual(added("Apellido 1;Apellido 2;Nombre\nMuñoz;García;José Luis"), ["José Luis Muñoz García"]);
  assert.deepEqual(added('Apellidos y nombre\n"Muñoz García, José"'), ["José Muñoz García"]);
  assert.deepEqual(added("学号,姓,名\n1,李,雷\n2,韩,梅梅"), ["李雷", "韩梅梅"]);
  assert.deepEqual(added("1、李\u3000雷\n2韩梅梅"), ["李雷", "韩梅梅"]);
});

test("the teacher's choices count before the guess", () => {
  assert.deepEqual(added("Müller\tZoë\nMuñoz\tJosé", { first: 1, last: 0 }), THREE.slice(0, 2));
  assert.deepEqual(added("Müller, Zoë", { turns: false }), ["Müller, Zoë"]);
  assert.deepEqual(added("Sam King, Jr."), ["Sam King, Jr."]);
  assert.deepEqual(added("Zoë\nAmy", { choices: new Map([[0, false]]) }), ["Amy"]);
});

test("files are read as Excel encodes them", () => {
  const text = "Name;Vorname\r\nMüller;Zoë\r\nMuñoz;José\r\nO'Neil;Amy\r\n";
  for (const bytes of [
    Buffer.from(text),
    Buffer.from(`\ufeff${text}`),
    Buffer.from(text, "latin1"),
    Buffer.from(`\ufeff${text.replaceAll(";", "\t")}`, "utf16le"),
    Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  ]) {
    assert.equal(whyNoList(bytes), "");
    assert.deepEqual(imported(bytes), THREE);
  }
  const gbk = Buffer.from("d0d5c3fb0d0ac0eec0d70d0abaabc3b7c3b70d0acdf5b7bc0d0a", "hex");
  assert.deepEqual(imported(gbk), ["李雷", "韩梅梅", "王芳"]);
  // Its common syllables make it look more like Windows-1252 than its one accent makes it UTF-8.
  const german = ["Andreas Schneider", "Werner Schröder", "Dieter Stein"];
  assert.deepEqual(imported(Buffer.from(german.join("\n"))), german);
});

test("damaged letters are pointed out and left out", () => {
  const damaged = "ZoÃ« MÃ¼ller\nM\ufffdller\n??\nM黮ler\næ\u009dŽé›·";
  assert.deepEqual(doubts(`${damaged}\nÅsa Ångström\nJOÃO Ä. Šimić`), [
    ...Array(5).fill("garbled"),
    undefined,
    undefined,
  ]);
  assert.deepEqual(added(damaged), []);
});

test("twins are numbered, and a list that is imported again adds nobody", () => {
  const text = "Li Wei\nAmy\nli wei";
  const listed = added(text);
  assert.deepEqual(listed, ["Li Wei", "Amy", "li wei 2"]);
  assert.deepEqual(doubts(text, { listed }), ["listed", "listed", "listed"]);
  assert.deepEqual(added(`${text}\nBo`, { listed }), ["Bo"]);
  assert.deepEqual(added("Li Wei", { listed, choices: new Map([[0, true]]) }), ["Li Wei 3"]);
});

test("rows that hold no name are shown, and not added", () => {
  const text = `Name,Form\nAmy,9b\n,9b\nTotal: 28,\n=SUM(A1),\n${"x".repeat(65)},9b`;
  assert.deepEqual(doubts(text), [undefined, "missing", "odd", "odd", "long"]);
  assert.deepEqual(added(text, { choices: new Map([[5, true]]) }), ["Amy"]);
  assert.deepEqual(read("No,Last name,First name"), []);
  assert.deepEqual(added("Student 01\nStudent 02"), ["Student 01", "Student 02"]);
});

test("what cannot be read gets its cause", () => {
  assert.match(rowsIn('Amy\n\n"Zoë\nBo').problem, /quotation mark in row 3/);
  for (const start of ["PK\x03\x04\x14\x00", "\xd0\xcf\x11\xe0\xa1", "<html xmlns:o>"])
    assert.match(whyNoList(Buffer.from(start, "latin1")), /workbook.*CSV UTF-8/);
  for (const start of ["%PDF-1.7", "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\0"])
    assert.match(whyNoList(Buffer.from(start, "latin1")), /not a plain list/);
  assert.match(whyNoList(Buffer.from("\ufeff\r\n")), /empty/);
  assert.match(whyNoList(new Uint8Array()), /empty/);
});
