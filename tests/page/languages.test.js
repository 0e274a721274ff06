import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { afterEach, test } from "node:test";
import { create, fromJsonString } from "@bufbuild/protobuf";
import { wording, wordingFor } from "../../client/web/base/language";
import {
  askLibraryBy,
  hearTranslations,
  inOwnLanguage,
  libraryArrival,
  nameInOwnLanguage,
  replaceTexts,
} from "../../client/web/base/library_text";
import { hasWords } from "../../client/web/base/search";
import { t } from "../../client/web/base/text";
import { formatMass, formatQuantity, formatSetting, parseQuantity } from "../../client/web/base/units";
import {
  formatEstimate,
  formatMean,
  formatReading,
  formatSignificant,
} from "../../client/web/measure/numbers/format";
import {
  asRead,
  asStored,
  calculator,
  isFormula,
  problemWith,
} from "../../client/web/measure/table/formulas";
import { inPeoplesWords } from "../../client/web/model/refusals";
import { Interpreter } from "../../client/web/net/interpreter";
import { retold, translated } from "../../client/web/net/phrases";
import { translatedCopy } from "../../client/web/plans/translated_copy";
import { PhraseSchema } from "../../client/web/proto/phrase_pb";
import { PlanSchema } from "../../client/web/proto/plan_pb";
import { SceneSchema } from "../../client/web/proto/scene_pb";
import { compiled } from "../../client/web/scripts/messages.js";

const filesIn = (folder) => readdirSync(folder).map((file) => readFileSync(`${folder}/${file}`, "utf8"));
const merged = (folder) => Object.assign({}, ...filesIn(folder).map((json) => JSON.parse(json)));
const phrasesOf = (language) =>
  Object.fromEntries(
    Object.entries(merged(`text/${language}/server`)).map(([code, text]) => [
      `#${code}`,
      compiled(code, text),
    ]),
  );

/** With a stand-in for the server, which has the same catalogues. */
function speak(locale) {
  const [language] = locale.split("-");
  wording.value = wordingFor(locale, phrasesOf(language));
  const library = merged(`text/${language}/library`);
  const ask = ({ texts }) => {
    const found = texts.filter((text) => Object.hasOwn(library, text)).map((text) => [text, library[text]]);
    setImmediate(() => hearTranslations(ask, { language, texts: Object.fromEntries(found) }));
  };
  askLibraryBy(ask);
  return library;
}

/** What `show` gives once all that it asks for has come. */
async function settled(show) {
  show();
  await libraryArrival();
  return show();
}

afterEach(() => (wording.value = wordingFor("en")));

test("numbers are shown with the mark of the language and its region", () => {
  const shown = (locale) => {
    wording.value = wordingFor(locale);
    return [
      formatQuantity(-26.14, "N"),
      formatSetting(1234.5),
      formatMass(1.5),
      formatReading(0.25, "m"),
      formatSignificant(1.5e-12),
      formatEstimate(9.8, 0.04),
      formatEstimate(9.8, 0.0001),
      formatMean(2.006, 0.012),
    ].join(" | ");
  };
  const points = "−26.1 N | 1234.5 | 1.5 kg | 0.250 m | 1.50e-12 | 9.80 ± 0.04 | 9.80 | 2.006 ± 0.012";
  for (const locale of ["en", "es-MX", "zh-TW"]) assert.equal(shown(locale), points, locale);
  for (const locale of ["de-AT", "es"]) assert.equal(shown(locale), points.replaceAll(".", ","), locale);
  assert.match(t("classroom.question.points", { points: 1.5 }), /^1,5 /);
});

test("either mark is read, unless it may stand for thousands in this language", () => {
  for (const [locale, plain, doubtful, meanings] of [
    ["de", "1,500", "1.500", /1500 or 1,5\./],
    ["es-MX", "1.500", "1,500", /1500 or 1\.5\./],
    ["zh", "１．５００", "１，５００", /1500 or 1\.5\./],
  ]) {
    wording.value = wordingFor(locale);
    for (const typed of [plain, "1,5", "1.5", "１．５", "1。5", "１５００ ｇ"])
      assert.deepEqual(parseQuantity(typed, "kg"), { value: 1.5 }, `${locale} ${typed}`);
    assert.match(parseQuantity(doubtful, "kg").problem, meanings);
    assert.deepEqual(parseQuantity("1.500,25", "kg"), { value: 1500.25 });
    assert.deepEqual(parseQuantity(formatSetting(12.345), "kg"), { value: 12.345 });
  }
});

