// The markers of agents and of lines, and their samples in a key.
//
// A marker has a `colour`, and a `shape` that tells it from the others without that colour.
// It may be `hollow`, have a darker `edge`, or have a `size` or a `breadth` below 1.

import { setPen } from "./canvas.js";

export const EDGE = 1.2; // px, the width of the line around a marker
export const REACH = 1.4; // in radii, of the furthest corner of any shape

// SVG paths around (0, 0). Each looks about as large as the circle, whose radius is 10.
const SHAPES = {
  circle: "M10 0A10 10 0 0 0 -10 0A10 10 0 0 0 10 0z",
  square: "M-9 -9H9V9H-9z",
  diamond: "M0 -12L12 0L0 12L-12 0z",
  triangle: "M0 -12L12 9H-12z",
  "triangle down": "M0 12L12 -9H-12z",
  "triangle left": "M-12 0L9 12V-12z",
  "triangle right": "M12 0L-9 12V-12z",
  plus: "M-4 -12H4V-4H12V4H4V12H-4V4H-12V-4H-4z",
  cross: "M0 -5L6 -11L11 -6L5 0L11 6L6 11L0 5L-6 11L-11 6L-5 0L-11 -6L-6 -11z",
  star: "M0 -13L4 -4L13 -4L6 3L8 12L0 7L-8 12L-6 3L-13 -4L-4 -4z",
  hourglass: "M-10 -10H10L2 0L10 10H-10L-2 0z",
  "bow tie": "M-10 -10V10L0 2L10 10V-10L0 -2z",
};

export function drawMarker(context, { colour, shape, hollow, edge, ...more }, [x, y], radius) {
  const { size = 1, breadth = 1 } = more;
  const scale = (size * radius) / 10;
  const outline = new Path2D(SHAPES[shape]);
  // A hollow one is white inside, or a crowd of them would look filled.
  const [inside, outside] = hollow ? ["#fff", colour] : [colour, edge];
  context.save();
  context.transform(breadth * scale, 0, 0, scale, x, y);
  context.lineJoin = "round";
  setPen(context, { colour: inside });
  context.fill(outline);
  if (outside) {
    setPen(context, { colour: outside, width: Math.min(EDGE, 7 * scale) / scale });
    context.stroke(outline);
  }
  context.restore();
}

// Strokes the present path in a line's colour, over its edge if it has one.
export function strokeAs(context, line) {
  if (line.edge) {
    setPen(context, { ...line, colour: line.edge, width: line.width + 2.5 });
    context.stroke();
  }
  setPen(context, line);
  context.stroke();
}

// In em. An entry of a key is a marker, a `ramp` of markers, or a `line` that may have one on it.
export const sampleWidth = ({ ramp, line }) => ramp?.length ?? (line ? 1.7 : 1);

// From `x` to the right, with `y` as its middle.
export function drawSample(context, entry, [x, y], em) {
  const width = sampleWidth(entry) * em;
  if (entry.line) {
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + width, y);
    strokeAs(context, { ...entry, width: 2, dash: entry.dash && [em / 4, em / 6] });
  }
  const markers = entry.ramp ?? (entry.shape ? [entry] : []);
  markers.forEach((marker, place) => {
    const middle = x + ((place + 0.5) * width) / markers.length;
    drawMarker(context, marker, [middle, y], (entry.line ? 0.3 : 0.36) * em);
  });
}
