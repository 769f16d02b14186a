// The Hill: a dot for each agent, by how many of its genes are right and by its fitness.

import { setPen } from "../../shared/canvas.js";
import { isAsBorn } from "../lives/moments.js";
import { drawAgents } from "./dots.js";
import {
  drawAxes,
  drawHills,
  drawLift,
  drawProgress,
  labelHill,
  measurePlot,
} from "./hill-ground.js";
import { allRows, circle, drawArrow, mix, path } from "./shapes.js";

const SHOWN_CLIMBS = 25; // lines from a place at birth. More would hide the dots.
const CHILDLESS_AREA = 0.2; // of a usual dot

// Two even sequences from -1 to 1. They spread equal dots apart, in the same way in every frame.
const spreadX = (row) => 2 * ((row * 0.7548776662) % 1) - 1;
const spreadY = (row) => 2 * ((row * 0.569840291) % 1) - 1;

export function paintHill(context, room, given) {
  const scene = withSlowMotion(given);
  const { picture, moment, chosen, colours } = scene;
  const plot = measurePlot(context, room, scene);
  const dots = placeDots(plot, scene);
  const moved = picture.needle ? [] : dots.rows.filter(dots.hasMoved);

  drawGround(context, plot, scene);
  drawBirths(context, dots, moved, colours);
  if (moment?.beat === "learn") drawCopying(context, plot, dots, scene);
  drawCopies(context, dots, scene);
  drawWays(context, plot, dots, moved, scene);
  drawDots(context, dots, scene);
  if (picture.lift && !moment) drawLift(context, plot, scene);
  if (moved.includes(chosen)) {
    setPen(context, { colour: colours.ink });
    drawWay(context, dots, chosen, 0.6 * plot.em);
  }
  return layoutOf(dots, picture, plot.em);
}

// In slow motion the picture goes from `before` the world's change, by the share `changed`.
function withSlowMotion(scene) {
  const { moment } = scene;
  const picture = moment ? moment.hill : scene.picture;
  return { ...scene, picture, before: moment?.before || picture, changed: moment?.changed ?? 1 };
}

function drawGround(context, plot, scene) {
  const { picture, before, changed, colours } = scene;
  if (picture.needle) {
    drawHills(context, plot, picture, 1, colours);
    drawProgress(context, plot, picture.founders, mix(before.mean, picture.mean, changed), colours);
  } else {
    if (changed > 0) drawHills(context, plot, picture, changed, colours);
    if (changed < 1) drawHills(context, plot, before, 1 - changed, colours);
  }
  drawAxes(context, plot, scene);
  labelHill(context, plot, scene);
}

// Where each agent was born, the place on its way as far as it has got there, and where it is now.
function placeDots(plot, { picture, before, changed, moment }) {
  const { size, needle } = picture;
  const height = plot.bottom - plot.top;
  const [bornX, bornY, viaX, viaY, x, y] = Array.from({ length: 6 }, () => new Float32Array(size));
  const toX = (place, row) => plot.toX(place) + 0.42 * plot.unit * spreadX(row);
  // The needle's many equal fitnesses need room, and the ground needs most.
  const spread = (fitness) => (needle ? height * (fitness <= 1 ? 0.05 : 0.012) : 0);
  const toY = (fitness, row) => plot.toY(fitness) + spread(fitness) * spreadY(row);
  for (let row = 0; row < size; row++) {
    if (picture.bornX) {
      bornX[row] = toX(mix(before.bornX[row], picture.bornX[row], changed), row);
      bornY[row] = toY(mix(before.bornY[row], picture.bornY[row], changed), row);
    }
    const risen = moment ? moment.risen[row] : 1;
    viaX[row] = mix(bornX[row], toX((picture.viaX ?? picture.x)[row], row), risen);
    viaY[row] = mix(bornY[row], toY((picture.viaY ?? picture.y)[row], row), risen);
    const onward = moment ? moment.onward[row] : 1;
    x[row] = mix(viaX[row], toX(picture.x[row], row), onward);
    y[row] = mix(viaY[row], toY(picture.y[row], row), onward);
  }
  const roomForEach = Math.sqrt(((plot.right - plot.left) * height) / size);
  return {
    x,
    y,
    rows: allRows(size),
    radius: Math.min(0.4 * plot.em, Math.max(2, roomForEach / 3.6)),
    nowAt: (row) => [x[row], y[row]],
    bornAt: (row) => [bornX[row], bornY[row]],
    viaAt: (row) => [viaX[row], viaY[row]],
    hasMoved: (row) => Math.abs(x[row] - bornX[row]) + Math.abs(y[row] - bornY[row]) > 1.5,
  };
}

function drawBirths(context, dots, rows, colours) {
  const side = Math.max(2, Math.round(0.8 * dots.radius));
  setPen(context, { colour: colours.unlearned });
  for (const row of rows) {
    const [x, y] = dots.bornAt(row);
    context.fillRect(Math.round(x - side / 2), Math.round(y - side / 2), side, side);
  }
}

