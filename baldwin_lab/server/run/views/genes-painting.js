// Genes: a row for each agent, running on in columns like a newspaper.

import { bitAt, faded, pixel } from "./pixels.js";

// What follows the loci in a row, in widths of a locus.
const MODE = 0.5;
export const MODE_WIDTHS = [0.5, 1, 1.75]; // no learning, guessing and copying differ in more than colour
const BAR = [2.5, 7];
const AFTER_LOCI = 8.5;

const images = new WeakMap(); // for each canvas, so that a frame need not make a new one

export function paintGenes(context, room, scene) {
  const { size, length, rows: order } = scene.picture;
  const [width, height] = [room.width, room.height].map((side) => Math.round(side * room.scale));
  const grid = arrange(size, length, width, height);
  const image = imageFor(context.canvas, grid);
  fillRows(new Uint32Array(image.data.buffer), grid, scene);
  if (grid.width === width) {
    const { e: left, f: top } = context.getTransform();
    context.putImageData(image, left, top);
  } else {
    drawShrunk(context, image, room);
  }

  const shrink = room.width / grid.width;
  const rowWidth = (length + BAR[1]) * grid.locusWidth;
  return {
    order: () => order,
    down: 1,
    across: grid.rows,
    box: (row) =>
      [...corner(grid, order.indexOf(row)), rowWidth, grid.rowHeight].map((side) => side * shrink),
    rowAt(x, y) {
      const line = Math.floor(y / shrink / grid.rowHeight);
      const place = Math.floor((x / room.width) * grid.columns) * grid.rows + line;
      return line < grid.rows && place < size ? order[place] : null;
    },
  };
}

// Finds the number of columns that makes a locus largest. If no locus would get a whole pixel,
// the picture is drawn larger and then shrunk.
export function arrange(size, length, width, height) {
  let best = null;
  for (let columns = 1; columns <= size; columns++) {
    const locusWidth = width / columns / (length + AFTER_LOCI);
    if (locusWidth < 1) break;
    const rows = Math.ceil(size / columns);
    const rowHeight = Math.min(height / rows, 1.5 * locusWidth);
    const merit = Math.min(locusWidth, 1.4 * rowHeight);
    if (rowHeight >= 1 && (!best || merit > best.merit)) {
      best = { columns, rows, locusWidth, rowHeight, merit, width, height };
    }
  }
  return best || arrange(size, length, 2 * width, 2 * height);
}

function corner({ rows, columns, rowHeight, width }, place) {
  const column = Math.floor(place / rows);
  return [Math.floor((column * width) / columns), (place % rows) * rowHeight];
}

function imageFor(canvas, { width, height }) {
  const last = images.get(canvas);
  if (last?.width !== width || last.height !== height) {
    images.set(canvas, new ImageData(width, height));
  }
  return images.get(canvas);
}

function drawShrunk(context, image, room) {
  const large = document.createElement("canvas");
  Object.assign(large, { width: image.width, height: image.height });
  large.getContext("2d").putImageData(image, 0, 0);
  context.drawImage(large, 0, 0, room.width, room.height);
}

// For each locus, the pixels of a 0 and of a 1.
function allelePixels({ picture, target, colours }) {
  return Array.from({ length: picture.length }, (_, locus) => {
    if (!target) return [colours.zero, colours.one].map(pixel);
    const pair = [colours.right, colours.wrong].map(pixel);
    return target[locus] === "0" ? pair : pair.reverse();
  });
}

function fillRows(pixels, grid, scene) {
  const { size, length, ones, unknown, fitness, modes, lit } = scene.picture;
  const { locusWidth, rowHeight, width } = grid;
  const { colours } = scene;
  const alleles = allelePixels(scene);
  const [open, bar, tip] = [colours.plastic, colours.fitnessBar, colours.ink].map(pixel);
  const modePixels = [colours.unlearned, colours.guess, colours.copy].map(pixel);
  const gap = Math.min(locusWidth, rowHeight) >= 6 ? 1 : 0;
  const tipWidth = Math.ceil(locusWidth / 4); // a dark end shows how long a pale bar is

  pixels.fill(pixel(colours.paper));
  for (let place = 0; place < size; place++) {
    const [x, y] = corner(grid, place);
    const start = Math.floor(y) * width + x;
    const at = (loci) => start + Math.round(loci * locusWidth);
    const isFaded = lit && !lit[place];
    const fill = (from, to, colour) =>
      pixels.fill(isFaded ? faded(colour) : colour, at(from), at(to) - gap);

    // The row's top line of pixels is drawn, and then copied down.
    for (let locus = 0; locus < length; locus++) {
      const index = place * length + locus;
      fill(locus, locus + 1, bitAt(unknown, index) ? open : alleles[locus][bitAt(ones, index)]);
    }
    const barLength = ((BAR[1] - BAR[0]) * fitness[place]) / 255;
    fill(length + MODE, length + MODE + MODE_WIDTHS[modes[place]], modePixels[modes[place]]);
    const barEnd = length + BAR[0] + barLength;
    fill(length + BAR[0], barEnd, bar);
    pixels.fill(isFaded ? faded(tip) : tip, at(barEnd) - gap - tipWidth, at(barEnd) - gap);
    const lines = Math.floor(y + rowHeight + 1e-6) - Math.floor(y) - gap;
    for (let line = 1; line < lines; line++) {
      pixels.copyWithin(start + line * width, start, at(length + BAR[1]));
    }
  }
}
