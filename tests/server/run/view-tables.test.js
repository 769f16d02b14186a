import assert from "node:assert/strict";
import { test } from "node:test";

import { describeAgent, tableOf } from "../../../baldwin_lab/server/run/views/view-tables.js";

const KINDS = [{ label: "guesser" }, { label: "copier" }, { label: "absent" }];
const RAMP = Array.from({ length: 24 }, () => ({}));
const colourings = { learner: { palette: KINDS }, fitness: { title: "fitness", palette: RAMP } };

const lookOf = (frame, picture) => ({
  setup: { colourings },
  frame: { colour: "learner", target: "10", ...frame, pictures: [picture] },
});
const mapOf = (kindAt) => {
  const colours = Uint8Array.from({ length: 36 }, (_, row) => kindAt(row % 6, Math.floor(row / 6)));
  return lookOf({ view: "map" }, { size: 36, shape: [6, 6], colours });
};

test("the Map's table says where each kind lives, and whether kinds form patches", () => {
  const halves = mapOf((x) => +(x >= 3));
  const { headings, rows, note } = tableOf(halves, 0);
  assert.deepEqual(headings, ["Part of the map", "guesser", "copier"]);
  assert.deepEqual(rows.slice(0, 4), [
    ["Top left", 4, 0],
    ["Top centre", 2, 2],
    ["Top right", 0, 4],
    ["Middle left", 4, 0],
  ]);
  // 54 of the 60 pairs are alike, and 17 of any agent's 35 others.
  assert.match(note, /guesser \(18\); copier \(18\).* 90% .* 49%/);
  assert.match(
    tableOf(
      mapOf((x, y) => (x + y) % 2),
      0,
    ).note,
    / 0% .* 49%/,
  );
  assert.equal(
    tableOf(
      mapOf(() => 0),
      0,
    ).note,
    "Agents: guesser (36).",
  );
  assert.equal(describeAgent(halves, 0, 10), "copier. Row 2, column 5.");
});

test("in slow motion, a table counts the agents as they are drawn, and at last their children", () => {
  const palette = ["idle", "idle", "after guessing", "after guessing"].map((label) => ({ label }));
  const moment = { hill: { needle: false }, colours: [0, 3, 3, 2], risen: [0, 0, 1, 1] };
  const tableAt = (more) => {
    const look = lookOf({ view: "hill", target: null }, { size: 4 });
    const setup = { colourings: { success: { palette } } };
    return tableOf({ ...look, setup, moments: [{ ...moment, ...more }] }, 0).rows;
  };
  assert.deepEqual(tableAt({}), [
    ["at birth", 1],
    ["idle", 1],
    ["after guessing", 2],
  ]);
  assert.deepEqual(tableAt({ risen: [1, 1, 1, 1], children: Uint16Array.of(0, 5, 2, 1) }), [
    ["idle", 1, 0, 0],
    ["after guessing", 3, 2.67, 5],
  ]);
});

test("the Hill's table cuts a ramp into quarters, and gives no digit that it does not know", () => {
  const picture = {
    size: 4,
    across: "Right genes",
    up: "Fitness",
    x: Uint8Array.of(10, 2, 10, 2),
    y: Float32Array.of(20, 1, 10.04, 1),
    colours: Uint8Array.of(23, 0, 12, 5),
  };
  const look = lookOf({ view: "hill", colour: "fitness", colourRange: [0, 20] }, picture);
  const { headings, rows } = tableOf(look, 0);
  assert.deepEqual(
    headings.slice(2),
    ["0 to 5", "10 to 15", "15 to 20"].map((part) => `fitness from ${part}`),
  );
  assert.deepEqual(rows, [
    [2, "1.0", 2, 0, 0],
    [10, "15.0", 0, 1, 1],
  ]);
});
