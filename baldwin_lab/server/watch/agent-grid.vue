<!-- Genes: a row for each agent, running on in columns like a newspaper. -->
<template>
  <agent-canvas class="agent-grid" :paint="paint" :scene="[picture, target]" :chosen="chosen"
                :label="`The genes of ${picture.size} agents. ${picture.summary}.`" @pick="$emit('pick', $event)"></agent-canvas>
</template>

<script>
const pixel = hex => new Uint32Array(Uint8Array.of(...[1, 3, 5].map(i => parseInt(hex.substr(i, 2), 16)), 255).buffer)[0];
const MARGIN = 8.5; // in loci: a gap, the mode, a gap, the fitness bar, and the gutter

// The number of columns that makes a locus largest. If no locus would get a whole pixel,
// the picture is drawn larger and the browser shrinks it.
function arrange(size, length, width, height) {
  let best = null;
  for (let columns = 1; columns <= size; columns++) {
    const rows = Math.ceil(size / columns), cell = width / columns / (length + MARGIN);
    if (cell < 1) break;
    const tall = Math.min(height / rows, 1.5 * cell), merit = Math.min(cell, 1.4 * tall);
    if (tall >= 1 && (!best || merit > best.merit)) best = { columns, rows, cell, tall, merit, width, height };
  }
  return best || arrange(size, length, 2 * width, 2 * height);
}

// A quarter of the colour, and three quarters of white.
const faded = colour => ((colour >>> 2 & 0x3f3f3f) + 0xffbfbfbf) >>> 0;

module.exports = {
  inject: ["lab"],
  props: ["picture", "target", "chosen"],
  methods: {
    paint(context, { width, height }) {
      const { size, length, rows: order } = this.picture;
      const layout = this.layout = arrange(size, length, context.canvas.width, context.canvas.height);
      if (!this.image || this.image.width !== layout.width || this.image.height !== layout.height) {
        this.image = new ImageData(layout.width, layout.height);
      }
      this.fill(new Uint32Array(this.image.data.buffer).fill(pixel("#ffffff")));
      if (layout.width === context.canvas.width) context.putImageData(this.image, 0, 0);
      else {
        const large = Object.assign(document.createElement("canvas"), { width: layout.width, height: layout.height });
        large.getContext("2d").putImageData(this.image, 0, 0);
        context.drawImage(large, 0, 0, width, height);
      }
      const { rows, columns, cell, tall } = layout, scale = width / layout.width;
      return {
        down: 1, across: rows, order: () => order,
        box: row => [...this.corner(order.indexOf(row)), (length + MARGIN - 1.5) * cell, tall].map(side => side * scale),
        rowAt(x, y) {
          const line = Math.floor(y / scale / tall), place = Math.floor(x / width * columns) * rows + line;
          return line < rows && place < size ? order[place] : null;
        },
      };
    },
    corner(place) {
      const { rows, columns, tall, width } = this.layout;
      return [Math.floor(Math.floor(place / rows) * width / columns), (place % rows) * tall];
    },
    fill(pixels) {
      const { size, length, ones, unknown, fitness, modes, lit } = this.picture;
      const { cell, tall, width } = this.layout, colours = this.lab.colours;
      const [plastic, bar, track] = [colours.plastic, colours.fitness, "#eceff2"].map(pixel), modeColours = colours.modes.map(pixel);
      // For each locus, the colour of a 0 and of a 1.
      const palette = Array.from({ length }, (_, locus) => (
        !this.target ? [colours.zero, colours.one]
          : this.target[locus] === "1" ? [colours.wrong, colours.right] : [colours.right, colours.wrong]
      ).map(pixel));
      const gap = Math.min(cell, tall) >= 6 ? 1 : 0;
      for (let place = 0; place < size; place++) {
        const [x, y] = this.corner(place), top = Math.floor(y), start = top * width + x, dim = lit && !lit[place];
        const span = (from, to, colour) => pixels.fill(dim ? faded(colour) : colour, start + Math.round(from * cell), start + Math.round(to * cell) - gap);
        for (let locus = 0; locus < length; locus++) {
          const at = place * length + locus, bit = 128 >> (at & 7);
          span(locus, locus + 1, unknown[at >> 3] & bit ? plastic : palette[locus][ones[at >> 3] & bit ? 1 : 0]);
        }
        span(length + 0.5, length + 2, modeColours[modes[place]]);
        span(length + 2.5, length + 7, track);
        span(length + 2.5, length + 2.5 + 4.5 * fitness[place] / 255, bar);
        const end = start + Math.round((length + 7) * cell);
        for (let line = 1; top + line < Math.floor(y + tall + 1e-6) - gap; line++) pixels.copyWithin(start + line * width, start, end);
      }
    },
  },
};
</script>
