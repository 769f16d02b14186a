// The agents' markers. Each is drawn once and then copied, which is faster than stroking it.

import { drawMarker, EDGE, REACH } from "../../shared/markers.js";

const MOST_STAMPS = 500;
const stamps = new Map();

// Draws a dot for each of the `rows`, in the swatch of colouring.py that `swatchOf(row)` gives.
// Dots that are large enough to hide each other can be given a `rim`.
export function drawAgents(context, rows, { at, radiusOf, swatchOf, rim }) {
  const { a: scale, e: left, f: top } = context.getTransform();
  context.save();
  context.resetTransform(); // a stamp is sharp only on whole pixels
  context.globalAlpha = 1;
  let last = {};
  for (const row of rows) {
    const [swatch, radius] = [swatchOf(row), radiusOf(row)];
    if (swatch !== last.swatch || radius !== last.radius) {
      last = { swatch, radius, stamp: stampOf({ edge: rim, ...swatch }, radius, scale) };
    }
    const [x, y] = at(row);
    const reach = last.stamp.width / 2;
    const corner = [left + scale * x - reach, top + scale * y - reach];
    context.drawImage(last.stamp, Math.round(corner[0]), Math.round(corner[1]));
  }
  context.restore();
}

function stampOf({ colour, shape, hollow, edge, size = 1 }, exactRadius, scale) {
  const radius = Math.round(4 * size * exactRadius) / 4;
  const name = `${colour} ${shape} ${hollow} ${edge} ${radius} ${scale}`;
  if (!stamps.has(name)) {
    if (stamps.size > MOST_STAMPS) stamps.clear();
    stamps.set(name, newStamp({ colour, shape, hollow, edge }, radius, scale));
  }
  return stamps.get(name);
}

function newStamp(marker, radius, scale) {
  const side = Math.ceil(scale * (2 * REACH * radius + EDGE));
  const stamp = Object.assign(document.createElement("canvas"), { width: side, height: side });
  const context = stamp.getContext("2d");
  context.setTransform(scale, 0, 0, scale, side / 2, side / 2);
  drawMarker(context, marker, [0, 0], radius);
  return stamp;
}
