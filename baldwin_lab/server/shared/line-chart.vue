<!-- A chart on a canvas. Title, axes and names are all drawn, so a saved picture is complete.
     Each line is named at its end, unless the chart has a `legend`. A `cursor` marks one x. -->
<template>
  <figure class="line-chart">
    <canvas ref="canvas" role="img" :aria-label="description" :style="{ cursor: cursor === undefined ? null : 'pointer' }"
            @pointermove="hovered = xAt($event)" @pointerleave="hovered = null" @click="$emit('pick', Math.round(xAt($event)))"></canvas>
    <div v-if="cursor != null && plot" class="now" :style="from(cursor)"></div>
    <template v-if="reading">
      <div class="rule" :style="from(reading.x)"></div>
      <div class="reading" role="tooltip" :style="reading.x > chart.right / 2 ? { left: plot.left + 4 + 'px' } : { right: '4px' }">
        <b>{{ chart.xLabel }} {{ reading.x }}</b>
        <div v-for="(line, i) in reading.lines" :key="i"><i :style="{ background: line.colour }"></i>{{ line.label }} <b>{{ line.value }}</b></div>
      </div>
    </template>
    <span class="tools">
      <slot></slot>
      <button class="quiet" title="Save as a picture" :aria-label="'Save the chart: ' + chart.title" @click="save">↓</button>
    </span>
  </figure>
</template>

<script>
// Round numbers from low to high, at most `most` steps apart.
function ticks(low, high, most, whole) {
  const rough = (high - low) / Math.max(1, most), power = 10 ** Math.floor(Math.log10(rough));
  const step = Math.max(whole ? 1 : 0, power * [1, 2, 5, 10].find(size => size * power >= rough * 0.999));
  const found = [];
  for (let i = Math.ceil(low / step - 1e-9); i * step <= high + 1e-9; i++) found.push(+(i * step).toPrecision(10));
  return found;
}

function range(chart) {
  if (chart.top != null) return [chart.bottom || 0, chart.top];
  let low = chart.fromZero ? 0 : Infinity, high = -Infinity;
  for (const line of chart.scaleWith || chart.lines) {
    for (const value of line.values) {
      if (value !== null && value < low) low = value;
      if (value !== null && value > high) high = value;
    }
  }
  const largest = Math.max(high, -low);
  if (largest <= 0) return [0, 1];
  // Ends that are round numbers move seldom, which keeps a live chart calm.
  const power = 10 ** Math.floor(Math.log10(largest)), unit = largest < 2.5 * power ? power / 2 : power;
  return [low === 0 ? 0 : (Math.ceil(low / unit) - 1) * unit, Math.ceil(high / unit) * unit];
}

function pen(context, line) {
  context.strokeStyle = context.fillStyle = line.colour;
  context.lineWidth = line.width || 2;
  context.globalAlpha = line.alpha || 1;
  context.setLineDash(line.dash || []);
}

