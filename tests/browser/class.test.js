// Running a class, beyond what the Atwood lesson needs.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { arrives, benchCard, confirm, formGroups, openWindow, pick, unfold } from "./teaching.js";

async function tryJoining(room, code, nickname) {
  const person = await room.person();
  await person.page.goto(`${room.url}/j/${code}`);
  await person.page.getByLabel("Nickname").fill(nickname);
  await person.click("Join");
  return person;
}

lesson("a lock and a new code keep strangers out, while those with a seat come back", async (room) => {
  const teacher = await room.teacher("Atwood machine");
  const [ana, ben] = [await room.student("Ana"), await room.student("Ben")];
  const { seat } = await ana.sees();
  await unfold(teacher, "Class", "Projector and preview");
  const projector = await openWindow(teacher, "Open the projector");
  await teacher.page.getByLabel("It shows").selectOption({ label: "The code" });
  await projector.page.getByRole("img", { name: new RegExp(`QR code for .*${room.code}$`) }).waitFor();
  await projector.reads("2 students here");
  await teacher.page.getByLabel("It shows").selectOption({ label: "Bench and task" });

  await pick(teacher, "Ben");
  await confirm(teacher, "Remove");
  await ben.reads("The teacher has removed you from this lesson.");
  await inspect(ben, "student-removed", true);

  // Ana is off the network while the code changes, and changes again.
  await ana.page.goto("about:blank");
  await unfold(teacher, "Class", "Lock or end");
  const chip = teacher.page.locator(".code-chip .code");
  let code = room.code;
  for (let times = 0; times < 2; times++) {
    await confirm(teacher, "Change the code");
    await chip.filter({ hasNotText: code }).waitFor();
    code = await chip.textContent();
  }
  await projector.reads(code);
  assert.equal(projector.page.url(), `${room.url}/j/${code}#projector`);
  await ana.page.goBack();
  await ana.page.waitForURL(`${room.url}/j/${code}`);
  await ana.seated();
  await (await tryJoining(room, room.code, "Stranger")).reads(/no lesson|has changed/i);

  await teacher.page.getByRole("switch", { name: "Let nobody new join" }).click();
  await teacher.reads("Locked: nobody new can join.");
  await (await tryJoining(room, code, "Late")).reads("This lesson is locked.");
  for (const person of [ana, projector, teacher]) {
    await person.page.reload();
    await person.seated();
  }
  assert.equal((await ana.sees()).seat, seat);
  await teacher.reads("1 student");
});

lesson("control goes to a volunteer and back, and a preview sees what students do", async (room) => {
  const teacher = await room.teacherWithPlan("Block and tackle");
  const [ana, ben] = [await room.student("Ana"), await room.student("Ben")];
  const onRope = { x: 0.1, y: 0.8 };
  const holders = ({ hands }) => hands.filter(({ piece }) => piece).map(({ nickname }) => nickname);

  await teacher.openPanel("Class");
  await teacher.click("Give control to Ana");
  await ana.reads("You have been given control");
  // Its free end must not have slid off the pulley while the class was joining.
  await teacher.until(({ time, parts }) => time > 5 && parts.rope.cord.some(({ y }) => y > 1.3));
  await ben.press(onRope);
  await ana.press(onRope);
  assert.deepEqual(holders(await teacher.until((seen) => holders(seen).length > 0)), ["Ana"]);
  await teacher.click("Take control from Ana");
  await teacher.until((seen) => holders(seen).length === 0);
  await ana.reads("You are watching the teacher’s bench.");

  await teacher.click("Pause");
  await pick(teacher, "Ben");
  await inspect(teacher, "teacher-roster", true);

  await unfold(teacher, "Class", "Projector and preview");
  const preview = await openWindow(teacher, "Preview as a student");
  await preview.type("Your answer", "117.6");
  await preview.reads("Your answer: 117.6 N.");
  assert.equal(await preview.page.getByText("For you").count(), 0);
  await teacher.reads("0 of 2 answered");
});

lesson("students are moved, sent a scene, reset, gathered and sent back", async (room) => {
  const teacher = await room.teacher("Atwood machine", { viewport: SIZES.phone });
  const [ana, ben] = [await room.student("Ana"), await room.student("Ben")];
  await formGroups(teacher, "A bench each");
  await Promise.all([arrives(ana, 1), arrives(ben, 2)]);
  await arrives(await room.student("Late"), 3);

  await ana.openPanel("Part");
  await ana.page.getByLabel("Selected", { exact: true }).selectOption("heavy");
  await ana.type("Mass", "7");
  await teacher.click("All groups");
  await benchCard(teacher, "Group 3").getByText("Late").waitFor();
  await inspect(teacher, "phone-overview", true);
  await benchCard(teacher, "Group 1").getByRole("button").click();
  await arrives(teacher, 1);
  await teacher.click("Bring everybody here");
  await ben.reads("You are watching group 1’s bench.");
  await ben.until(({ parts }) => parts.heavy.spec.mass === 7);
  await teacher.click("Send them back");
  await arrives(ben, 2);
  assert.equal((await ben.sees()).parts.heavy.spec.mass, 4);

  await teacher.click("All groups");
  await confirm(teacher, "Send group 1’s scene to all");
  await ben.until(({ parts }) => parts.heavy.spec.mass === 7);
  const picture = () =>
    benchCard(teacher, "Group 2")
      .locator("canvas")
      .evaluate((canvas) => canvas.toDataURL());
  await ben.click("Play");
  await ben.watches(0.2);
  const playing = await picture();
  await confirm(teacher, "Reset all benches");
  await ben.until(({ time, playing }) => time === 0 && !playing);
  await teacher.page.waitForFunction(
    (before) => document.querySelector('[aria-label="Group 2"] canvas').toDataURL() !== before,
    playing,
  );

  await pick(teacher, "Ana");
  await teacher.page.getByLabel("Move to").selectOption({ label: "Group 2" });
  await arrives(ana, 2);
  assert.equal((await ana.sees()).selected, undefined);
  await ben.page.getByRole("list", { name: "At this bench" }).getByText("Ana").waitFor();
});

lesson("groups go through the puzzles at their own pace, and the overview follows", async (room) => {
  const teacher = await room.teacherWithPlan("All the rope puzzles", { viewport: SIZES.tablet });
  await formGroups(teacher, "A bench each");
  const [ana, ben] = [await room.student("Ana"), await room.student("Ben")];
  const goTo = async (level) => {
    await ana.page.getByRole("button", { name: /^Map of puzzles/ }).click();
    await ana.page.getByRole("button", { name: new RegExp(`^${level} `) }).click();
  };
  await goTo(2);
  await ana.reads(/ 2\/\d+$/);
  await ana.until(({ parts }) => Object.keys(parts).length > 2);
  await ben.reads(/ 1\/\d+$/);
  await teacher.click("All groups");
  await benchCard(teacher, "Group 1").getByText("Step 2 of").waitFor();
  await benchCard(teacher, "Group 2").getByText("Step 1 of").waitFor();
  await inspect(teacher, "teacher-puzzles", false);
  await inspect(ana, "student-puzzle", true);
  await goTo(1);
  await benchCard(teacher, "Group 1").getByText("Step 1 of").waitFor();
});
