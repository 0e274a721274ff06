import assert from "node:assert/strict";
import { test } from "node:test";
import { create } from "@bufbuild/protobuf";
import { answerRows, answerSheets } from "../../client/web/classroom/teacher/answer_sheets";
import { copyOf, planDraft, planOf } from "../../client/web/plans/plan_draft";
import { revisedQuestions } from "../../client/web/plans/revised_questions";
import { PlanSchema, ResponsesSchema } from "../../client/web/proto/plan_pb";

const planAsking = (...questions) =>
  create(PlanSchema, { steps: questions.map((question) => ({ question })) });
const NUMBER = { id: 1, text: "How heavy?", unit: "kg" };
const CHOICE = { id: 2, text: "Which way?", choices: ["Up", "Down", "Neither"] };
const WRITTEN = { id: 3, text: "Why?", written: true, points: 2.5, solution: { explanation: "Friction." } };
const SEVERAL = create(PlanSchema, { steps: [{ question: NUMBER, moreQuestions: [CHOICE, WRITTEN] }] });

/** What the editor has to say when `was`, which has an answer, becomes `is`. */
function fate(was, is, responses = { responses: [{ question: was.id }] }) {
  const revised = revisedQuestions(planAsking(was), planAsking({}, is), create(ResponsesSchema, responses));
  return revised.map(({ cause }) => cause ?? "ask").join();
}

test("the teacher is asked about an answered question only when its words have changed", () => {
  assert.equal(fate(NUMBER, { ...NUMBER, solution: { number: 2 } }), "");
  assert.equal(fate(CHOICE, { ...CHOICE, choices: [...CHOICE.choices, "Both"] }), "");
  assert.equal(fate(NUMBER, { ...NUMBER, text: "How light?" }), "ask");
  assert.equal(fate(CHOICE, { ...CHOICE, choices: ["Up", "Left", "Neither"] }), "ask");
  assert.equal(
    fate(NUMBER, { ...NUMBER, text: "How light?", unit: "g" }, { responses: [{ question: 2 }] }),
    "",
  );
});

test("answers that cannot stay with a question are set aside, with the cause", () => {
  assert.match(fate(NUMBER, { ...NUMBER, unit: "g" }), /another unit/);
  assert.match(fate(NUMBER, { ...CHOICE, id: 1 }), /another kind/);
  assert.match(fate(CHOICE, { ...NUMBER, id: 2 }), /another kind/);
  assert.match(fate(CHOICE, { ...CHOICE, choices: ["Up", "Down"] }), /fewer choices/);
  assert.match(fate(CHOICE, { ...CHOICE, choices: ["Down", "Up", "Neither"] }), /have moved/);
  assert.match(fate(CHOICE, { ...CHOICE, id: 0 }), /no longer in the steps/);
});

test("a question that was set aside, and comes back reworded, is asked about too", () => {
  const others = [{ question: NUMBER, responses: [{ question: 1 }] }];
  assert.equal(fate(CHOICE, { ...NUMBER, text: "How light?" }, { others }), "ask");
  assert.equal(fate(CHOICE, CHOICE, { others }), "");
});

test("every answer is listed under its own question, a removed student's too", () => {
  const apart = (id, quick, value) => ({
    question: { ...CHOICE, id },
    quick,
    responses: [{ nickname: "Ana", question: id, value }],
  });
  const responses = create(ResponsesSchema, {
    responses: [{ nickname: "Ben", group: 2, step: 1, question: 1, value: 0, right: false, removed: true }],
    others: [apart(3, false, 2), apart(4, true, 0), apart(5, true, 1)],
  });
  assert.deepEqual(answerRows(answerSheets(planAsking(CHOICE, NUMBER), responses)).slice(1), [
    ["Ben (removed)", 2, 2, "How heavy?", 0, "kg", "no"],
    ["Ana", undefined, "Quick 1", "Which way?", "Up", "", undefined],
    ["Ana", undefined, "Quick 2", "Which way?", "Down", "", undefined],
    ["Ana", undefined, "Set aside 1", "Which way?", "Neither", "", undefined],
  ]);
});

test("a step's later questions and written answers are listed and revised as its first is", () => {
  const responses = create(ResponsesSchema, {
    responses: [
      { nickname: "Ana", question: 2, value: 1 },
      { nickname: "Ana", question: 3, text: "It rubs.\nA lot." },
    ],
  });
  assert.deepEqual(
    answerRows(answerSheets(SEVERAL, responses))
      .map((row) => row.slice(3, 5))
      .slice(1),
    [
      ["Which way?", "Down"],
      ["Why?", "It rubs.\nA lot."],
    ],
  );
  const revised = revisedQuestions(SEVERAL, planAsking(CHOICE, { ...WRITTEN, written: false }), responses);
  assert.deepEqual(
    revised.map(({ was, cause }) => [was.id, cause]),
    [[3, "It asks for another kind of answer"]],
  );
});

test("the editor keeps several questions whole, copies them as new ones, and names the one to mend", () => {
  const draft = planDraft(SEVERAL);
  const [step] = draft.steps;
  assert.deepEqual(planOf(draft).steps, SEVERAL.steps);
  assert.deepEqual(
    copyOf(step).moreQuestions.map(({ id }) => id),
    [0, 0],
  );
  const worth = (points) =>
    planOf({ ...draft, steps: [{ ...step, moreQuestions: [{ ...step.moreQuestions[1], points }] }] }).steps[0]
      .moreQuestions[0].points;
  assert.deepEqual(["", " 0 ", "1,5"].map(worth), [undefined, 0, 1.5]);
  assert.throws(() => worth("many"), /step 1: question 2: the points/);
});
