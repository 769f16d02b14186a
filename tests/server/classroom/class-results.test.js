import assert from "node:assert/strict";
import { test } from "node:test";

import {
  classChart,
  commonestWrong,
  tally,
} from "../../../baldwin_lab/server/classroom/results.js";

const STEP = {
  choices: ["No", "Yes"],
  populations: ["Learners", "Others"],
  generations: [0, 5],
  markers: [
    { colour: "blue", shape: "circle" },
    { colour: "orange", shape: "diamond" },
  ],
  entries: [
    { prediction: 0, outcome: 1, curves: [[1, 4], []] },
    { prediction: 1, outcome: 1, curves: [[3, null], []] },
    { prediction: 0, outcome: null, curves: [] },
  ],
};

test("an unfinished step counts as a prediction only", () => {
  assert.deepEqual(tally(STEP), [
    { text: "No", predicted: 2, happened: 0, both: 0 },
    { text: "Yes", predicted: 1, happened: 2, both: 1 },
  ]);
});

test("a student's curve has the full colour of its population, and the mean stands out", () => {
  const [curve, , mean] = classChart(STEP).lines;
  assert.deepEqual([curve.colour, curve.alpha], ["blue", undefined]);
  assert.ok(mean.edge && mean.width > 3 * curve.width);
});

test("a mean is of the runs that have a value there", () => {
  const means = classChart(STEP).legend.map(({ label, values }) => [label, values]);
  assert.deepEqual(means, [["A · Learners: mean of 2 runs", [2, 4]]]);
  assert.equal(classChart({ ...STEP, entries: [STEP.entries[2]] }), null);
});

test("the misconception is the commonest wrong choice, even where most are right", () => {
  const tallies = (...counts) => counts.map((predicted) => ({ predicted }));
  assert.deepEqual(commonestWrong(tallies(1, 9, 3), 1), [2]);
  assert.deepEqual(commonestWrong(tallies(2, 2, 2), 0), [1, 2]);
  assert.deepEqual(commonestWrong(tallies(0, 5, 0), 1), []);
});
