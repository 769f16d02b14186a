<!-- A chart on a canvas. Title, axes and legend are all drawn, so a saved picture is complete. -->
<template>
  <figure class="line-chart">
    <canvas ref="canvas" role="img" :aria-label="description"></canvas>
    <span class="tools">
      <slot></slot>
      <button class="quiet" title="Save as a picture" :aria-label="'Save the chart: ' + chart.title" @click="save">↓</button>
    </span>
  </figure>
</template>

<script>
const INK = "#1d2733", MUTED = "#55606d", GRID = "#e6e9ed", MARK = "#b9a2d8";

// Round numbers from low to high, at most `most` steps apart.
function ticks(low, high, most, whole) {
  const rough = (high - low) / Math.max(1, most), power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(whole ? 1 : 0, power * [1, 2, 5, 10].find(size => size * power >= rough * 0.999));
  const found = [];
  for (let i = Math.ceil(low / step - 1e-9); i * step <= high + 1e-9; i++) found.push(+(i * step).toPrecision(10));
  return found;
}

function range(chart) {
  let low = Infinity, high = -Infinity;
  if (chart.top == null) {
    for (const line of chart.lines) {
      for (const value of line.values) {
        if (value !== null && value < low) low = value;
        if (value !== null && value > high) high = value;
      }
    }
  }
  if (chart.top != null || high <= 0) return [chart.bottom || 0, chart.top || 1];
  // Ends that are round numbers move seldom, which keeps a live chart calm.
  const power = 10 ** Math.floor(Math.log10(high)), unit = high < 2.5 * power ? power / 2 : power;
  return [chart.fromZero ? 0 : Math.max(0, Math.ceil(low / unit) - 1) * unit, Math.ceil(high / unit) * unit];
}

function pen(context, line) {
  context.strokeStyle = context.fillStyle = line.colour;
  context.lineWidth = line.width || 2;
  context.globalAlpha = line.alpha || 1;
  context.setLineDash(line.dash || []);
}

// Draws the legend, and returns the height at which it ends.
function drawLegend(context, entries, width, y, size) {
  let x = 6;
  for (const entry of entries) {
    const length = 26 + context.measureText(entry.label).width;
    if (x > 6 && x + length > width) [x, y] = [6, y + size + 3];
    pen(context, entry);
    context.beginPath();
    if (entry.upright) context.rect(x + 10, y - size / 2, 0.5, size);
    else { context.moveTo(x, y); context.lineTo(x + 19, y); }
    context.stroke();
    pen(context, { colour: INK });
    context.fillText(entry.label, x + 23, y);
    x += length + 6;
  }
  return y + size;
}

// Values that share a pixel show as their mean, over a pale bar from the lowest to the highest.
function drawLine(context, line, toX, toY) {
  const { values, xs } = line, at = i => toX(xs ? xs[i] : i);
  const together = xs ? 1 : Math.max(1, Math.floor(1 / (at(1) - at(0))));
  pen(context, { ...line, alpha: 0.3 });
  context.beginPath();
  for (let i = 0; i < values.length && values[i] !== null; i += together) {
    const group = values.slice(i, i + together), [top, bottom] = [Math.max(...group), Math.min(...group)].map(toY);
    if (group.length > 1) context.fillRect(at(i), top, 1, bottom - top);
    context.lineTo(at(i), toY(group.reduce((sum, value) => sum + value) / group.length));
  }
  pen(context, line);
  context.stroke();
  if (line.dots || values.length === 1) {
    values.forEach((value, i) => {
      context.beginPath();
      if (value !== null) context.arc(at(i), toY(value), 3.5, 0, 7);
      context.fill();
    });
  }
}

