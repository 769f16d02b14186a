<!-- Each locus is a band that runs through the generations, divided by the shares of its alleles. -->
<template>
  <figure class="locus-history">
    <figcaption><b>{{ title }}</b></figcaption>
    <div class="body">
      <div class="loci muted" aria-hidden="true"><span>1</span><span class="word">locus</span><span>{{ length }}</span></div>
      <div ref="plot" class="plot">
        <canvas ref="canvas" role="img" :aria-label="title + ': the alleles at each locus, over the generations'"
                @pointermove="hovered = at($event)" @pointerleave="hovered = null" @click="$emit('pick', at($event).generation)"></canvas>
        <div v-if="cursor !== null" class="now" :style="{ left: 100 * (cursor + 0.5) / (last + 1) + '%' }"></div>
      </div>
    </div>
    <div class="generations muted"><span>0</span><span :role="reading ? 'tooltip' : null">{{ reading || "Generation" }}</span><span>{{ last }}</span></div>
  </figure>
</template>

<script>
const pixel = hex => new Uint32Array(Uint8Array.of(...[1, 3, 5].map(i => parseInt(hex.substr(i, 2), 16)), 255).buffer)[0];

module.exports = {
  inject: ["lab"],
  // `values` has two bytes for each locus of each generation: the shares of right (or 1) and of ?.
  props: ["title", "values", "length", "last", "cursor", "needle"],
  data: () => ({ hovered: null }),
  computed: {
    reading() {
      if (!this.hovered || this.hovered.generation >= this.values.length) return "";
      const { generation, locus } = this.hovered, bytes = atob(this.values[generation]);
      const [right, open] = [locus, this.length + locus].map(i => Math.round(bytes.charCodeAt(i) / 2.55));
      return `Generation ${generation}, locus ${locus + 1}: ${right}% ${this.needle ? "right" : "1"}, ${open}% ?`;
    },
  },
  watch: { values: "redrawSoon", last: "redrawSoon" },
  mounted() {
    this.observer = new ResizeObserver(this.redraw);
    this.observer.observe(this.$refs.plot);
  },
  beforeDestroy() {
    this.observer.disconnect();
    clearTimeout(this.timer);
  },
  methods: {
    redrawSoon() { this.timer ||= setTimeout(this.redraw, 100); },
    redraw() {
      this.timer = null;
      const { canvas, plot } = this.$refs, { values, length, last, needle } = this, colours = this.lab.colours;
      // The browser scales the picture, so every locus gets the same height.
      const band = Math.max(6, Math.round(plot.clientHeight * devicePixelRatio / length)), width = plot.clientWidth || 1;
      [canvas.width, canvas.height] = [width, band * length];
      const [right, open, wrong] = [needle ? colours.right : colours.one, colours.plastic, needle ? colours.wrong : colours.zero].map(pixel);
      const image = new ImageData(width, band * length), pixels = new Uint32Array(image.data.buffer);
      for (let x = 0; x < width; x++) {
        const value = values[Math.floor(x * (last + 1) / width)];
        if (!value) break;
        const bytes = atob(value);
        for (let locus = 0; locus < length; locus++) {
          const [low, middle] = [bytes.charCodeAt(locus), bytes.charCodeAt(length + locus)];
          for (let y = 1; y < band; y++) {
            const level = 255 * (band - y - 0.5) / (band - 1);
            pixels[(locus * band + y) * width + x] = level < low ? right : level < low + middle ? open : wrong;
          }
        }
      }
      canvas.getContext("2d").putImageData(image, 0, 0);
    },
    at(event) {
      const box = this.$refs.canvas.getBoundingClientRect(), place = (part, count) => Math.max(0, Math.min(count - 1, Math.floor(part * count)));
      return { generation: place((event.clientX - box.left) / box.width, this.last + 1), locus: place((event.clientY - box.top) / box.height, this.length) };
    },
  },
};
</script>

<style>
.locus-history { display: flex; flex-direction: column; margin: 0; padding: 2px 8px 0 4px; min-width: 0; font-size: 0.9em; border: 1px solid var(--line); border-radius: 8px; }
.locus-history .body { display: flex; flex: 1; min-height: 0; }
.locus-history .loci { display: flex; flex-direction: column; justify-content: space-between; align-items: center; width: 1.8em; line-height: 1; }
.locus-history .word { writing-mode: vertical-rl; transform: rotate(180deg); }
.locus-history .plot { position: relative; flex: 1; background: var(--wash); }
.locus-history canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: pointer; }
.locus-history .now { position: absolute; top: 0; bottom: 0; border-left: 2px solid var(--ink); pointer-events: none; }
.locus-history .generations { display: flex; justify-content: space-between; margin-left: 1.8em; white-space: nowrap; }
</style>
