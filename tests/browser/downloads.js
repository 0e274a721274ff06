/** How a teacher opens each kind of lesson, and some words of the code that only its students fetch. */
export const LESSONS = {
  lab: { open: (room) => room.teacherWithPlan("The Atwood machine") },
  building: { open: (room) => room.teacher("Atwood machine"), own: "Select several" },
  puzzle: { open: (room) => room.teacherWithPlan("All the rope puzzles"), own: "Next puzzle" },
};

async function tryEverything(teacher, student) {
  await teacher.page.locator(".transport").getByRole("button", { name: "Play", exact: true }).click();
  await teacher.watches(0.5);
  await teacher.click("Pause");
  const tabs = student.page.getByRole("navigation", { name: "Panels" }).getByRole("button");
  for (const title of await tabs.allInnerTexts()) await student.openPanel(title);
  await student.page.locator(".watch-again button").click();
  await student.button("Back to live").waitFor();
}

/** All that a student's browser fetches, as it is sent, from the join form through every panel and a replay. */
export async function studentsDownloads(room, kind) {
  const teacher = await LESSONS[kind].open(room);
  const student = await room.person();
  const responses = [];
  student.page.on("response", (response) => responses.push(response));
  await student.page.goto(`${room.url}/j/${room.code}`);
  await student.page.getByLabel("Nickname").fill("Ana");
  await student.click("Join");
  await student.seated();
  // A player has no panels.
  await (kind === "puzzle" ? student.reads("turning as marked") : tryEverything(teacher, student));

  const files = await Promise.all(
    responses.map(async (response) => ({
      path: new URL(response.url()).pathname,
      bytes: (await response.request().sizes()).responseBodySize,
      text: await response.text(),
    })),
  );
  await Promise.all([teacher, student].map(({ page }) => page.close()));
  return { files, kilobytes: files.reduce((sum, { bytes }) => sum + bytes, 0) / 1000 };
}
