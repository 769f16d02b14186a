// Paints a line chart. line-chart.vue lists what a chart may hold.

import { setPen, strokeBetween, wrapText } from "./canvas.js";
import { lastPoint, moveApart, namedLines, xOf, xScale, yScale } from "./chart-values.js";
import { EVENT_DASH, titleOf } from "./chart-words.js";
import { drawMarker, drawSample, sampleWidth, strokeAs } from "./markers.js";

const EDGE = 6; // px, between the text and the canvas's edge
const ROW = 1.1; // em
const TOOLS = 5.5; // em, which the buttons take beside the title
const SAMPLE = sampleWidth({ line: true }); // em, of a line before its name
const NAME_GAP = 0.8; // em, so that the sample does not look like more of the line
const MARKER_GAP = 7; // em, between the markers of a line
const GRID_DASH = [1, 4];

// `room` is { width, height, em, fontFamily }. Returns the edges of the plot within it.
export function paintChart(context, chart, room, colours) {
  const sheet = { ...room, context, colours };
  Object.assign(context, { textBaseline: "middle", lineJoin: "round" });
  const belowTitle = drawTitle(sheet, chart);
  const top = chart.legend ? drawLegend(sheet, chart.legend, belowTitle) : belowTitle;
  const names = chart.legend ? [] : wrapNames(sheet, namedLines(chart));
  const plot = layOut(sheet, chart, top, names);

  drawYAxis(sheet, plot);
  drawXAxis(sheet, plot, chart);
  drawMarks(sheet, plot, chart.marks || []);
  drawLines(sheet, plot, chart.lines);
  drawEvents(sheet, plot, chart.events || []);
  drawNames(sheet, plot, names);
  return { left: plot.left, right: plot.right, top: plot.top, bottom: plot.bottom };
}

function setText({ context, em, fontFamily }, colour, textAlign = "left", weight = 400) {
  setPen(context, { colour });
  Object.assign(context, { textAlign, font: `${weight} ${em}px ${fontFamily}` });
}

function widest(context, texts) {
  return Math.max(0, ...texts.map((text) => context.measureText(text).width));
}

// Returns the height at which it ends.
function drawTitle(sheet, chart) {
  const { context, width, em, colours } = sheet;
  setText(sheet, colours.ink, "left", 600);
  const rows = chart.title ? wrapText(context, titleOf(chart), width - TOOLS * em) : [];
  rows.forEach((row, i) => context.fillText(row, EDGE, (1 + ROW * i) * em));
  return (1.2 + ROW * rows.length) * em;
}

// Returns the height at which it ends.
function drawLegend(sheet, entries, top) {
  const { context, width, em, colours } = sheet;
  const sample = SAMPLE * em;
  let [x, y] = [EDGE, top];
  for (const entry of entries) {
    setText(sheet, colours.ink);
    const length = sample + 7 + context.measureText(entry.label).width;
    if (x > EDGE && x + length > width) [x, y] = [EDGE, y + em + 3];
    context.fillText(entry.label, x + sample + 4, y, width - EDGE - (x + sample + 4));
    drawSample(context, { ...entry, line: true }, [x, y], em);
    x += length + EDGE;
  }
  return y + em + 4;
}

function wrapNames(sheet, lines) {
  const { context, width, em, colours } = sheet;
  setText(sheet, colours.ink, "left", 600);
  return lines.map((line) => {
    const rows = wrapText(context, line.label, Math.min(12 * em, 0.36 * width));
    return { line, rows, width: widest(context, rows) };
  });
}

// The plot takes what the axes' numbers and the lines' names leave.
function layOut(sheet, chart, top, names) {
  const { context, width, height, em, colours } = sheet;
  const [across, up] = [xScale(chart), yScale(chart)];
  const bottom = height - 2.7 * em;
  const right =
    width - Math.max(em, ...names.map((name) => name.width + (NAME_GAP + SAMPLE) * em + EDGE));
  const levels = up.ticks(Math.max(2, (bottom - top) / (2 * em)));
  setText(sheet, colours.muted);
  const left = 2 * EDGE + widest(context, levels.map(up.label));
  const toX = (x) => left + across.share(x) * (right - left);
  const toY = (y) => bottom - up.share(y) * (bottom - top);
  return { left, right, top, bottom, across, up, levels, toX, toY };
}

function drawYAxis(sheet, { left, right, levels, up, toY }) {
  const { context, colours } = sheet;
  setText(sheet, colours.muted, "right");
  for (const level of levels) context.fillText(up.label(level), left - 5, toY(level));
  setPen(context, { colour: colours.border, width: 1, dash: GRID_DASH });
  for (const level of levels) {
    const y = Math.round(toY(level)) + 0.5;
    strokeBetween(context, [Math.round(left), y], [right, y]);
  }
}

