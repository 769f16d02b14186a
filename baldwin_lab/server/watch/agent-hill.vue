<!-- The Hill: a dot for each agent, by how many of its genes are right and by its fitness. -->
<template>
  <agent-canvas class="agent-hill" :paint="paint" :scene="[picture, palette, range, moment]" :chosen="chosen"
                :label="`The hill, with ${picture.size} agents. ${picture.summary}.`" @pick="$emit('pick', $event)"></agent-canvas>
</template>

<script>
let INK, MUTED, HILL, HILL_EDGE, AT_BIRTH, COPYING, UNLIT; // the page's colours, set when it starts
const mix = (from, to, part) => from + (to - from) * part;
// Two even sequences from -1 to 1. They spread equal dots apart, in the same way in every frame.
const spreadX = row => 2 * (row * 0.7548776662 % 1) - 1, spreadY = row => 2 * (row * 0.5698402910 % 1) - 1;

function write(context, text, x, y, textAlign = "left", colour = MUTED) {
  Object.assign(context, { textAlign, fillStyle: colour, globalAlpha: 1 }).fillText(text, x, y);
}

// Draws the axes, and returns the plot: its edges, and where a value falls in it.
function drawAxes(context, { width, height, em }, picture, [low, high]) {
  const { length, needle } = picture;
  const levels = needle ? [1, ...length >= 8 ? [Math.round(length / 2)] : [], length] : [low, high];
  const left = 2 * em + Math.max(...levels.map(level => context.measureText(level).width));
  const plot = { left, right: width - 0.3 * em, top: 0.9 * em, bottom: height - (needle ? 3.9 : 2.7) * em, em };
  const floor = needle ? low - 0.08 * (high - low) : low;
  plot.unit = (plot.right - left) / (length + 1.2);
  plot.toX = x => left + (x + 0.6) * plot.unit;
  plot.toY = y => mix(plot.bottom, plot.top, (y - floor) / (high - floor));
  for (const level of levels) write(context, level, left - 0.4 * em, plot.toY(level), "right");
  const step = [1, 2, 5, 10, 20].find(each => each * plot.unit > 3 * em) || length;
  for (let x = 0; x <= length; x += step) write(context, x, plot.toX(x), plot.bottom + 0.8 * em, "center");
  context.fillRect(left, plot.bottom, plot.right - left, 1);
  const middle = Math.min((left + plot.right) / 2, width - context.measureText(picture.across).width / 2);
  write(context, picture.across, middle, height - 0.7 * em, "center", INK);
  context.save();
  context.translate(0.7 * em, (plot.top + plot.bottom) / 2);
  context.rotate(-Math.PI / 2);
  write(context, picture.up, 0, 0, "center", INK);
  context.restore();
  return plot;
}

// The ground under all the hills is solid, and each hill is a pale layer on top of it.
function drawHills(context, { toX, toY, left, right, bottom }, { hills, length, needle, spike }, alpha) {
  const outline = heights => [
    [left, toY(heights[0])],
    ...heights.flatMap((height, x) => (spike ? [x - 0.5, x + 0.5] : [x]).map(at => [toX(at), toY(height)])),
    ...spike ? [] : [[right, toY(heights[length])]],
  ];
  const trace = (points, style) => {
    Object.assign(context, style).beginPath();
    for (const point of points) context.lineTo(...point);
    return context;
  };
  const ground = outline(hills[0].map((_, x) => Math.min(...hills.map(heights => heights[x]))));
  trace([...ground, [ground.at(-1)[0], bottom], [left, bottom]], { fillStyle: HILL, globalAlpha: alpha }).fill();
  for (const points of hills.map(outline)) {
    if (!needle) trace([...points, ...[...ground].reverse()], { fillStyle: HILL_EDGE, globalAlpha: 0.07 * alpha }).fill();
    trace(points, { strokeStyle: HILL_EDGE, lineWidth: needle ? 1.5 : 1, globalAlpha: alpha }).stroke();
  }
}

// Names the hill in the empty sky, and shows what a good copy would give.
function labelHill(context, { toX, toY, left, top, em }, { name, copying, length, needle }) {
  if (copying) {
    context.setLineDash([5, 5]);
    context.beginPath();
    context.moveTo(left, toY(copying));
    context.lineTo(toX(length - 1), toY(copying));
    Object.assign(context, { strokeStyle: HILL_EDGE, lineWidth: 1.5, globalAlpha: 1 }).stroke();
    context.setLineDash([]);
  }
  name.forEach((line, i) => write(context, line, left + 0.4 * em, top + ((needle ? 1.3 : 0) + 1.2 * i) * em));
}

