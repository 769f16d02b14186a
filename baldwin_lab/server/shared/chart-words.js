// All that a line chart says in words: on the page, on its slide, and to a screen reader.

import { ticks } from "./axis.js";
import { namedLines, pointsOf, rounded } from "./chart-values.js";

export const EVENT_DASH = [4, 3];
const MOST_EVENTS = 6; // in a key
const MOST_MARKS = 12; // in a sentence
const MOST_FALLS = 5;
const LARGE_FALL = 0.25; // of the range of all the lines
const TABLE_STEPS = 10;

export const titleOf = (chart) => (chart.log ? `${chart.title} (log scale)` : chart.title);

// As slide.js takes them.
export function chartWords(chart, colours) {
  const { notes = [], key = [], caption = "", events = [] } = chart;
  return { title: titleOf(chart), notes, key: [...key, ...eventsKey(events, colours)], caption };
}

// A chart gives only the generation of each change of settings. These entries say what changed.
export function eventsKey(events, colours) {
  const labels = events.slice(0, MOST_EVENTS).map(({ at, label }) => `From ${at}: ${label}`);
  if (events.length > MOST_EVENTS) labels.push(`and ${events.length - MOST_EVENTS} more`);
  const sample = { line: true, colour: colours.caution, dash: EVENT_DASH };
  return labels.map((label) => ({ ...sample, label }));
}

function extremes(points) {
  const lowest = points.reduce((one, other) => (other.y < one.y ? other : one));
  const highest = points.reduce((one, other) => (other.y > one.y ? other : one));
  return [lowest, highest];
}

const valueAndPlace = ({ x, y }) => `${rounded(y)} at ${x}`;

// The point at the bottom of each fall. A fall ends when the line rises as much again.
function falls(points, least) {
  const found = [];
  let [from, to] = [points[0], points[0]];
  for (const point of points) {
    const isFall = from.y - to.y > least;
    if (isFall && point.y - to.y > least) {
      found.push(to);
      [from, to] = [point, point];
    } else if (!isFall && point.y >= from.y) [from, to] = [point, point];
    else if (point.y < to.y) to = point;
  }
  return from.y - to.y > least ? [...found, to] : found;
}

// A collapse and the recovery from it may both lie between two of the steps that are told.
function aboutFalls(points, least) {
  const found = falls(points, least);
  const told = found.slice(0, MOST_FALLS).map((bottom) => `to ${valueAndPlace(bottom)}`);
  if (found.length > MOST_FALLS) told.push(`and ${found.length - MOST_FALLS} more times`);
  return found.length ? ` It falls far: ${told.join(", ")}.` : "";
}

// What the upright lines say.
function aboutMarks({ marks = [], markLabel, events = [] }) {
  const sentences = events.map(({ at, label }) => `From ${at}: ${label}.`);
  if (!marks.length) return sentences;
  const places = marks.slice(0, MOST_MARKS).map((x) => (Number.isInteger(x) ? x : rounded(x)));
  if (marks.length > MOST_MARKS) places.push(`and ${marks.length - MOST_MARKS} more`);
  return [`At ${places.join(", ")}: ${markLabel}.`, ...sentences];
}

// Each line at five even steps, any extreme that those miss, and its large falls.
export function describe(chart) {
  const named = namedLines(chart);
  const pointsByLine = named.map(pointsOf);
  const ends = pointsByLine.flatMap(extremes).map(({ y }) => y);
  const largeFall = LARGE_FALL * (Math.max(...ends) - Math.min(...ends));
  const lines = named.map((line, which) => {
    const points = pointsByLine[which];
    const places = [0, 0.25, 0.5, 0.75, 1].map((share) => Math.round(share * (points.length - 1)));
    const told = [...new Set(places)].map((place) => points[place]);
    const isNew = (point) => told.every(({ y }) => rounded(y) !== rounded(point.y));
    const missed = extremes(points).flatMap((point, place) =>
      isNew(point) ? `${["lowest", "highest"][place]} ${valueAndPlace(point)}` : [],
    );
    const course = [...told.map(valueAndPlace), ...missed].join(", ");
    return `${line.label}: ${course}.${aboutFalls(points, largeFall)}`;
  });
  return [`Chart: ${titleOf(chart)}, by ${chart.xLabel}.`, ...lines, ...aboutMarks(chart)].join(
    " ",
  );
}

// About ten rows at even steps. The extremes follow, since a collapse may fall between two rows.
export function tableOf(chart) {
  const lines = namedLines(chart);
  const points = lines.map(pointsOf);
  const values = points.map((each) => new Map(each.map(({ x, y }) => [x, rounded(y)])));
  const xs = [...new Set(points.flat().map(({ x }) => x))].sort((one, other) => one - other);
  const places = new Set([...ticks(0, xs.length - 1, TABLE_STEPS, { whole: true }), xs.length - 1]);
  const shown = xs.filter((_, place) => places.has(place));
  const ends = points.map((each) => extremes(each).map(valueAndPlace));
  const rows = [
    ...shown.map((x) => [x, ...values.map((each) => each.get(x) ?? "none")]),
    ["Lowest", ...ends.map(([lowest]) => lowest)],
    ["Highest", ...ends.map(([, highest]) => highest)],
  ];
  return {
    headings: [chart.xLabel, ...lines.map((line) => line.label)],
    rows,
    note: aboutMarks(chart).join(" "),
  };
}
