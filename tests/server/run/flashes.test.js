import assert from "node:assert/strict";
import { test } from "node:test";

import { FlashLimit, LONGEST_HOLD, SPACING } from "../../../baldwin_lab/server/run/flashes.js";

const [WIDTH, HEIGHT] = [1200 / SPACING, 600 / SPACING];
const [WHITE, PALE, BLUE, RED] = [
  [255, 255, 255],
  [235, 235, 235],
  [9, 111, 224],
  [220, 40, 0], // about as light as the blue
];

// `colourAt` takes a place in px.
function image(colourAt) {
  const data = new Uint8ClampedArray(4 * WIDTH * HEIGHT);
  for (let point = 0; point < WIDTH * HEIGHT; point++) {
    const [x, y] = [point % WIDTH, Math.floor(point / WIDTH)];
    data.set(colourAt(SPACING * x, SPACING * y), 4 * point);
  }
  return { data, width: WIDTH, height: HEIGHT };
}

const plain = (colour) => image(() => colour);
const patch = (side, left = 500, top = 300) =>
  image((x, y) => (x >= left && x < left + side && y >= top && y < top + side ? BLUE : WHITE));

// Of all but the first, as shares of the longest.
function holds(...images) {
  const limit = new FlashLimit();
  return images.map((each) => limit.holdOf(each) / LONGEST_HOLD).slice(1);
}

test("a change of a quarter of 341 by 256 pixels is held longest, anywhere and either way", () => {
  // That quarter is a square of 148 pixels.
  for (const corner of [
    [0, 0],
    [504, 304],
    [1040, 440],
  ]) {
    const [small, large] = [72, 160].map((side) => patch(side, ...corner));
    assert.deepEqual(holds(plain(WHITE), large, large, plain(WHITE)), [1, 0, 1]);
    assert.ok(Math.abs(holds(plain(WHITE), small)[0] - (72 / 148) ** 2) < 0.01);
  }
});

test("only what lies in one field counts, and not a change between pale shades", () => {
  const twoPatches = image((x, y) => (x % 600 < 72 && y < 72 ? BLUE : WHITE));
  assert.deepEqual(holds(plain(WHITE), twoPatches), holds(plain(WHITE), patch(72, 0, 0)));
  assert.deepEqual(holds(plain(WHITE), plain(PALE)), [0]);
});

test("a change to a saturated red counts, though it is no darker", () => {
  assert.deepEqual(holds(plain(BLUE), plain(RED), plain(BLUE)), [1, 1]);
});

test("small steps add up", () => {
  const greys = [100, 110, 120, 135, 140].map((level) => plain([level, level, level]));
  assert.deepEqual(holds(...greys), [0, 0, 1, 0]);
});

test("however much of a picture flickers, under a quarter changes seven times in a second", () => {
  let seed = 1;
  const random = () => {
    seed = (seed * 16807) % 2147483647;
    return seed / 2147483647;
  };
  for (const [area, chance] of [
    [1, 0.02],
    [1, 0.1],
    [1, 0.5],
    [0.3, 0.5],
    [0.3, 1],
    [1, 1],
  ]) {
    const limit = new FlashLimit();
    const flickers = Array.from({ length: WIDTH * HEIGHT }, () => random() < area);
    const changes = flickers.map(() => 0);
    const at = (x, y) => (y * WIDTH + x) / SPACING;
    limit.holdOf(plain(WHITE));
    for (let time = 0; time < 1000;) {
      for (const point of changes.keys()) changes[point] += flickers[point] && random() < chance;
      time += limit.holdOf(image((x, y) => (changes[at(x, y)] % 2 ? BLUE : WHITE)));
    }
    assert.ok(changes.filter((count) => count > 6).length < changes.length / 4);
  }
});