// An arrow under the axis, from the founders' mean to this generation's: what evolution has done.
function drawProgress(context, { toX, bottom, right, em }, from, to) {
  const y = bottom + 1.9 * em, [start, end] = [toX(from), toX(to)], way = Math.sign(end - start) || 1;
  Object.assign(context, { fillStyle: INK, globalAlpha: 1 });
  context.fillRect(start - 1, y - 0.4 * em, 2, 0.8 * em);
  if (Math.abs(end - start) > 0.6 * em) {
    context.fillRect(start, y - 1, end - start - way * 0.5 * em, 2);
    context.beginPath();
    for (const [x, rise] of [[end, 0], [end - way * 0.6 * em, 0.35 * em], [end - way * 0.6 * em, -0.35 * em]]) context.lineTo(x, y + rise);
    context.fill();
  }
  const labels = [`founders ${from.toFixed(1)}`, `now ${to.toFixed(1)}`], ends = [Math.min(start, end) - 0.4 * em, Math.max(start, end) + 0.4 * em];
  if (to < from - 0.3) labels.reverse();
  const [first, second] = labels.map(label => context.measureText(label).width);
  // At an edge of the picture the labels move inwards, over the arrow.
  const secondX = Math.max(first + em, ends[1] + second < right ? ends[1] : ends[1] - 1.5 * em - second);
  const firstX = Math.max(0, Math.min(ends[0], secondX - 0.8 * em) - first);
  for (const [label, x, width] of [[labels[0], firstX, first], [labels[1], secondX, second]]) {
    Object.assign(context, { fillStyle: "#fff" }).fillRect(x - 3, y - 0.5 * em, width + 6, em);
    write(context, label, x, y);
  }
}

// An arrow beside the cloud, from the innate fitness to the mean after learning.
function drawLift(context, { toX, toY, em }, [from, to]) {
  const x = toX(0), way = to > from ? 1 : -1, [tail, tip] = [toY(from), toY(to)];
  Object.assign(context, { fillStyle: INK, globalAlpha: 1 });
  context.fillRect(x - 0.4 * em, tail - 1, 0.8 * em, 2);
  if (Math.abs(tip - tail) > 0.6 * em) {
    context.fillRect(x - 1, tail, 2, tip - tail + way * 0.5 * em);
    context.beginPath();
    for (const [aside, back] of [[0, 0], [0.35, 0.6], [-0.35, 0.6]]) context.lineTo(x + aside * em, tip + way * back * em);
    context.fill();
  }
  const label = [`learning ${way > 0 ? "adds" : "loses"} ${Math.abs(to - from).toPrecision(2)}`, x - 0.4 * em, Math.max(2.2 * em, Math.min(tip, tail) - 0.9 * em)];
  Object.assign(context, { strokeStyle: "#fff", lineWidth: 5, textAlign: "left" }).strokeText(...label);
  write(context, ...label, "left", INK);
}

function drawDots(context, xs, ys, radiusOf, colourOf, alphaOf, order) {
  let colour, alpha;
  for (const row of order) {
    if (colourOf(row) !== colour) context.fillStyle = colour = colourOf(row);
    if (alphaOf(row) !== alpha) context.globalAlpha = alpha = alphaOf(row);
    context.beginPath();
    context.arc(xs[row], ys[row], radiusOf(row), 0, 2 * Math.PI);
    context.fill();
  }
}

// A line that sags can be seen even between two dots of the same height.
function drawLines(context, rows, from, to, style, sag = 0) {
  Object.assign(context, style);
  for (const row of rows) {
    context.beginPath();
    const [[x, y], [endX, endY]] = [from(row), to(row)];
    context.moveTo(x, y);
    context.quadraticCurveTo((x + endX) / 2, (y + endY) / 2 + sag * Math.abs(x - endX), endX, endY);
    context.stroke();
  }
}

