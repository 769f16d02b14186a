// A picture for a slide, of 1920 by 1080 pixels, with the words that it has on the page.
//
// Those `words` are:
//   title, notes   the heading, and short facts in a row under it
//   key            entries, each with a `label` and with what markers.js draws as its sample
//   caption        the sentences under the key

import { setPen, wrapText } from "./canvas.js";
import { fileName, saveFile } from "./files.js";
import { drawSample, sampleWidth } from "./markers.js";

const [WIDTH, HEIGHT, SCALE] = [960, 540, 2];
const EM = 17;
const ROW = 1.3 * EM;
const MARGIN = EM;
const FONT_FAMILY = 'system-ui, "Segoe UI", Roboto, sans-serif';
const SMALL_FONT = `${0.85 * EM}px ${FONT_FAMILY}`;

// `paint(context, { width, height, em, scale, fontFamily })` draws the picture, from (0, 0).
export function saveSlide({ title, notes = [], key = [], caption = "" }, paint, colours) {
  const canvas = document.createElement("canvas");
  Object.assign(canvas, { width: SCALE * WIDTH, height: SCALE * HEIGHT });
  const context = canvas.getContext("2d");
  context.scale(SCALE, SCALE);
  context.fillStyle = colours.paper;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  context.textBaseline = "middle";

  context.font = `600 ${1.2 * EM}px ${FONT_FAMILY}`;
  const belowTitle = writeRows(context, rowsOf(context, title), MARGIN, colours.ink);
  context.font = SMALL_FONT;
  const top = writeRows(context, rowsOf(context, notes.join(" · ")), belowTitle, colours.ink);

  const captionRows = rowsOf(context, caption);
  const captionTop = HEIGHT - MARGIN - captionRows.length * ROW;
  writeRows(context, captionRows, captionTop, colours.muted);
  const keyTop = drawKey(context, key, captionTop, colours.ink);

  const room = { width: WIDTH - 2 * MARGIN, height: keyTop - top - EM / 2 };
  context.font = `${EM}px ${FONT_FAMILY}`;
  context.translate(MARGIN, top);
  paint(context, { ...room, em: EM, scale: SCALE, fontFamily: FONT_FAMILY });
  canvas.toBlob((picture) => saveFile(fileName(title, "png"), picture));
}

function rowsOf(context, text) {
  return text ? wrapText(context, text, WIDTH - 2 * MARGIN) : [];
}

// Returns where they end.
function writeRows(context, rows, top, colour) {
  setPen(context, { colour });
  rows.forEach((row, i) => context.fillText(row, MARGIN, top + (i + 0.5) * ROW));
  return top + rows.length * ROW;
}

// Draws the key so that it ends at `bottom`, and returns where it starts.
function drawKey(context, key, bottom, ink) {
  const placed = [];
  let rows = 0;
  let x = Infinity;
  for (const entry of key) {
    const width = (sampleWidth(entry) + 0.4) * EM + context.measureText(entry.label).width;
    if (x + width > WIDTH - MARGIN) [x, rows] = [MARGIN, rows + 1];
    placed.push({ entry, x, row: rows - 1 });
    x += width + EM;
  }

  const top = bottom - rows * ROW;
  for (const { entry, x, row } of placed) {
    const y = top + (row + 0.5) * ROW;
    drawSample(context, entry, [x, y], EM);
    setPen(context, { colour: ink });
    const start = x + (sampleWidth(entry) + 0.4) * EM;
    context.fillText(entry.label, start, y, WIDTH - MARGIN - start);
  }
  return top;
}