// Draws a legend, and returns the height at which it ends.
function drawLegend(context, entries, width, y, size, ink) {
  let x = 6;
  for (const entry of entries) {
    const length = 26 + context.measureText(entry.label).width;
    if (x > 6 && x + length > width) [x, y] = [6, y + size + 3];
    pen(context, entry);
    context.beginPath();
    context.moveTo(x, y);
    context.lineTo(x + 19, y);
    context.stroke();
    pen(context, { colour: ink });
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
  for (let i = 0, joined = false; i < values.length; i += together) {
    const group = values.slice(i, i + together).filter(value => value !== null);
    if (group.length > 1) context.fillRect(at(i), toY(Math.max(...group)), 1, toY(Math.min(...group)) - toY(Math.max(...group)));
    if (group.length) context[joined ? "lineTo" : "moveTo"](at(i), toY(group.reduce((sum, value) => sum + value) / group.length));
    joined = group.length > 0;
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

function wrap(context, text, width) {
  const rows = [];
  for (const word of text.split(" ")) {
    const longer = `${rows[rows.length - 1]} ${word}`;
    if (rows.length && context.measureText(longer).width <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}

// Each name stands beside its line's last value, moved up or down only to make room for the others.
function drawNames(context, names, { toX, toY, top }, height, size) {
  const placed = names.map(({ line, rows }) => {
    const last = line.values.findLastIndex(value => value !== null), tall = 1.1 * size * rows.length;
    return { line, rows, tall, x: toX(line.xs ? line.xs[last] : last), y: toY(line.values[last]) - tall / 2 };
  }).sort((one, other) => one.y - other.y);
  placed.reduce((free, name) => (name.y = Math.max(name.y, free)) + name.tall, top - size / 2);
  placed.reduceRight((free, name) => (name.y = Math.min(name.y, free - name.tall)), height);
  const x = Math.max(...placed.map(name => name.x)) + 7;
  for (const { line, rows, y } of placed) {
    pen(context, { colour: line.colour });
    rows.forEach((row, i) => context.fillText(row, x, y + (i + 0.5) * 1.1 * size));
  }
}

// Returns the plot's edges.
function draw(canvas, chart, { width, height, scale, size, fontFamily }, colours) {
  const [across, down] = [Math.round(width * scale), Math.round(height * scale)];
  if (canvas.width !== across || canvas.height !== down) [canvas.width, canvas.height] = [across, down];
  const context = canvas.getContext("2d", { alpha: false }), [plain, bold] = [400, 600].map(weight => `${weight} ${size}px ${fontFamily}`);
  context.setTransform(scale, 0, 0, scale, 0, 0);
  pen(context, { colour: colours.paper });
  context.fillRect(0, 0, width + 1, height + 1);
  Object.assign(context, { fillStyle: colours.ink, textAlign: "left", textBaseline: "middle", lineJoin: "round", font: bold });
  const title = wrap(context, chart.title, width - 3.5 * size);
  title.forEach((row, i) => context.fillText(row, 6, (1 + 1.1 * i) * size));
  const names = (chart.legend ? [] : chart.lines).filter(line => line.label && line.values.some(value => value !== null))
    .map(line => ({ line, rows: wrap(context, line.label, Math.min(12 * size, 0.36 * width)) }));
  const margin = Math.max(size, ...names.flatMap(name => name.rows).map(row => context.measureText(row).width + 11));
  context.font = plain;
  const below = (1.2 + 1.1 * title.length) * size;
  const top = chart.legend ? drawLegend(context, chart.legend, width, below, size, colours.ink) + 4 : below;

  const [low, high] = range(chart), bottom = height - 2.7 * size, right = width - margin, first = chart.left || 0, last = chart.right || 1;
  const levels = ticks(low, high, Math.max(2, (bottom - top) / (2 * size)));
  const left = 12 + Math.max(...levels.map(level => context.measureText(level).width));
  const toX = x => left + (x - first) / (last - first) * (right - left);
  const toY = y => bottom - (y - low) / (high - low) * (bottom - top);
  context.textAlign = "right";
  for (const level of levels) {
    context.fillStyle = colours.grid;
    context.fillRect(left, Math.round(toY(level)), right - left, 1);
    context.fillStyle = colours.muted;
    context.fillText(level, left - 5, toY(level));
  }
  context.textAlign = "center";
  context.fillRect(left, Math.round(bottom), right - left, 1);
  for (const tick of ticks(first, last, (right - left) / ((2 + 0.45 * String(last).length) * size), Number.isInteger(last) && !chart.fractions)) {
    context.fillRect(Math.round(toX(tick)), bottom, 1, 4);
    context.fillText(tick, toX(tick), bottom + 0.9 * size);
  }
  const marks = chart.marks || [], note = marks.length && chart.markLabel ? `│ ${chart.markLabel}` : "";
  Object.assign(context, { textAlign: note ? "left" : "center" }).fillText(chart.xLabel, note ? left : (left + right) / 2, height - 0.7 * size);
  Object.assign(context, { textAlign: "right", fillStyle: colours.change }).fillText(note, width - 6, height - 0.7 * size);
  const crowded = marks.length > 1 && toX(marks[marks.length - 1]) - toX(marks[0]) < 6 * marks.length;
  const markTop = crowded ? bottom - 6 : top;
  context.globalAlpha = 0.45;
  for (const x of new Set(marks.map(each => Math.round(toX(each))))) context.fillRect(x, markTop, 1, bottom - markTop);
  for (const line of chart.lines) drawLine(context, { width: size / 6, ...line }, toX, toY);
  Object.assign(context, { textAlign: "left", font: bold });
  drawNames(context, names, { toX, toY, top }, bottom, size);
  return { left, right, top, bottom, first, last };
}

module.exports = {
  inject: ["lab"],
  props: ["chart", "cursor"],
  data: () => ({ plot: null, hovered: null }),
  computed: {
    named() { return this.chart.lines.filter(line => line.label && line.values.some(value => value !== null)); },
    description() {
      return `Chart: ${this.chart.title}. Last values: ${this.named.map(line => `${line.label} ${line.values.findLast(value => value !== null)}`).join(", ")}`;
    },
    // The values at the x nearest to the pointer.
    reading() {
      if (this.hovered === null || !this.named.length) return null;
      const xsOf = line => line.xs || [...line.values.keys()];
      const x = this.named.flatMap(xsOf).reduce((best, each) => Math.abs(each - this.hovered) < Math.abs(best - this.hovered) ? each : best);
      const lines = this.named.map(line => ({ ...line, value: line.values[xsOf(line).indexOf(x)] })).filter(line => line.value != null);
      return { x, lines: lines.map(line => ({ ...line, value: +line.value.toPrecision(3) })) };
    },
  },
  watch: {
    // In a long run many generations share a pixel, so a live chart waits until it has grown by one.
    chart({ title, lines, right }) {
      const reach = `${Math.floor((lines.length && lines[0].values.length) / right * (this.room ? this.room.width : 0))} ${right} ${title}`;
      clearTimeout(this.timer);
      if (reach === this.reach) this.timer = setTimeout(this.redraw, 100);
      else this.redraw();
      this.reach = reach;
    },
  },
  mounted() {
    this.observer = new ResizeObserver(this.measure);
    this.observer.observe(this.$el);
  },
  beforeDestroy() {
    this.observer.disconnect();
    clearTimeout(this.timer);
  },
  methods: {
    measure() {
      const { clientWidth: width, clientHeight: height } = this.$el, { fontSize, fontFamily } = getComputedStyle(this.$el);
      const size = Math.max(0.9 * parseFloat(fontSize), width > 600 && height > 300 ? 15 : 0);
      this.room = { width, height, size, fontFamily, scale: devicePixelRatio };
      this.redraw();
    },
    redraw() {
      if (!this.room || !this.room.width) return;
      const plot = draw(this.$refs.canvas, this.chart, this.room, this.lab.colours);
      if (JSON.stringify(plot) !== JSON.stringify(this.plot)) this.plot = Object.freeze(plot);
    },
    xAt(event) {
      const { left, right, first, last } = this.plot, x = event.clientX - this.$refs.canvas.getBoundingClientRect().left;
      return first + (last - first) * Math.max(0, Math.min(1, (x - left) / (right - left)));
    },
    // The part of the plot from this x on.
    from(x) {
      const { left, right, top, bottom, first, last } = this.plot, start = left + (x - first) / (last - first) * (right - left);
      return { left: `${start}px`, top: `${top - 2}px`, width: `${right - start}px`, height: `${bottom - top + 2}px` };
    },
    save() {
      const canvas = document.createElement("canvas");
      draw(canvas, this.chart, { ...this.room, width: 900, height: 540, scale: 2, size: 16 }, this.lab.colours);
      this.lab.save(`${(this.chart.title.toLowerCase().match(/[\p{L}\d]+/gu) || ["chart"]).join("-")}.png`, canvas.toDataURL());
    },
  },
};
</script>

<style>
.line-chart { position: relative; margin: 0; min-width: 0; border: 1px solid var(--line); border-radius: 8px; overflow: hidden; }
.line-chart canvas { position: absolute; inset: 0; width: 100%; height: 100%; }
.line-chart .now, .line-chart .rule, .line-chart .reading { position: absolute; pointer-events: none; }
.line-chart .now { border-left: 2px dotted var(--ink); }
.line-chart .rule { border-left: 1px dashed var(--muted); }
.line-chart .reading { top: 1.8em; max-width: 70%; padding: 2px 6px; font-size: 0.9em; line-height: 1.25; background: #fffffff0; border: 1px solid var(--border); border-radius: 4px; }
.line-chart .reading i { display: inline-block; width: 0.7em; height: 0.7em; margin-right: 0.3em; }
.line-chart .tools { position: absolute; top: 0; right: 0; display: flex; }
.lab .line-chart .tools button { padding: 0 6px; }
</style>