// A hollow diamond where each refiner's copy stood, before it climbed from there.
function drawCopies(context, dots, { picture, moment, colours }) {
  if (!picture.refiners) return;
  const hasCopied = (row) => picture.refiners[row] && (!moment || moment.risen[row] === 1);
  const copy = { colour: colours.copy, shape: "diamond", hollow: true };
  drawAgents(context, dots.rows.filter(hasCopied), {
    at: dots.viaAt,
    radiusOf: () => dots.radius,
    swatchOf: () => copy,
  });
}

// Joins some agents to their places at birth.
function drawWays(context, plot, dots, rows, { picture, colours }) {
  const every = Math.ceil(picture.size / SHOWN_CLIMBS);
  for (const row of rows.filter((each) => each % every === 0)) {
    setPen(context, { colour: colours.hillEdge, width: 1 });
    path(context, [dots.bornAt(row), dots.viaAt(row)]);
    context.stroke();
    setPen(context, { colour: colours.muted, width: 1 });
    drawArrow(context, dots.viaAt(row), dots.nowAt(row), 0.45 * plot.em);
  }
}

// An arrow to the place on its way, and another from there.
function drawWay(context, dots, row, head) {
  drawArrow(context, dots.bornAt(row), dots.viaAt(row), head);
  drawArrow(context, dots.viaAt(row), dots.nowAt(row), head);
}

// A line from each copier to its demonstrator, who is a ring at the place where it lived.
function drawCopying(context, plot, dots, { moment, colours }) {
  const { copiers, demonstrators, peers, shownX, shownY } = moment;
  const shownAt = (row) =>
    peers ? dots.nowAt(demonstrators[row]) : [plot.toX(shownX[row]), plot.toY(shownY[row])];
  setPen(context, { colour: colours.copy, width: 1 });
  for (const row of copiers) drawSaggingLine(context, dots.viaAt(row), shownAt(row));

  const oneCopierOfEach = new Map(copiers.map((row) => [demonstrators[row], row]));
  const areMany = oneCopierOfEach.size > 20;
  setPen(context, { colour: colours.ink, width: areMany ? 1 : 2 });
  for (const row of oneCopierOfEach.values()) {
    circle(context, shownAt(row), dots.radius * (areMany ? 1.5 : 3.5));
    context.stroke();
  }
}

// It can be seen even between two dots of the same height.
function drawSaggingLine(context, [x, y], [endX, endY]) {
  const sag = 0.7 * Math.abs(x - endX);
  context.beginPath();
  context.moveTo(x, y);
  context.quadraticCurveTo((x + endX) / 2, (y + endY) / 2 + sag, endX, endY);
  context.stroke();
}

// Successes go on top, so that the first few are never hidden in the crowd.
function drawDots(context, dots, { picture, moment, palette, colours }) {
  const places = moment ? moment.colours : picture.colours;
  const children = moment?.children;
  const asBorn = { colour: colours.unlearned, shape: "square" };
  const swatchOf = (row) => (moment && isAsBorn(moment, row) ? asBorn : palette[places[row]]);
  const rings = dots.rows.filter((row) => swatchOf(row).hollow);
  rings.sort((one, other) => places[one] - places[other]); // learners lie on the others
  const filled = dots.rows.filter((row) => !swatchOf(row).hollow);

  const areaOfParent = (row) => Math.max(CHILDLESS_AREA, Math.min(children[row], 100) / 1.5);
  const areaOf = (row) => (children ? mix(1, areaOfParent(row), moment.progress) : 1);
  const draw = (rows, growth) => {
    const radiusOf = (row) => growth * dots.radius * Math.sqrt(areaOf(row));
    drawAgents(context, rows, {
      at: dots.nowAt,
      radiusOf,
      swatchOf,
      rim: children && colours.paper,
    });
  };
  const standOut = !children && filled.length < picture.size / 30;
  draw(rings, 1);
  draw(filled, standOut ? 1.7 : 1);
}

function layoutOf(dots, picture, em) {
  const reach = Math.max(dots.radius, 4);
  const highestFirst = (one, other) =>
    picture.y[other] - picture.y[one] || picture.x[other] - picture.x[one];
  return {
    round: true,
    order: () => [...dots.rows].sort(highestFirst),
    down: 1,
    across: -Math.ceil(picture.size / 20),
    box: (row) => [...dots.nowAt(row).map((middle) => middle - reach), 2 * reach, 2 * reach],
    rowAt(x, y) {
      const distances = dots.rows.map(dots.nowAt).map(([atX, atY]) => Math.hypot(atX - x, atY - y));
      const shortest = Math.min(...distances);
      return shortest < 3 * em ? distances.indexOf(shortest) : null;
    },
  };
}
