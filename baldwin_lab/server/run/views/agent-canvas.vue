<!-- The canvas of one population. It marks the chosen agent, and lets one be picked. -->
<template>
  <div class="agent-canvas" :class="{ pickable }">
    <span v-if="pickable" class="unseen">{{ description }}</span>
    <canvas
      ref="canvas"
      v-bind="pickable ? asSlider : { role: 'img', 'aria-label': description }"
      @click="click"
      @keydown="press"
      @blur="cursor = null"
    ></canvas>
  </div>
</template>

<script>
import { roundedRectangle, setPen } from "../../shared/canvas.js";
import { paintPopulation } from "./painting.js";

export default {
  props: {
    scene: { type: Object, required: true }, // see painting.js
    heading: { type: String, required: true },
    description: { type: String, required: true },
    describeAgent: { type: Function, required: true }, // from its row
    pickable: Boolean,
  },
  data: () => ({ cursor: null }), // the keyboard's place in the layout's order
  computed: {
    // A screen reader lets a slider have the arrow keys, and speaks each of its moves.
    asSlider() {
      return {
        role: "slider",
        tabindex: 0,
        "aria-label": `Agents of ${this.heading}. Enter tells the life of one.`,
        "aria-valuemin": 0,
        "aria-valuemax": this.scene.picture.size,
        "aria-valuenow": Math.min(this.scene.picture.size, (this.cursor ?? -1) + 1),
        "aria-valuetext": this.agentAtCursor,
      };
    },
    agentAtCursor() {
      if (this.cursor === null) return "Press the down arrow to move among them";
      const row = this.rowAtCursor();
      return `Agent ${row + 1}: ${this.describeAgent(row)}`;
    },
  },
  watch: { scene: "redraw", cursor: "redraw" },
  mounted() {
    this.observer = new ResizeObserver(this.measure);
    this.observer.observe(this.$el);
  },
  beforeDestroy() {
    this.observer.disconnect();
  },
  methods: {
    measure() {
      const { fontSize, fontFamily } = getComputedStyle(this.$el);
      const { clientWidth: width, clientHeight: height } = this.$el;
      const scale = devicePixelRatio;
      this.room = { width, height, em: parseFloat(fontSize), scale, fontFamily };
      this.$refs.canvas.width = Math.round(width * scale);
      this.$refs.canvas.height = Math.round(height * scale);
      this.redraw();
    },
    redraw() {
      const { room, scene } = this;
      if (!room?.width || !room.height) return;
      const context = this.$refs.canvas.getContext("2d", { alpha: false });
      context.setTransform(room.scale, 0, 0, room.scale, 0, 0);
      context.fillStyle = scene.colours.paper;
      context.fillRect(0, 0, room.width + 1, room.height + 1);
      this.layout = paintPopulation(context, room, scene);
      if (scene.chosen !== null) this.mark(context, scene.chosen);
      if (this.cursor !== null) this.mark(context, this.rowAtCursor());
    },
    mark(context, row) {
      const [x, y, width, height] = this.layout.box(row);
      context.beginPath();
      roundedRectangle(context, x - 2, y - 2, width + 4, height + 4, this.layout.round ? width : 1);
      setPen(context, { colour: "#fff", width: 6 });
      context.stroke();
      setPen(context, { colour: "#000", width: 2.5 });
      context.stroke();
    },
    rowAtCursor() {
      const order = this.layout.order();
      return order[Math.min(this.cursor ?? 0, order.length - 1)];
    },
    // A swipe ends in no click, so scrolling over the agents picks none.
    click({ clientX, clientY }) {
      const { left, top } = this.$refs.canvas.getBoundingClientRect();
      const row = this.layout.rowAt(clientX - left, clientY - top);
      if (this.pickable && row !== null) this.$emit("pick", row);
    },
    press(event) {
      const { across, down } = this.layout;
      const steps = {
        ArrowUp: -down,
        ArrowDown: down,
        ArrowLeft: -across,
        ArrowRight: across,
        Home: -Infinity,
        End: Infinity,
      };
      if (event.key === "Enter") this.$emit("pick", this.rowAtCursor());
      else if (event.key in steps) this.moveCursor(steps[event.key]);
      else return;
      event.preventDefault();
    },
    // The first arrow shows the cursor, on the chosen agent if there is one.
    moveCursor(step) {
      const order = this.layout.order();
      const isFirst = this.cursor === null && Number.isFinite(step);
      const place = isFirst ? order.indexOf(this.scene.chosen) : this.cursor + step;
      this.cursor = Math.max(0, Math.min(order.length - 1, place));
    },
  },
};
</script>

<style>
.agent-canvas {
  position: relative;
}
.agent-canvas canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
.agent-canvas.pickable canvas {
  cursor: pointer;
}
</style>
