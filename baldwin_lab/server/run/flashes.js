// Says how long a picture must stay, so that the pictures do not flash. Flashes can cause seizures.
//
// WCAG 2.1 allows three flashes a second, which are six changes, or more in a quarter of any field.
// So a picture that changes a quarter of a field stays a sixth of a second, and one that changes
// less stays shorter in proportion. Less than a quarter can then change seven times in a second.

export const LONGEST_HOLD = 170; // ms

const FIELD = [341, 256]; // px, the middle of a person's sight
const LARGE_SHARE = 0.25; // of that field
const LEAST_STEP = 0.1; // in relative luminance
const PALE = 0.8; // a change between two paler shades does not count
const RED_SHARE = 0.8; // of all the light, in a saturated red

export const SPACING = 8; // px, between the points that are looked at
const SLANT = 0.04; // so that those points do not all fall in the gaps of the Map

// The light of each value of a colour channel.
const LIGHT = Float32Array.from({ length: 256 }, (_, value) => {
  const share = value / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

export class FlashLimit {
  // Takes the ImageData of each picture that is shown, and returns milliseconds.
  holdOf({ data, width, height }) {
    const hasOtherSize = width !== this.width || height !== this.height;
    if (hasOtherSize) {
      // How each point looked after its last change, since small steps add up.
      const [luminance, isRed] = [new Float32Array(width * height), new Uint8Array(width * height)];
      Object.assign(this, { width, height, luminance, isRed });
    }
    const changed = this.isRed.map((_, point) => this.noteChange(point, data));
    const share = hasOtherSize ? 1 : largestShare(changed, width);
    return LONGEST_HOLD * Math.min(1, share / LARGE_SHARE);
  }

  // Returns whether the point has changed.
  noteChange(point, data) {
    const red = LIGHT[data[4 * point]];
    const green = LIGHT[data[4 * point + 1]];
    const blue = LIGHT[data[4 * point + 2]];
    const before = this.luminance[point];
    const now = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    const isRed = Number(red > RED_SHARE * (red + green + blue));
    const hasStepped = Math.abs(now - before) >= LEAST_STEP && Math.min(now, before) < PALE;
    if (!hasStepped && isRed === this.isRed[point]) return false;
    this.luminance[point] = now;
    this.isRed[point] = isRed;
    return true;
  }
}

// A small copy of the canvases as they stand on the page, with a pixel for each point.
export function smallCopy(canvases) {
  const boxes = canvases.map((canvas) => canvas.getBoundingClientRect());
  const [left, top] = [boxes[0].left, boxes[0].top];
  const width = Math.max(...boxes.map((box) => box.right)) - left;
  const height = Math.max(...boxes.map((box) => box.bottom)) - top;
  const copy = Object.assign(document.createElement("canvas"), {
    width: 1 + (width + SLANT * height) / SPACING,
    height: 1 + (height + SLANT * width) / SPACING,
  });
  const context = copy.getContext("2d", { willReadFrequently: true });
  context.imageSmoothingEnabled = false;
  context.scale(1 / SPACING, 1 / SPACING);
  context.transform(1, SLANT, SLANT, 1, 0, 0);
  boxes.forEach((box, place) => {
    if (!canvases[place].width || !canvases[place].height) return;
    context.drawImage(canvases[place], box.left - left, box.top - top, box.width, box.height);
  });
  return context.getImageData(0, 0, copy.width, copy.height);
}

// The share of a field's points that have changed, where the field is laid to hold the most.
function largestShare(changed, width) {
  const [across, down] = FIELD.map((side) => Math.round(side / SPACING));
  const inColumn = new Uint8Array(width); // the changed points among the last `down` rows
  let most = 0;
  for (let start = 0; start < changed.length; start += width) {
    let inField = 0;
    for (let x = 0; x < width; x++) {
      inColumn[x] += changed[start + x];
      if (start >= down * width) inColumn[x] -= changed[start - down * width + x];
      inField += inColumn[x] - (x >= across ? inColumn[x - across] : 0);
      most = Math.max(most, inField);
    }
  }
  return most / (across * down);
}
