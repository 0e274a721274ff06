import assert from "node:assert/strict";
import { filesOf, readCatalogue, readPhrases } from "../../client/web/scripts/catalogue.js";
import { lesson } from "./classroom.js";

const ATWOOD = "The Atwood machine";
const libraryOf = (language) =>
  Object.assign({}, ...filesOf(language, "library").map(([, json]) => JSON.parse(json)));
const choose = (person, language) => person.page.locator(".language select").selectOption(language);

lesson(
  "each person reads one lesson in their own language, and can change it at any time",
  async (room, context) => {
    const [spanish, chinese] = ["es", "zh"].map((language) => readCatalogue(language));
    const teacher = await room.teacherWithPlan(ATWOOD);
    const student = await room.person({ locale: "zh-TW" });
    const { page } = student;
    const responses = [];
    page.on("response", (response) => responses.push(response));
    await page.goto(`${room.url}/j/${room.code}`);
    await page.getByLabel(chinese["app.join.nickname"]).fill("Ana");
    await student.click(chinese["app.join.join"]);
    await page.getByRole("heading", { name: libraryOf("zh")[ATWOOD] }).waitFor();
    await student.reads(readPhrases("zh").only_watching_bench);
    assert.equal(await page.getAttribute("html", "lang"), "zh");

    const bytes = await Promise.all(
      responses.map(async (each) => (await each.request().sizes()).responseBodySize),
    );
    const kilobytes = bytes.reduce((sum, each) => sum + each) / 1000;
    context.diagnostic(`${kilobytes} kB in Chinese`);
    assert.ok(kilobytes < 270, `${kilobytes} kB`);
    const catalogues = responses.filter((each) => each.url().endsWith(".json"));
    assert.equal(catalogues.length, 1);
    assert.ok(!(await catalogues[0].text()).includes(chinese["desk.screen.signOutQuestion"]));

    await page.route("**/es-page-*", (route) => route.abort("connectionreset"));
    await choose(student, "es");
    await page.locator(".lost-language").getByText("Español").waitFor();
    await page.unrouteAll();
    await student.click(chinese["language.tryAgain"]);
    await page.getByRole("heading", { name: libraryOf("es")[ATWOOD] }).waitFor();
    await student.reads(readPhrases("es").only_watching_bench);
    await student.button(spanish["classroom.panel.task"]).waitFor();
    await page.reload();
    await page.locator(".clock").getByText("0,00 s").waitFor();
    room.faults = room.faults.filter((fault) => !fault.includes("ERR_CONNECTION_RESET"));

    assert.deepEqual(
      await teacher.page.evaluate(() =>
        performance.getEntriesByType("resource").filter(({ name }) => name.endsWith(".json")),
      ),
      [],
    );
    await choose(teacher, "zh");
    await teacher.button(chinese["classroom.panel.lesson"]).waitFor();
    await teacher.checkAccessibility();

    await page.goto(`${room.url}/j/ZZZZZZ`);
    await page.getByLabel(spanish["app.join.nickname"]).fill("Ana");
    await student.click(spanish["app.join.join"]);
    await student.reads(readPhrases("es").code_wrong);
    await choose(student, "zh");
    await student.reads(readPhrases("zh").code_wrong);
    assert.equal(await page.getByLabel(chinese["app.join.nickname"]).inputValue(), "Ana");
  },
);
