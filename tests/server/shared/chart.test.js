import assert from "node:assert/strict";
import { test } from "node:test";

import { moveApart, readingAt, yScale } from "../../../baldwin_lab/server/shared/chart-values.js";
import { chartWords, describe, tableOf } from "../../../baldwin_lab/server/shared/chart-words.js";

const lines = [
  { label: "A", colour: "blue", shape: "star", edge: "navy", values: [10, 0.41234, 0.02, null] },
  { label: "B", colour: "red", values: [9, 0.5], xs: [0, 2] },
  { label: "", values: [1, 1, 1, 1] },
];

test("a logarithmic axis shows values near 0 as well as the first ones", () => {
  const scale = yScale({ lines, fromZero: true, log: true });
  assert.deepEqual(scale.ticks().map(scale.label), ["≤ 0.01", "0.1", "1", "10"]);
  assert.deepEqual([0, 0.01, 10].map(scale.share), [0, 0, 1]);
  assert.ok(Math.abs(scale.share(0.1) - 1 / 3) < 1e-12);
});

test("the tooltip has the named lines and the events at the nearest x", () => {
  const chart = { lines, events: [{ at: 1, label: "trials = 3" }] };
  assert.deepEqual(readingAt(chart, 1.3), {
    x: 1,
    lines: [{ label: "A", colour: "blue", shape: "star", edge: "navy", value: 0.412 }],
    events: chart.events,
  });
  assert.deepEqual(
    readingAt(chart, 2).lines.map((line) => line.value),
    [0.02, 0.5],
  );
  assert.equal(readingAt({ lines: [] }, 2), null);
});

test("a screen reader hears the course of each line, a collapse, and each event", () => {
  const collapse = { label: "C", values: [5, 6, 7, 1.0001, 9, 9, 9, 9, 19.99] };
  const events = [{ at: 1, label: "trials = 3" }];
  assert.equal(
    describe({ title: "Fitness", xLabel: "Generation", lines: [...lines, collapse], events }),
    "Chart: Fitness, by Generation. " +
      "A: 10 at 0, 0.412 at 1, 0.02 at 2. It falls far: to 0.02 at 2. " +
      "B: 9 at 0, 0.5 at 2. It falls far: to 0.5 at 2. " +
      "C: 5 at 0, 7 at 2, 9 at 4, 9 at 6, 20 at 8, lowest 1 at 3. It falls far: to 1 at 3. " +
      "From 1: trials = 3.",
  );
});

test("each collapse is told, though the line began lower, and a small dip is not", () => {
  const values = [1, 20, 20, 19, 20, 8, 3, 19, 20, 20, 20, 2.5, 20, 20, 20, 20, 20];
  const told = describe({
    title: "Fitness",
    xLabel: "Generation",
    lines: [{ label: "A", values }],
  });
  assert.match(told, /It falls far: to 3 at 6, to 2.5 at 11\.$/);
});

test("the changes of the world are told in the description and in the table", () => {
  const marks = Array.from({ length: 14 }, (_, place) => 1001 + place);
  const chart = { title: "Fitness", xLabel: "Generation", lines, markLabel: "world changed" };
  assert.match(
    describe({ ...chart, marks }),
    /At 1001, 1002, .* 1012, and 2 more: world changed\.$/,
  );
  assert.equal(tableOf({ ...chart, marks: [2] }).note, "At 2: world changed.");
  assert.equal(tableOf({ ...chart, marks: [] }).note, "");
});

test("a table is short and rounded, and has the last value and the extremes", () => {
  const values = Array.from({ length: 48 }, (_, x) => (x === 13 ? 0 : x / 3 + 1));
  const table = tableOf({ xLabel: "Generation", lines: [{ label: "C", values }, lines[1]] });
  assert.deepEqual(table.headings, ["Generation", "C", "B"]);
  assert.deepEqual(table.rows.slice(0, 2), [
    [0, 1, 9],
    [5, 2.67, "none"],
  ]);
  assert.deepEqual(table.rows.slice(10), [
    [47, 16.7, "none"],
    ["Lowest", "0 at 13", "0.5 at 2"],
    ["Highest", "16.7 at 47", "9 at 0"],
  ]);
});

test("the key names the changes of settings, and counts those that it has no room for", () => {
  const events = Array.from({ length: 8 }, (_, at) => ({ at, label: "k = 2" }));
  const labels = chartWords({ title: "K", events }, {}).key.map(({ label }) => label);
  assert.deepEqual(labels.slice(5), ["From 5: k = 2", "and 2 more"]);
});

test("names neither overlap nor leave the plot", () => {
  const boxes = [98, -5, 97, 40].map((top) => ({ top, height: 10 }));
  assert.deepEqual(
    moveApart(boxes, 0, 100).map((box) => box.top),
    [0, 40, 80, 90],
  );
});
