// Finds the changes of the pictures that would be flashes if they came quickly, since flashes can
// cause seizures. The numbers are those of "general flash and red flash thresholds" in WCAG 2.1.

export const HOLD = 170; // ms for each such change. Three flashes a second are six changes.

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

export class Changes {
  constructor() {
    this.recent = []; // a change may take several pictures
  }

  // Takes the ImageData of a new picture, and says whether it completes a large change.
  isLarge(image, now) {
    const picture = { ...shadesOf(image), width: image.width, shownFrom: now };
    const wasShownLately = (_, place) => (this.recent[place + 1]?.shownFrom ?? now) > now - HOLD;
    const earlier = this.recent.filter(wasShownLately);
    const isLarge = earlier.some((each) => differMuch(each, picture));
    this.recent = isLarge ? [picture] : [...earlier, picture];
    return isLarge;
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

function shadesOf({ data }) {
  const luminance = new Float32Array(data.length / 4);
  const isRed = new Float32Array(data.length / 4);
  for (let point = 0; point < luminance.length; point++) {
    const red = LIGHT[data[4 * point]];
    const green = LIGHT[data[4 * point + 1]];
    const blue = LIGHT[data[4 * point + 2]];
    luminance[point] = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
    isRed[point] = red > RED_SHARE * (red + green + blue);
  }
  return { luminance, isRed };
}

function differMuch(one, other) {
  const hasOtherSize = one.width !== other.width || one.isRed.length !== other.isRed.length;
  if (hasOtherSize) return true;
  return ["luminance", "isRed"].some(
    (shade) =>
      risesInOneField(one[shade], other[shade], one.width) ||
      risesInOneField(other[shade], one[shade], one.width),
  );
}

// Whether enough points rise within a field, wherever that field is laid.
function risesInOneField(before, after, width) {
  const [across, down] = FIELD.map((side) => Math.round(side / SPACING));
  const hasRisen = (point) => before[point] < PALE && after[point] - before[point] >= LEAST_STEP;
  const inColumn = new Uint8Array(width); // the risen points among the last `down` rows
  for (let start = 0; start < before.length; start += width) {
    let inField = 0;
    for (let x = 0; x < width; x++) {
      inColumn[x] += hasRisen(start + x);
      if (start >= down * width) inColumn[x] -= hasRisen(start - down * width + x);
      inField += inColumn[x] - (x >= across ? inColumn[x - across] : 0);
      if (inField > LARGE_SHARE * across * down) return true;
    }
  }
  return false;
}
