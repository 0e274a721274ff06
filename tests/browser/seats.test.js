// Losing a seat and getting it back, and clearing away those of a student who joins again and again.
import assert from "node:assert/strict";
import { SIZES, lesson } from "./classroom.js";
import { inspect } from "./looks.js";
import { Person } from "./person.js";
import { confirm, pick, unfold } from "./teaching.js";

const roster = (teacher) => teacher.page.getByRole("list", { name: "People" }).locator("bdi");

async function join(person, nickname) {
  await person.page.getByLabel("Nickname").fill(nickname);
  await person.button("Join").dblclick();
}

async function newTab(person, url) {
  const tab = new Person(await person.page.context().newPage());
  await person.page.close();
  await tab.page.goto(url);
  return tab;
}

async function seatOf(person) {
  await person.seated();
  return (await person.sees()).seat;
}

async function handOver(person) {
  await unfold(person, "Class", "your seat and personal code");
  await person.click("Let somebody else join here");
  await person.page.getByLabel("Nickname").waitFor();
}

lesson("a browser offers each of its seats, whatever has become of the code", async (room) => {
  const teacher = await room.teacher("Empty bench");
  let tab = await room.student("Ana", { viewport: SIZES.phone });
  const ana = await seatOf(tab);
  await handOver(tab);
  await tab.page.getByLabel("Code").fill(room.code);
  await join(tab, "Ben");
  const ben = await seatOf(tab);

  tab = await newTab(tab, room.url);
  await unfold(teacher, "Class", "Lock or end");
  await confirm(teacher, "Change the code");
  const code = await teacher.page.locator(".code-chip .code").filter({ hasNotText: room.code }).textContent();
  await inspect(tab, "join-offers", true);
  await tab.page.getByLabel("Code").fill(code);
  await join(tab, "ana");
  await tab.button("I am somebody else").waitFor();
  await inspect(tab, "join-namesake", false);
  await tab.click("Carry on as Ana");
  assert.equal(await seatOf(tab), ana);

  tab = await newTab(tab, room.url);
  await tab.click("Forget Ana");
  await tab.page.reload();
  await tab.button("Carry on as Ben").waitFor();
  assert.equal(await tab.button("Carry on as Ana").count(), 0);
  await tab.click("Carry on as Ben");
  assert.equal(await seatOf(tab), ben);
  assert.deepEqual(await roster(teacher).allTextContents(), ["Ana", "Ben"]);
});

lesson("on another device, a seat comes back by its personal code or the teacher's tap", async (room) => {
  const teacher = await room.teacher("Empty bench");
  const first = await room.student("Ana");
  const seat = await seatOf(first);
  await first.openPanel("Class");
  assert.equal(await first.page.locator(".own-seat .code").isVisible(), false);
  await unfold(first, "Class", "your seat and personal code");
  const personal = await first.page.locator(".own-seat .code").innerText();
  await inspect(first, "own-seat", true);
  await first.page.close();
  await pick(teacher, "Ana");
  await teacher.reads(personal);
  await teacher.openPanel("Bench");

  let second = await room.student("Ana", { viewport: SIZES.phone });
  assert.notEqual(await seatOf(second), seat);
  await second.reads("You are “Ana 2”");
  await inspect(second, "namesake-phone", true);
  await second.click("Yes, ask for my seat");
  await teacher.reads("Ana 2 says that they are Ana");
  await inspect(teacher, "seat-request", true);
  await teacher.click("Give the seat back");
  await second.until((seen) => seen.seat === seat);
  await second.reads("You are “Ana”");
  second = await newTab(second, room.url);
  await second.button("Carry on as Ana").waitFor();
  assert.equal(await second.button("Carry on as Ana 2").count(), 0);

  // Under another nickname she is asked nothing, but the teacher can still do it.
  await second.page.getByLabel("Code").fill(room.code);
  await join(second, "Annie");
  await pick(teacher, "Annie");
  await teacher.page.getByLabel("Was here as").selectOption("Ana");
  await inspect(teacher, "roster-student", false);
  await teacher.click("Give back Ana’s seat");
  await second.until((seen) => seen.seat === seat);

  const third = await room.person();
  await third.page.goto(`${room.url}/j/${room.code}`);
  await third.click("I have a personal code");
  await third.enter("Personal code", "QQQQQQ");
  await third.reads("No seat has that personal code");
  await third.enter("Personal code", personal.toLowerCase());
  assert.equal(await seatOf(third), seat);
  assert.deepEqual(await roster(teacher).allTextContents(), ["Ana"]);
});

lesson("the teacher sees one device take seats and make saves, and clears them", async (room) => {
  const teacher = await room.teacher("Empty bench");
  await teacher.openPanel("Bench");
  const joker = await room.student("Joe");
  for (const nickname of ["a", "b", "c", "d"]) {
    await handOver(joker);
    await joker.page.getByLabel("Code").fill(room.code);
    await join(joker, nickname);
    await joker.seated();
  }
  await joker.page.evaluate(async () => {
    const { lesson: own } = document.getElementById("board").bench;
    for (const name of ["x", "y", "z"]) await own.command({ case: "saveAs", value: { name } });
  });
  await teacher.reads("5 seats were taken from Joe’s device.");
  await inspect(teacher, "crowd", false);
  await teacher.click("Clear them…");
  await inspect(teacher, "crowd-clearing", true);
  await teacher.click("Remove 4 seats");
  await joker.reads("The teacher has removed you");
  await teacher.openPanel("Class");
  await teacher.reads("Locked: nobody new can join.");
  assert.deepEqual(await roster(teacher).allTextContents(), ["Joe"]);

  await teacher.openPanel("Replay");
  await teacher.page.getByLabel("Name of the save").fill("Mine");
  await teacher.click("Save");
  await teacher.click("Rename or delete Mine");
  await teacher.enter("New name", "Kept");
  await teacher.button("Carry on from Kept").waitFor();
  await teacher.reads("Removed students: 3 saves");
  await inspect(teacher, "saves", true);
  await confirm(teacher, "Delete all");
  await teacher.button("Carry on from x").waitFor({ state: "detached" });
  assert.deepEqual(await teacher.page.locator(".moments bdi").allTextContents(), ["Kept"]);
  await confirm(teacher, "Delete the save");
  await teacher.reads("None yet.");
});
