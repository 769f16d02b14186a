// Colours as the 32-bit pixels of an ImageData, which are much faster to fill than rectangles.

// From a colour such as "#0072b2".
export function pixel(hex) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(hex.slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(red, green, blue, 255).buffer)[0];
}

// A quarter of the colour, and three quarters of white.
export function faded(colour) {
  return (((colour >>> 2) & 0x3f3f3f) + 0xffbfbfbf) >>> 0;
}

// Of bits that NumPy has packed.
export const bitAt = (bytes, index) => (bytes[index >> 3] >> (7 - (index & 7))) & 1;
