import assert from "node:assert/strict";
import { test } from "node:test";
import { formatMass, formatQuantity, parseQuantity } from "../../client/web/base/units";
import { cleanCode } from "../../client/web/model/lesson_code";

test("a mass means the same however it is typed", () => {
  for (const text of ["0.25", "0,25", ",25", "250 g", "250g", " 0,25 KG ", "2.5e-1", "+0.25", "250\u00a0g"]) {
    assert.deepEqual(parseQuantity(text, "kg"), { value: 0.25 }, text);
  }
});

test("other units are converted to the field's", () => {
  const cases = [
    ["12 cm", "m", 0.12],
    ["−9,8 m/s^2", "m/s²", -9.8],
    ["36 km/h", "m/s", 10],
    ["2 Nm", "N·m", 2],
    ["0.5 N/cm", "N/m", 50],
    ["30°", "°", 30],
  ];
  for (const [text, unit, value] of cases) assert.deepEqual(parseQuantity(text, unit), { value }, text);
});

test("what is no number, or has the wrong unit, is refused with a way out", () => {
  for (const text of ["", "heavy", "1,2,3", "1.00,5", "1 00", "1e999", "NaN"]) {
    assert.match(parseQuantity(text, "kg").problem, /Type a number/, text);
  }
  assert.match(parseQuantity("3 m", "kg").problem, /“m”.*kg, g/);
  assert.match(parseQuantity("3 m", "").problem, /without a unit/);
});

test("measured values keep three digits, and rounding noise reads as zero", () => {
  const shown = [26.133, 5.8, 0.88, 9.9996, 1234.5, -3.2667, -1e-9].map((value) =>
    formatQuantity(value, "N"),
  );
  assert.deepEqual(shown, ["26.1 N", "5.80 N", "0.880 N", "10.0 N", "1235 N", "−3.27 N", "0.00 N"]);
  assert.deepEqual([0.05, 0.1 + 0.2, 2].map(formatMass), ["50 g", "300 g", "2 kg"]);
  assert.deepEqual([0.95 / 3, 12345].map(formatMass), ["316.7 g", "12345 kg"]);
});

test("a code may be typed in lower case, with spaces and dashes, or in wide letters", () => {
  for (const typed of ["k7mp3x", " K7M P3X ", "k7m-p3x", "K7M–P3X", "Ｋ７ＭＰ３Ｘ"]) {
    assert.equal(cleanCode(typed), "K7MP3X");
  }
});
