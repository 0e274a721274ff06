// What a student does with several questions, written answers and homework.

const HANGING = {
  equipment: [{ id: "stone", at: { y: 0.05 }, weight: { mass: 2, size: 0.1 } }],
};

/** Its first step asks for a number, a choice and a written answer, and its second for another number. */
export const QUIZ = {
  version: 1,
  title: "Weight and mass",
  steps: [
    {
      title: "The stone",
      task: "The stone has a mass of 2 kg.",
      setting: "GROUPS",
      scene: HANGING,
      question: {
        text: "What does it weigh?",
        unit: "N",
        solution: { number: 19.6, tolerance: 0.1, explanation: "W = m g." },
      },
      moreQuestions: [
        { text: "On the Moon, its mass is", choices: ["Less", "The same"], solution: { choice: 1 } },
        { text: "Why?", written: true, points: 3, solution: { explanation: "Mass does not depend on g." } },
      ],
    },
    {
      title: "Two stones",
      setting: "GROUPS",
      question: { text: "What do two weigh?", unit: "N", solution: { number: 39.2, tolerance: 0.2 } },
    },
  ],
};

/** A question of the step that is shown, from 1. Without a number, its only one. */
export const question = ({ page }, number) =>
  page.getByRole("region", { name: number ? `Question ${number}` : "Question", exact: true });

export const answerField = (student, number) => question(student, number).getByLabel("Your answer");

export async function giveNumber(student, number, text) {
  await answerField(student, number).fill(text);
  await answerField(student, number).press("Enter");
}

export const press = (student, number, name) =>
  question(student, number).getByRole("button", { name, exact: true }).click();

export const isSaved = (student, number) =>
  question(student, number).getByText("Saved", { exact: true }).waitFor();

/** Waits until the server has it. */
export async function write(student, number, text) {
  await answerField(student, number).fill(text);
  await answerField(student, number).blur();
  await isSaved(student, number);
}

export async function handIn(student) {
  await student.click("Review and hand in");
  await student.click("Hand in");
  await student.page
    .getByRole("dialog")
    .getByText(/^Handed in /)
    .waitFor();
}
