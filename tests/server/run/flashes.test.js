import assert from "node:assert/strict";
import { test } from "node:test";

import { Changes, HOLD, SPACING } from "../../../baldwin_lab/server/run/flashes.js";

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
  return { data, width: WIDTH };
}

const plain = (colour) => image(() => colour);
const patch = (side, left = 500, top = 300) =>
  image((x, y) => (x >= left && x < left + side && y >= top && y < top + side ? BLUE : WHITE));

function verdicts(images, period = 16) {
  const changes = new Changes();
  return images.map((each, place) => changes.isLarge(each, place * period));
}

test("a change is large if it covers a quarter of 341 by 256 pixels, anywhere and either way", () => {
  // That quarter is a square of 148 pixels.
  for (const corner of [
    [0, 0],
    [504, 304],
    [1040, 440],
  ]) {
    const [small, large] = [136, 160].map((side) => patch(side, ...corner));
    assert.deepEqual(verdicts([plain(WHITE), small, plain(WHITE)]), [false, false, false]);
    assert.deepEqual(verdicts([plain(WHITE), large, large, plain(WHITE)]), [
      false,
      true,
      false,
      true,
    ]);
  }
});

test("a change that is spread thinly, or is between pale shades, is not large", () => {
  const stripes = image((x) => (x % 48 === 0 ? BLUE : WHITE));
  assert.deepEqual(verdicts([plain(WHITE), stripes]), [false, false]);
  assert.deepEqual(verdicts([plain(WHITE), plain(PALE)]), [false, false]);
});

test("a change to a saturated red is large, though it is no darker", () => {
  assert.deepEqual(verdicts([plain(BLUE), plain(RED), plain(BLUE)]), [false, true, true]);
});

test("small changes add up if they come quickly", () => {
  const growing = [0, 100, 140, 170].map((side) => patch(side));
  assert.deepEqual(verdicts(growing), [false, false, false, true]);
  assert.deepEqual(verdicts(growing, HOLD), [false, false, false, false]);
});

test("a picture that has long stood still is compared with the next", () => {
  assert.deepEqual(verdicts([plain(WHITE), plain(BLUE)], 60000), [false, true]);
});