module.exports = {
  // `moment` is the state of slow motion for this population, or null.
  props: ["picture", "palette", "range", "chosen", "moment"],
  inject: ["lab"],
  created() { ({ ink: INK, muted: MUTED, hill: HILL, hillEdge: HILL_EDGE, atBirth: AT_BIRTH, yellow: COPYING, line: UNLIT } = this.lab.colours); },
  methods: {
    paint(context, room) {
      const { moment, palette } = this, picture = moment ? moment.hill : this.picture, { size, needle } = picture;
      const plot = drawAxes(context, room, picture, this.range), { toX, toY, unit, em } = plot;
      const before = moment && moment.before || picture, changed = moment ? moment.changed : 1;
      context.save();
      context.beginPath();
      context.rect(plot.left, 0, room.width, plot.bottom);
      context.clip();
      if (needle || changed > 0) drawHills(context, plot, picture, needle ? 1 : changed);
      if (!needle && changed < 1) drawHills(context, plot, before, 1 - changed);
      context.restore();
      labelHill(context, plot, picture);
      if (needle) drawProgress(context, plot, picture.founders, mix(before.mean, picture.mean, changed));

      const tall = plot.bottom - plot.top, rows = Array.from({ length: size }, (_, row) => row);
      const radius = Math.min(0.4 * em, Math.max(1.5, Math.sqrt((plot.right - plot.left) * tall / size) / 4.8));
      const [bornX, bornY, xs, ys] = [0, 1, 2, 3].map(() => new Float32Array(size));
      for (const row of rows) {
        const across = 0.42 * unit * spreadX(row), up = tall * spreadY(row), learned = moment ? moment.learned[row] : 1;
        // The needle's many equal fitnesses need room; the ground has the most.
        const lift = fitness => !needle ? 0 : up * (fitness <= 1 ? 0.05 : 0.012);
        if (picture.bornX) {
          const born = mix(before.bornY[row], picture.bornY[row], changed);
          bornX[row] = toX(mix(before.bornX[row], picture.bornX[row], changed)) + across;
          bornY[row] = toY(born) + lift(born);
        }
        xs[row] = mix(bornX[row], toX(picture.x[row]) + across, learned);
        ys[row] = mix(bornY[row], toY(picture.y[row]) + lift(picture.y[row]), learned);
      }
      const at = row => [xs[row], ys[row]], from = row => [bornX[row], bornY[row]];
      const lifted = needle ? [] : rows.filter(row => Math.abs(xs[row] - bornX[row]) + Math.abs(ys[row] - bornY[row]) > 1.5);
      if (!needle) {
        const some = lifted.filter(row => row % Math.ceil(size / 40) === 0);
        const side = Math.round(1.6 * radius), corner = middle => Math.round(middle - side / 2);
        Object.assign(context, { fillStyle: AT_BIRTH, globalAlpha: 0.55 });
        for (const row of lifted) context.fillRect(corner(bornX[row]), corner(bornY[row]), side, side);
        drawLines(context, some, from, at, { strokeStyle: HILL_EDGE, lineWidth: 1, globalAlpha: 0.6 });
      }
      if (moment && moment.beat === "learn") this.drawCopying(context, plot, at, radius);

      const colours = moment ? moment.colours : picture.colours, children = moment && moment.beat === "parents" && moment.children;
      const dim = row => children && !children[row];
      const area = row => children ? mix(1, Math.max(0.5, Math.min(children[row], 100) / 1.5), moment.progress) : 1;
      // Successes go on top, so that the first few are never hidden in the crowd.
      const weight = row => (dim(row) ? 0 : 2) + (palette[colours[row]].faint ? 0 : 1), layers = [[], [], [], []];
      for (const row of rows) layers[weight(row)].push(row);
      const order = [].concat(...layers), few = layers[3].length < size / 30;
      const grown = row => few && !children && weight(row) === 3 ? 1.7 : 1;
      const waiting = row => !needle && moment && colours[row] > 1 && !moment.learned[row];
      drawDots(context, xs, ys, row => radius * grown(row) * Math.sqrt(area(row)), row => dim(row) ? UNLIT : waiting(row) ? AT_BIRTH : palette[colours[row]].colour,
               row => dim(row) ? 0.6 : grown(row) > 1 ? 1 : 0.72, order);
      if (lifted.length && !moment) drawLift(context, plot, picture.lift);
      if (lifted.includes(this.chosen)) drawLines(context, [this.chosen], from, at, { strokeStyle: INK, lineWidth: 2, globalAlpha: 1 });

      const reach = Math.max(radius, 4);
      return {
        round: true, down: 1, across: -Math.ceil(size / 20),
        order: () => [...rows].sort((one, other) => picture.y[other] - picture.y[one] || picture.x[other] - picture.x[one]),
        box: row => [xs[row] - reach, ys[row] - reach, 2 * reach, 2 * reach],
        rowAt(x, y) {
          const distance = row => Math.hypot(xs[row] - x, ys[row] - y);
          const nearest = rows.reduce((best, row) => distance(row) < distance(best) ? row : best);
          return distance(nearest) < 3 * em ? nearest : null;
        },
      };
    },
    // A line from each copier to its demonstrator, who is a ring at the place where it lived.
    drawCopying(context, { toX, toY }, at, radius) {
      const { copiers, demonstrators, peers, shownX, shownY } = this.moment;
      const shown = row => peers ? at(demonstrators[row]) : [toX(shownX[row]), toY(shownY[row])];
      drawLines(context, copiers, at, shown, { strokeStyle: COPYING, lineWidth: 1, globalAlpha: Math.min(0.8, Math.max(0.06, 20 / copiers.length)) }, 0.7);
      const each = new Map(copiers.map(row => [demonstrators[row], row]));
      Object.assign(context, { strokeStyle: INK, lineWidth: each.size > 20 ? 1 : 2, globalAlpha: each.size > 20 ? 0.3 : 1 });
      for (const row of each.values()) {
        context.beginPath();
        context.arc(...shown(row), radius * (each.size > 20 ? 1.5 : 3.5), 0, 2 * Math.PI);
        context.stroke();
      }
    },
  },
};
</script>
