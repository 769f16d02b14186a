<!--
  A chart on a canvas. A `cursor` marks one x. The `chart` holds:

    title, xLabel
    notes, key, caption       more words, which stand around it on the page. See slide.js.
    lines      [{ label, colour, shape, values, xs?, width?, edge?, dash?, dots? }]
    legend     lines to name in a legend. Without it, each line is named at its end.
    left, right, fractions    the x axis, and whether its ticks may fall between whole numbers
    bottom, top               the y axis. Without them it fits the lines, and then:
    fromZero, log, scaleWith  whether it includes 0 or is logarithmic, and other lines to fit
    marks, markLabel          the xs at which one kind of thing happened, and its name
    events     [{ at, label }], each of which has a line, and an entry in the key
-->
<template>
  <figure class="line-chart">
    <canvas
      ref="canvas"
      role="img"
      :aria-label="description"
      :class="{ pickable: cursor !== undefined }"
      @pointermove="hovered = xAt($event)"
      @pointerleave="hovered = null"
      @click="$emit('pick', Math.round(xAt($event)))"
    ></canvas>
    <div v-if="cursor != null && plot" class="now" :style="plotFrom(cursor)"></div>
    <template v-if="reading">
      <div class="rule" :style="plotFrom(reading.x)"></div>
      <div class="reading" role="tooltip" :style="readingSide">
        <b>{{ chart.xLabel }} {{ reading.x }}</b>
        <div v-for="(line, i) in reading.lines" :key="i">
          <key-sample :entry="line"></key-sample>{{ line.label }} <b>{{ line.value }}</b>
        </div>
        <div v-for="event in reading.events" :key="event.label" class="event">
          {{ event.label }}
        </div>
      </div>
    </template>
    <chart-tools :words="words" :table="table" :paint="paint"></chart-tools>
  </figure>
</template>

<script>
import { paintChart } from "./chart-painting.js";
import { readingAt, xScale } from "./chart-values.js";
import { chartWords, describe, tableOf } from "./chart-words.js";

export default {
  inject: ["lab"],
  props: {
    chart: { type: Object, required: true },
    cursor: Number, // null where a click picks an x, but none is marked
  },
  data: () => ({ plot: null, hovered: null, description: "" }),
  computed: {
    words() {
      return chartWords(this.chart, this.lab.colours);
    },
    reading() {
      return this.hovered === null ? null : readingAt(this.chart, this.hovered);
    },
    // The tooltip keeps away from the pointer.
    readingSide() {
      const onRight = xScale(this.chart).share(this.reading.x) > 0.5;
      return onRight ? { left: `${this.plot.left + 4}px` } : { right: "4px" };
    },
  },
  watch: {
    // In a long run many generations share a pixel, so a live chart waits until it has grown by one.
    chart({ title, lines, right }) {
      const pixels = ((lines[0]?.values.length ?? 0) / right) * (this.room?.width ?? 0);
      const extent = `${Math.floor(pixels)} ${right} ${title}`;
      clearTimeout(this.timer);
      if (extent === this.extent) this.timer = setTimeout(this.redraw, 100);
      else this.redraw();
      this.extent = extent;
    },
  },
  mounted() {
    this.observer = new ResizeObserver(this.measure);
    this.observer.observe(this.$el);
    addEventListener("keydown", this.dismissReading);
  },
  beforeDestroy() {
    this.observer.disconnect();
    removeEventListener("keydown", this.dismissReading);
    clearTimeout(this.timer);
  },
  methods: {
    measure() {
      const { clientWidth: width, clientHeight: height } = this.$el;
      const { fontSize, fontFamily } = getComputedStyle(this.$el);
      const isLarge = width > 600 && height > 300;
      const em = Math.max(0.9 * parseFloat(fontSize), isLarge ? 15 : 0);
      this.room = { width, height, em, fontFamily };
      this.$refs.canvas.width = Math.round(width * devicePixelRatio);
      this.$refs.canvas.height = Math.round(height * devicePixelRatio);
      this.redraw();
    },
    redraw() {
      this.description = describe(this.chart);
      if (!this.room?.width) return;
      const { canvas } = this.$refs;
      const context = canvas.getContext("2d", { alpha: false });
      const scale = canvas.width / this.room.width;
      context.setTransform(scale, 0, 0, scale, 0, 0);
      Object.assign(context, { fillStyle: this.lab.colours.paper, globalAlpha: 1 });
      context.fillRect(0, 0, this.room.width + 1, this.room.height + 1);
      const plot = paintChart(context, this.chart, this.room, this.lab.colours);
      if (JSON.stringify(plot) !== JSON.stringify(this.plot)) this.plot = Object.freeze(plot);
    },
    dismissReading({ key }) {
      if (key === "Escape") this.hovered = null;
    },
    xAt(event) {
      const { left, right } = this.plot;
      const pixel = event.clientX - this.$refs.canvas.getBoundingClientRect().left;
      const share = Math.max(0, Math.min(1, (pixel - left) / (right - left)));
      return xScale(this.chart).valueAt(share);
    },
    // The style that covers the plot from this x on.
    plotFrom(x) {
      const { left, right, top, bottom } = this.plot;
      const start = left + xScale(this.chart).share(x) * (right - left);
      return {
        left: `${start}px`,
        top: `${top - 2}px`,
        width: `${right - start}px`,
        height: `${bottom - top + 2}px`,
      };
    },
    table() {
      return tableOf(this.chart);
    },
    // On a slide, which has the title already.
    paint(context, room) {
      paintChart(context, { ...this.chart, title: "" }, room, this.lab.colours);
    },
  },
};
</script>

<style>
.line-chart {
  position: relative;
  margin: 0;
  min-width: 0;
  border: 1px solid var(--line);
  border-radius: 8px;
  overflow: hidden;
}
.line-chart > canvas {
  position: absolute;
  inset: 0;
  width: 100%;
  height: 100%;
}
.line-chart .pickable {
  cursor: pointer;
}
.line-chart .now,
.line-chart .rule,
.line-chart .reading {
  position: absolute;
  pointer-events: none;
}
.line-chart .now {
  border-left: 2px dotted var(--ink);
}
.line-chart .rule {
  border-left: 1px dashed var(--muted);
}
.line-chart .reading {
  top: 1.8em;
  max-width: 70%;
  padding: 2px 6px;
  font-size: 0.9em;
  line-height: 1.25;
  background: #fffffff0;
  border: 1px solid var(--border);
  border-radius: 4px;
}
.line-chart .reading .event {
  color: var(--caution);
}
</style>
