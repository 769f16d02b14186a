// The Map: a marker for each agent, in the place where it lives.

import { setPen } from "../../shared/canvas.js";
import { drawAgents } from "./dots.js";
import { allRows, circle, clipTo, path } from "./shapes.js";

const MARGIN = 3;
const RADIUS = { filled: 0.48, hollow: 0.3 }; // of a marker, in sides of its square

export function paintMap(context, room, scene) {
  const { picture, moment, neighbours, colours } = scene;
  const grid = arrange(picture, room);
  setPen(context, { colour: colours.wash });
  context.fillRect(grid.left, grid.top, grid.columns * grid.side, grid.rows * grid.side);
  if (moment?.children) drawParents(context, grid, scene);
  else drawMarkers(context, grid, scene);
  setPen(context, { colour: colours.ink, alpha: 0.85 });
  for (const row of neighbours || []) drawDot(context, grid, row, Math.max(1, 0.15 * grid.side));
  if (moment?.beat === "learn") drawCopying(context, grid, scene);

  return {
    order: () => allRows(picture.size),
    across: 1,
    down: grid.columns,
    box: (row) => [...grid.corner(row), grid.side, grid.side],
    rowAt(x, y) {
      const column = Math.floor((x - grid.left) / grid.side);
      const row = Math.floor((y - grid.top) / grid.side) * grid.columns + column;
      const isInside = column >= 0 && column < grid.columns && row >= 0 && row < picture.size;
      return isInside ? row : null;
    },
  };
}

function arrange({ shape: [rows, columns] }, { width, height }) {
  const side = Math.min((width - 2 * MARGIN) / columns, (height - 2 * MARGIN) / rows);
  const left = (width - columns * side) / 2;
  const top = (height - rows * side) / 2;
  const corner = (row) => [left + (row % columns) * side, top + Math.floor(row / columns) * side];
  const centre = (row) => corner(row).map((edge) => edge + side / 2);
  return { rows, columns, side, left, top, corner, centre };
}

function drawMarkers(context, grid, { picture, moment, palette }) {
  const places = moment ? moment.colours : picture.colours;
  // Finding a marker takes longer than drawing it, so all of one kind are drawn together.
  const rowsByPlace = palette.map(() => []);
  places.forEach((place, row) => rowsByPlace[place].push(row));
  palette.forEach((swatch, place) => {
    const radius = grid.side * (swatch.hollow ? RADIUS.hollow : RADIUS.filled);
    drawAgents(context, rowsByPlace[place], {
      at: grid.centre,
      radiusOf: () => radius,
      swatchOf: () => swatch,
    });
  });
}

function drawDot(context, grid, row, radius) {
  circle(context, grid.centre(row), radius);
  context.fill();
}

// A dot's area shows the number of an agent's children.
function drawParents(context, grid, { moment, palette }) {
  const { children, colours, progress } = moment;
  const parents = allRows(children.length).filter((row) => children[row]);
  drawAgents(context, parents, {
    at: grid.centre,
    radiusOf: (row) => 0.24 * grid.side * Math.sqrt(Math.min(children[row], 100) * progress),
    swatchOf: (row) => palette[colours[row]],
  });
}

// A line from each copier to its demonstrator, who gets a dot.
function drawCopying(context, grid, { picture, moment, colours }) {
  const { copiers, demonstrators } = moment;
  clipTo(context, grid.left, grid.top, grid.columns * grid.side, grid.rows * grid.side);
  setPen(context, { colour: colours.ink, width: 1 });
  for (const row of copiers) {
    const [x, y] = grid.centre(row);
    const [across, down] = stepsBetween(row, demonstrators[row], picture);
    path(context, [
      [x, y],
      [x + across * grid.side, y + down * grid.side],
    ]);
    context.stroke();
  }
  for (const row of new Set(copiers.map((copier) => demonstrators[copier]))) {
    drawDot(context, grid, row, Math.max(1.5, 0.18 * grid.side));
  }
}

// The squares across and down from one place to another, over the edges if the map wraps.
export function stepsBetween(from, to, { shape: [rows, columns], size, wraps }) {
  const across = (to % columns) - (from % columns);
  const down = Math.floor(to / columns) - Math.floor(from / columns);
  if (!wraps) return [across, down];
  const shortest = (steps, round) => steps - round * Math.round(steps / round);
  if (rows * columns === size) return [shortest(across, columns), shortest(down, rows)];
  // With a short last row, the rows join in one spiral.
  const along = shortest(to - from, size);
  const sideways = shortest(along, columns);
  return [sideways, (along - sideways) / columns];
}
