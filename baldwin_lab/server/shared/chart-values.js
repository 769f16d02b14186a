// What a chart's lines hold. A value is null where a line has a gap.

import { linearScale, logScale, roundEnds } from "./axis.js";
import { findLastIndex } from "./lists.js";

export const xOf = (line, index) => (line.xs ? line.xs[index] : index);
const isKnown = (value) => value !== null && value !== undefined;
export const rounded = (value) => Number(value.toPrecision(3));

export function namedLines(chart) {
  return chart.lines.filter((line) => line.label && line.values.some(isKnown));
}

export function pointsOf(line) {
  return line.values.map((y, index) => ({ x: xOf(line, index), y })).filter(({ y }) => isKnown(y));
}

export function lastPoint(line) {
  const index = findLastIndex(line.values, isKnown);
  return { x: xOf(line, index), y: line.values[index] };
}

export function xScale(chart) {
  const right = chart.right || 1;
  const whole = Number.isInteger(right) && !chart.fractions;
  return linearScale(chart.left || 0, right, { whole });
}

export function yScale(chart) {
  if (isKnown(chart.top)) return linearScale(chart.bottom || 0, chart.top);
  let low = chart.fromZero ? 0 : Infinity;
  let high = -Infinity;
  for (const line of chart.scaleWith || chart.lines) {
    for (const value of line.values) {
      if (value !== null && value < low) low = value;
      if (value !== null && value > high) high = value;
    }
  }
  const [bottom, top] = roundEnds(low, high);
  return chart.log ? logScale(top) : linearScale(bottom, top);
}

// The named lines' values, and any events, at the x that is nearest to `wanted`.
export function readingAt(chart, wanted) {
  const named = namedLines(chart);
  const xsOf = (line) => line.xs || [...line.values.keys()];
  let x = Infinity;
  for (const each of named.flatMap(xsOf)) {
    if (Math.abs(each - wanted) < Math.abs(x - wanted)) x = each;
  }
  const lines = named
    .map(({ values, xs, ...line }) => ({ ...line, value: values[xsOf({ values, xs }).indexOf(x)] }))
    .filter(({ value }) => isKnown(value))
    .map((line) => ({ ...line, value: rounded(line.value) }));
  const events = (chart.events || []).filter((event) => event.at === x);
  return lines.length ? { x, lines, events } : null;
}

// Moves boxes { top, height } up or down, as little as keeps them apart and between two edges.
export function moveApart(boxes, highest, lowest) {
  const sorted = boxes.map((box) => ({ ...box })).sort((one, other) => one.top - other.top);
  let free = highest;
  for (const box of sorted) {
    box.top = Math.max(box.top, free);
    free = box.top + box.height;
  }
  free = lowest;
  for (const box of [...sorted].reverse()) {
    box.top = Math.min(box.top, free - box.height);
    free = box.top;
  }
  return sorted;
}