function draw(canvas, chart, width, height, scale, legend) {
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d"), size = width > 600 && height > 300 ? 15 : 12;
  context.setTransform(scale, 0, 0, scale, 0, 0);
  pen(context, { colour: "#fff" });
  context.fillRect(0, 0, width, height);
  Object.assign(context, { fillStyle: INK, textAlign: "left", textBaseline: "middle", lineJoin: "round" });
  context.font = `600 ${size + 1}px system-ui, sans-serif`;
  context.fillText(chart.title, 6, size, width - 50);
  context.font = `${size}px system-ui, sans-serif`;
  const marks = chart.marks || [];
  const mark = chart.markLabel ? [{ label: chart.markLabel, colour: MARK, upright: true }] : [];
  const top = drawLegend(context, [...legend, ...mark], width, 2.5 * size, size) + 4;

  const [low, high] = range(chart), bottom = height - 3 * size, right = width - 14, last = chart.right || 1;
  const levels = ticks(low, high, Math.max(2, (bottom - top) / (2 * size)));
  const left = 12 + Math.max(...levels.map(level => context.measureText(level).width));
  const toX = x => left + (x / last) * (right - left);
  const toY = y => bottom - ((y - low) / (high - low)) * (bottom - top);
  context.textAlign = "right";
  for (const level of levels) {
    context.fillStyle = GRID;
    context.fillRect(left, Math.round(toY(level)), right - left, 1);
    context.fillStyle = MUTED;
    context.fillText(level, left - 5, toY(level));
  }
  context.textAlign = "center";
  context.fillRect(left, Math.round(bottom), right - left, 1);
  for (const tick of ticks(0, last, (right - left) / (2.6 * size + 3 * String(last).length), true)) {
    context.fillRect(Math.round(toX(tick)), bottom, 1, 4);
    context.fillText(tick, toX(tick), bottom + size);
  }
  context.fillText(chart.xLabel, (left + right) / 2, height - 0.7 * size);
  context.fillStyle = MARK;
  const crowded = marks.length > 1 && toX(marks[marks.length - 1]) - toX(marks[0]) < 6 * marks.length;
  const markTop = crowded ? bottom - 6 : top;
  for (const x of new Set(marks.map(each => Math.round(toX(each))))) context.fillRect(x, markTop, 1, bottom - markTop);
  for (const line of chart.lines) drawLine(context, line, toX, toY);
}

module.exports = {
  inject: ["lab"],
  props: ["chart"],
  computed: {
    description() {
      const ends = this.chart.lines.filter(line => line.label).map(line => `${line.label} ${line.values[line.values.length - 1]}`);
      return `Chart: ${this.chart.title}. Last values: ${ends.join(", ")}`;
    },
  },
  watch: {
    // In a long run many generations share a pixel, so a live chart waits until it has grown by one.
    chart({ lines, right }) {
      const reach = `${Math.floor(lines[0].values.length / right * this.width)} ${right}`;
      clearTimeout(this.timer);
      if (reach === this.reach) this.timer = setTimeout(this.redraw, 100);
      else this.redraw();
      this.reach = reach;
    },
  },
  mounted() {
    this.observer = new ResizeObserver(this.redraw);
    this.observer.observe(this.$el);
  },
  beforeDestroy() { this.observer.disconnect(); },
  methods: {
    labelled() { return this.chart.lines.filter(line => line.label); },
    redraw() {
      const { clientWidth, clientHeight } = this.$el;
      this.width = clientWidth;
      if (clientWidth) draw(this.$refs.canvas, this.chart, clientWidth, clientHeight, devicePixelRatio, this.chart.legend || this.labelled());
    },
    save() {
      const canvas = document.createElement("canvas");
      draw(canvas, this.chart, 900, 540, 2, this.labelled());
      this.lab.save(`${this.chart.title.toLowerCase().match(/\w+/g).join("-")}.png`, canvas.toDataURL());
    },
  },
};
</script>

<style>
.line-chart { position: relative; margin: 0; min-width: 0; border: 1px solid var(--line); border-radius: 6px; overflow: hidden; }
.line-chart canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
.line-chart .tools { position: absolute; top: 0; right: 0; display: flex; }
.lab .line-chart .tools button { padding: 0 4px; }
</style>