function drawXAxis(sheet, { left, right, bottom, across, toX }, chart) {
  const { context, width, height, em, colours } = sheet;
  setText(sheet, colours.muted, "center");
  context.fillRect(left, Math.round(bottom), right - left, 1);
  const roomForNumber = (2 + 0.45 * String(chart.right).length) * em;
  for (const tick of across.ticks((right - left) / roomForNumber)) {
    context.fillRect(Math.round(toX(tick)), bottom, 1, 4);
    context.fillText(tick, toX(tick), bottom + 0.9 * em);
  }

  const y = height - 0.7 * em;
  if (chart.marks?.length && chart.markLabel) {
    setText(sheet, colours.muted);
    context.fillText(chart.xLabel, left, y);
    setText(sheet, colours.change, "right");
    context.fillText(`│ ${chart.markLabel}`, width - EDGE, y);
  } else {
    context.fillText(chart.xLabel, (left + right) / 2, y);
  }
}

// Marks that are crowded are only short, or they would hide the lines.
function drawMarks({ context, colours }, { top, bottom, toX }, marks) {
  const xs = marks.map((mark) => Math.round(toX(mark)));
  const crowded = xs.length > 1 && xs[xs.length - 1] - xs[0] < 6 * xs.length;
  const from = crowded ? bottom - 6 : top;
  setPen(context, { colour: colours.change });
  for (const x of new Set(xs)) context.fillRect(x, from, 1, bottom - from);
}

// Each has a line, under its x if that fits. The key says what happened there.
function drawEvents(sheet, { top, bottom, toX }, events) {
  const { context, em, colours } = sheet;
  let free = -Infinity;
  for (const { at } of events) {
    const x = Math.round(toX(at)) + 0.5;
    setPen(context, { colour: colours.caution, width: 1, dash: EVENT_DASH });
    strokeBetween(context, [x, top], [x, bottom]);
    setText({ ...sheet, em: 0.85 * em }, colours.caution, "center");
    const reach = context.measureText(at).width / 2 + 2;
    if (x - reach < free) continue;
    context.fillText(at, x, top - 0.45 * em);
    free = x + reach;
  }
}

// Where lines cross, their markers tell them apart. Each line has them at other places.
function drawLines({ context, em }, plot, given) {
  const lines = given.map((line) => ({ width: em / 6, ...line }));
  const areAlike = lines.every(({ colour }) => colour === lines[0].colour);
  lines.forEach((line, place) => {
    const points = drawLine(context, plot, line);
    // The many lines that have no name get one marker each.
    const gap = line.label ? MARKER_GAP * em : plot.right - plot.left;
    const first = plot.left + gap * ((0.2 + 0.618 * place) % 1);
    let marked = areAlike ? [] : spacedOut(points, first, gap);
    if (line.dots || points.length === 1) marked = points;
    for (const point of marked) drawMarker(context, line, point, 0.17 * em + 0.7 * line.width);
  });
}

// The first point past each of the xs `first`, `first + gap` and so on.
function spacedOut(points, first, gap) {
  const stretchOf = ([x]) => Math.floor((x - first) / gap);
  return points.filter((point, i) => i > 0 && stretchOf(point) > stretchOf(points[i - 1]));
}

// Values that share a pixel show as their mean, over a pale bar from the lowest to the highest.
// Returns the points that it joined.
function drawLine(context, plot, line) {
  const { values } = line;
  const xAt = (index) => plot.toX(xOf(line, index));
  const perPixel = line.xs ? 1 : Math.max(1, Math.floor(1 / (xAt(1) - xAt(0))));
  setPen(context, { ...line, alpha: 0.3 });
  context.beginPath();
  const points = [];
  let joined = false;
  for (let i = 0; i < values.length; i += perPixel) {
    const group = values.slice(i, i + perPixel).filter((value) => value !== null);
    if (group.length > 1) {
      const highest = plot.toY(Math.max(...group));
      context.fillRect(xAt(i), highest, 1, plot.toY(Math.min(...group)) - highest);
    }
    if (group.length) {
      const y = plot.toY(group.reduce((sum, value) => sum + value) / group.length);
      if (joined) context.lineTo(xAt(i), y);
      else context.moveTo(xAt(i), y);
      points.push([xAt(i), y]);
    }
    joined = group.length > 0;
  }
  strokeAs(context, line);
  return points;
}

// Each name stands beside its line's last value, moved only to make room for the others.
function drawNames(sheet, { top, bottom, toX, toY }, names) {
  const { context, em, colours } = sheet;
  const x = NAME_GAP * em + Math.max(...names.map(({ line }) => toX(lastPoint(line).x)));
  const boxes = names.map(({ line, rows }) => {
    const height = ROW * em * rows.length;
    return { line, rows, height, top: toY(lastPoint(line).y) - height / 2 };
  });
  for (const box of moveApart(boxes, top - em / 2, bottom)) {
    drawSample(context, { ...box.line, line: true }, [x, box.top + 0.5 * ROW * em], em);
    setText(sheet, colours.ink, "left", 600);
    const start = x + SAMPLE * em + 3;
    box.rows.forEach((row, i) => context.fillText(row, start, box.top + (i + 0.5) * ROW * em));
  }
}
