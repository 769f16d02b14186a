// "Each locus": a band for each locus, divided by its alleles' shares in each generation.
//
// A `history` holds the `values` of each generation as records.py encodes them, the run's `setup`,
// the `events` of this population, and the page's `colours`.

import { setPen, strokeBetween, write } from "../../shared/canvas.js";
import { EVENT_DASH } from "../../shared/chart-words.js";
import { fromBase64 } from "../../shared/files.js";
import { pixel } from "./pixels.js";
import { cell } from "./view-words.js";

const LOWEST_BAND = 6; // in pixels

// For each locus, the share of right alleles (or of 1s) and the share of ?.
export function sharesIn({ values, setup: { length } }, generation) {
  const bytes = fromBase64(values[generation]);
  return Array.from({ length }, (_, locus) => [bytes[locus] / 255, bytes[length + locus] / 255]);
}

// From the bottom of a band to its top.
export function allelesOf({ setup, colours }) {
  const [lower, upper] = setup.needle ? ["right", "wrong"] : ["one", "zero"];
  return [
    cell(setup.needle ? "right" : "1", colours[lower], colours),
    cell("open (?)", colours.plastic, colours),
    cell(setup.needle ? "wrong" : "0", colours[upper], colours),
  ];
}

// The canvas gets whole pixels for each band. Scaled to `height`, all bands are then equally high.
export function drawBands(canvas, history, width, height) {
  const { length } = history.setup;
  const band = Math.max(LOWEST_BAND, Math.round(height / length));
  const image = new ImageData(Math.max(1, Math.round(width)), band * length);
  fillBands(new Uint32Array(image.data.buffer), history, image.width, band);
  Object.assign(canvas, { width: image.width, height: image.height });
  canvas.getContext("2d").putImageData(image, 0, 0);
}

function fillBands(pixels, history, width, band) {
  const [lower, middle, upper] = allelesOf(history).map(({ colour }) => pixel(colour));
  for (let x = 0; x < width; x++) {
    const generation = Math.floor((x * (history.setup.generations + 1)) / width);
    if (generation >= history.values.length) return;
    sharesIn(history, generation).forEach(([rightShare, openShare], locus) => {
      for (let y = 1; y < band; y++) {
        const level = (band - y - 0.5) / (band - 1);
        const above = level < rightShare + openShare ? middle : upper;
        pixels[(locus * band + y) * width + x] = level < rightShare ? lower : above;
      }
    });
  }
}

// The bands with their axes, for a slide.
export function paintLoci(context, { width, height, em, scale }, history) {
  const { setup, events, colours } = history;
  const [left, top, bottom] = [4.5 * em, 0.5 * em, height - 1.5 * em];
  const bands = document.createElement("canvas");
  drawBands(bands, history, scale * (width - left), scale * (bottom - top));
  setPen(context, { colour: colours.wash });
  context.fillRect(left, top, width - left, bottom - top);
  context.drawImage(bands, left, top, width - left, bottom - top);

  setPen(context, { colour: colours.caution, width: 2, dash: EVENT_DASH });
  for (const { at } of events) {
    const x = left + (at / (setup.generations + 1)) * (width - left);
    strokeBetween(context, [x, top], [x, bottom]);
  }

  write(context, "Locus 1", [left - em / 2, top + em / 2], "right", colours.muted);
  write(context, setup.length, [left - em / 2, bottom - em / 2], "right", colours.muted);
  write(context, 0, [left, bottom + em], "left", colours.muted);
  write(context, "Generation", [(left + width) / 2, bottom + em], "center", colours.muted);
  write(context, setup.generations, [width, bottom + em], "right", colours.muted);
}
