<!-- The canvas of one view of one population. It marks the chosen agent, and lets one be picked.
     `paint` draws the view and returns its layout: `box(row)`, `rowAt(x, y)`, and for the arrow
     keys `order()` and the steps `across` and `down` in that order. A new `scene` draws it again. -->
<template>
  <div class="agent-canvas">
    <canvas ref="canvas" tabindex="0" role="application" @click="click" @keydown="key" @blur="cursor = null"
            :aria-label="label + ' Arrow keys move among the agents, and Enter tells the life of one.'"></canvas>
  </div>
</template>

<script>
module.exports = {
  props: ["paint", "scene", "chosen", "label"],
  data: () => ({ cursor: null }),
  watch: { scene: "redraw", chosen: "redraw", cursor: "redraw" },
  mounted() {
    this.observer = new ResizeObserver(this.measure);
    this.observer.observe(this.$el);
  },
  beforeDestroy() { this.observer.disconnect(); },
  methods: {
    measure() {
      const { fontSize, fontFamily } = getComputedStyle(this.$el), canvas = this.$refs.canvas;
      const { clientWidth: width, clientHeight: height } = this.$el;
      this.room = { width, height, em: parseFloat(fontSize), fontFamily };
      [canvas.width, canvas.height] = [width, height].map(side => Math.round(side * devicePixelRatio));
      this.redraw();
    },
    redraw() {
      if (!this.room || !this.room.width || !this.room.height) return;
      const { width, height, em, fontFamily } = this.room, context = this.$refs.canvas.getContext("2d", { alpha: false });
      context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
      Object.assign(context, { fillStyle: "#fff" }).fillRect(0, 0, width + 1, height + 1);
      context.save();
      Object.assign(context, { font: `${0.92 * em}px ${fontFamily}`, textBaseline: "middle", lineJoin: "round" });
      this.layout = this.paint(context, this.room);
      context.restore();
      for (const row of [this.chosen, this.cursor === null ? null : this.layout.order()[this.cursor]]) {
        if (row === null || row === undefined) continue;
        const [x, y, across, down] = this.layout.box(row);
        context.beginPath();
        context.roundRect(x - 2, y - 2, across + 4, down + 4, this.layout.round ? across : 1);
        for (const [strokeStyle, lineWidth] of [["#fff", 6], ["#000", 2.5]]) Object.assign(context, { strokeStyle, lineWidth }).stroke();
      }
    },
    // A swipe ends in no click, so scrolling over the agents picks none.
    click(event) {
      const box = this.$refs.canvas.getBoundingClientRect();
      const row = this.layout.rowAt(event.clientX - box.left, event.clientY - box.top);
      if (row !== null) this.$emit("pick", row);
    },
    key(event) {
      const { across, down } = this.layout, order = this.layout.order();
      const move = { ArrowUp: -down, ArrowDown: down, ArrowLeft: -across, ArrowRight: across }[event.key];
      const within = place => Math.max(0, Math.min(order.length - 1, place));
      if (move) this.cursor = this.cursor === null ? Math.max(0, order.indexOf(this.chosen)) : within(this.cursor + move);
      else if (event.key === "Enter") this.$emit("pick", order[within(this.cursor || 0)]);
      else return;
      event.preventDefault();
    },
  },
};
</script>

<style>
.agent-canvas { position: relative; flex: 1; min-height: 0; }
.agent-canvas canvas { position: absolute; inset: 0; width: 100%; height: 100%; cursor: pointer; }
</style>
