<!-- Every agent of a population: a row each, running on in columns like a newspaper. -->
<template>
  <div class="agent-grid">
    <canvas ref="canvas" tabindex="0" role="application" @pointerdown="press" @keydown="key" @blur="cursor = null"
            :aria-label="picture.size + ' agents. Arrow keys move among them, and Enter tells the life of one.'"></canvas>
  </div>
</template>

<script>
function bytes(text) {
  const letters = atob(text), found = new Uint8Array(letters.length);
  for (let i = 0; i < found.length; i++) found[i] = letters.charCodeAt(i);
  return found;
}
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

module.exports = {
  inject: ["lab"],
  props: ["picture", "target", "chosen"],
  data: () => ({ cursor: null }),
  watch: { picture: "redraw", chosen: "redraw", cursor: "redraw" },
  mounted() {
    this.observer = new ResizeObserver(this.redraw);
    this.observer.observe(this.$el);
  },
  beforeDestroy() { this.observer.disconnect(); },
  methods: {
    redraw() {
      const { size, length } = this.picture, canvas = this.$refs.canvas;
      const room = [this.$el.clientWidth, this.$el.clientHeight].map(side => Math.round(side * devicePixelRatio));
      if (!room[0] || !room[1]) return;
      const layout = this.layout = arrange(size, length, ...room);
      const context = canvas.getContext("2d");
      if (!this.image || canvas.width !== layout.width || canvas.height !== layout.height) {
        [canvas.width, canvas.height] = [layout.width, layout.height];
        this.image = context.createImageData(layout.width, layout.height);
      }
      this.rows = new Uint16Array(bytes(this.picture.rows).buffer);
      this.paint(new Uint32Array(this.image.data.buffer).fill(pixel("#ffffff")));
      context.putImageData(this.image, 0, 0);
      for (const place of [this.rows.indexOf(this.chosen), this.cursor]) {
        if (place === null || place < 0) continue;
        const [x, y] = this.corner(place);
        context.lineWidth = 2 * devicePixelRatio;
        context.strokeRect(x, y - 1, (length + MARGIN - 1.5) * layout.cell, layout.tall + 2);
      }
    },
    corner(place) {
      const { rows, columns, tall, width } = this.layout;
      return [Math.floor(Math.floor(place / rows) * width / columns), (place % rows) * tall];
    },
    paint(pixels) {
      const { size, length } = this.picture, { cell, tall, width } = this.layout, colours = this.lab.colours;
      const [ones, unknown, fitness, modes] = ["ones", "unknown", "fitness", "modes"].map(name => bytes(this.picture[name]));
      const [plastic, bar, track] = [colours.plastic, colours.fitness, "#eceff2"].map(pixel), modeColours = colours.modes.map(pixel);
      // For each locus, the colour of a 0 and of a 1.
      const palette = Array.from({ length }, (_, locus) => (
        !this.target ? [colours.zero, colours.one]
          : this.target[locus] === "1" ? [colours.wrong, colours.right] : [colours.right, colours.wrong]
      ).map(pixel));
      const gap = Math.min(cell, tall) >= 6 ? 1 : 0;
      for (let place = 0; place < size; place++) {
        const [x, y] = this.corner(place), top = Math.floor(y), start = top * width + x;
        const span = (from, to, colour) => pixels.fill(colour, start + Math.round(from * cell), start + Math.round(to * cell) - gap);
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
    press(event) {
      const { rows, columns, tall, height } = this.layout, box = this.$refs.canvas.getBoundingClientRect();
      const column = Math.floor((event.clientX - box.left) / box.width * columns);
      const row = Math.floor((event.clientY - box.top) / box.height * height / tall);
      if (row < rows && column * rows + row < this.picture.size) this.$emit("pick", this.rows[column * rows + row]);
    },
    key(event) {
      const move = { ArrowUp: -1, ArrowDown: 1, ArrowLeft: -this.layout.rows, ArrowRight: this.layout.rows }[event.key];
      const within = place => Math.max(0, Math.min(this.picture.size - 1, place));
      if (move) this.cursor = this.cursor === null ? 0 : within(this.cursor + move);
      else if (event.key === "Enter") this.$emit("pick", this.rows[within(this.cursor || 0)]);
      else return;
      event.preventDefault();
    },
  },
};
</script>

<style>
.agent-grid { position: relative; flex: 1; min-height: 0; }
.agent-grid canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: pointer; }
</style>
