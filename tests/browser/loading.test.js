import assert from "node:assert/strict";
import { lesson } from "./classroom.js";
import { LESSONS, studentsDownloads } from "./downloads.js";
import { TEACHER_KEY } from "./server.js";

for (const [kind, { own = "Join the lesson" }] of Object.entries(LESSONS))
  lesson(`${kind}: a student fetches under 250 kB, and nothing of the teacher's`, async (room, context) => {
    const { files, kilobytes } = await studentsDownloads(room, kind);
    context.diagnostic(files.map(({ path, bytes }) => `${path} ${bytes}`).join(", "));
    assert.ok(kilobytes > 100 && kilobytes < 250, `${kilobytes} kB`);
    const has = (words) => files.some(({ text }) => text.includes(words));
    assert.ok(has(own));
    assert.deepEqual(["Write a lesson", "Form groups", "Save as a copy", ".past,.lessons"].filter(has), []);
  });

lesson("the desk says that it has not arrived, and comes by itself when the Wi-Fi is back", async (room) => {
  const teacher = await room.person();
  const { page } = teacher;
  const lose = (route) => route.abort("connectionreset");
  await page.route("**/teachers_app-*.js", (route) => page.route("**/*", lose).then(() => lose(route)));
  await page.goto(`${room.url}/#key=${TEACHER_KEY}`);
  await teacher.reads("Part of the page has not arrived");
  await teacher.checkAccessibility();
  await Promise.all([page.waitForEvent("requestfailed"), teacher.click("Try again")]);
  await teacher.reads("This page keeps trying");
  await page.unrouteAll();
  await page.locator(".scene").first().waitFor();
  room.faults = room.faults.filter(
    (fault) => !/ERR_CONNECTION_RESET|dynamically imported|fetch .assets.teachers/.test(fault),
  );
});