test("a phrase inside another is translated, with its numbers and its pieces' names", async () => {
  speak("zh");
  const blank = (name, kind, value) => ({ name, value: { case: kind, value } });
  const cause = { code: "port_in_use", values: [blank("port", "text", "rope2.hook")] };
  const phrase = (inner) =>
    create(PhraseSchema, {
      code: "at_place",
      values: [blank("place", "text", "x"), blank("cause", "phrase", inner)],
    });
  assert.equal(translated(phrase(cause)), "x：“rope2.hook”已被占用");
  assert.equal(translated(phrase({ code: "of_a_later_release" })), undefined);
  const scene = create(SceneSchema, { equipment: [{ id: "rope2" }] });
  assert.equal(
    await settled(() => inPeoplesWords(translated(phrase(cause)), scene)),
    "x：“绳子2, 挂钩”已被占用",
  );

  speak("es");
  const speeds = [blank("least", "number", 0.01), blank("most", "number", 1)];
  assert.match(
    translated(create(PhraseSchema, { code: "play_speed_out_of_range", values: speeds })),
    /0,01 . 1/,
  );
});

test("a latch's refusal is known again by its English", async (context) => {
  speak("zh");
  Object.defineProperty(globalThis, "navigator", { value: { languages: [] } });
  globalThis.document = { documentElement: {} };
  context.mock.method(globalThis, "fetch", async () => Response.json(phrasesOf("en")));
  const sentence = '"block" is in the way of "load.hook"';
  retold(sentence);
  await new Promise((resolve) => setTimeout(resolve, 100));
  speak("zh");
  assert.equal(retold(sentence), "“block”挡住了“load.hook”");
  assert.equal(retold("Nothing like it"), "Nothing like it");
});

test("the library is shown in this language, and anybody's own text as it is", async () => {
  const library = speak("es");
  const texts = ["The Atwood machine", "My own 1,5 words", "constructor", ""];
  assert.deepEqual(await settled(() => texts.map(inOwnLanguage)), [library[texts[0]], ...texts.slice(1)]);
  assert.equal(await settled(() => nameInOwnLanguage("Load 2")), `${library.Load} 2`);
  const [english, spanish] = Object.entries(library).find(([, text]) => /\d,\d/.test(text));
  assert.equal(await settled(() => inOwnLanguage(english)), spanish);
  speak("es-MX");
  assert.match(inOwnLanguage(english), /\d\.\d/);
  assert.doesNotMatch(inOwnLanguage(english), /\d,\d/);
});

test("messages wait for their words, and keep their order", async () => {
  speak("zh");
  const [asked, delivered] = [[], []];
  const interpreter = new Interpreter(({ texts }) => asked.push(...texts));
  const pass = (message) => interpreter.pass(message, () => delivered.push(message.case));
  pass({ case: "pong", value: {} });
  pass({
    case: "plan",
    value: create(PlanSchema, { steps: [{ hints: ["Look up"], question: { text: "Why?" } }] }),
  });
  pass({ case: "roster", value: {} });
  await new Promise(setImmediate);
  assert.deepEqual([asked, delivered], [["Look up", "Why?"], ["pong"]]);
  pass({ case: "translations", value: { language: "zh", texts: { "Why?": "为什么？" } } });
  await new Promise(setImmediate);
  assert.deepEqual(delivered, ["pong", "plan", "roster"]);
  assert.equal(inOwnLanguage("Why?"), "为什么？");
});

test("a formula is typed with the labels that are seen, and stored with the table's", async () => {
  const library = speak("zh");
  const columns = [{ id: 1, label: "Load", source: "" }];
  const typed = `=１．５＊（【${library.Load}】＋a）`;
  const column = { id: 2, label: "F", source: await settled(() => asStored(typed, columns)) };
  assert.equal(column.source, "=1.5*([Load]+A)");
  assert.equal(problemWith(column, [...columns, column], typed), undefined);
  assert.equal(calculator([...columns, column])(() => 2).get(2), 6);

  const spanish = speak("es");
  assert.equal(await settled(() => asRead(column.source)), `=1,5*([${spanish.Load}]+A)`);
  assert.match(problemWith({ ...column, source: "=1.500*A" }, columns), /1500 or 1,5/);
});

test("a copy of any plan of the library has no English left, and its formulas find their columns", async () => {
  const plans = filesIn("shared/lessons/plans").map((json) => fromJsonString(PlanSchema, json));
  for (const language of ["de", "es", "zh"]) {
    const library = speak(language);
    const own = new Set(Object.values(library));
    for (const copy of await settled(() => plans.map(translatedCopy))) {
      replaceTexts(copy, (text) => {
        assert.ok(own.has(text) || !/[a-z]{2}/i.test(text), `${language}: ${text}`);
        return text;
      });
      const columns = copy.steps.flatMap((step) => step.columns);
      for (const column of columns.filter(isFormula))
        assert.equal(problemWith(column, columns, asRead(column.source)), undefined, column.source);
    }
  }
});

test("a search finds a word inside a Chinese sentence or a German compound", () => {
  assert.ok(hasWords(["阿特伍德机的加速度"], "加速度"));
  assert.ok(hasWords(["Das Fadenpendel"], "pendel"));
  assert.ok(!hasWords(["Spring"], "ring"));
});
