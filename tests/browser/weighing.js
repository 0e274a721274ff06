// A short plan of the teacher's own.

const sceneOf = (id) => ({ equipment: [{ id, at: { y: 0.05 }, weight: { mass: 1, size: 0.1 } }] });
export const PLAN = {
  version: 1,
  title: "Weighing",
  steps: [
    {
      title: "Gues",
      setting: "GROUPS",
      scene: sceneOf("stone"),
      question: { text: "How hevy?", unit: "kg" },
    },
    { title: "Watch", scene: sceneOf("brick") },
  ],
};

export const importPlan = (teacher, plan) =>
  teacher.chooseFile("Import a plan", "plan.json", Buffer.from(JSON.stringify(plan)));

export async function begin(room) {
  const teacher = await room.atDesk();
  await importPlan(teacher, PLAN);
  await teacher.click("Start the lesson");
  return room.seat(teacher);
}

export const field = (person, label) => person.page.getByLabel(label, { exact: true });
