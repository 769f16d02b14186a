<!-- The Map: a square for each agent, in the place where it lives. -->
<template>
  <agent-canvas class="agent-map" :paint="paint" :scene="[picture, palette, neighbours, moment]" :chosen="chosen"
                :label="`The map, with ${picture.size} agents. ${picture.summary}.`" @pick="$emit('pick', $event)"></agent-canvas>
</template>

<script>
// A map that is nearly a ring would be a thin line, so it is cut into bands that read like text.
function arrange([rows, columns], width, height) {
  const fit = bands => {
    const across = Math.ceil(columns / bands), down = bands * (rows + 0.5) - 0.5;
    return { bands, across, down, cell: Math.min(width / across, height / down) };
  };
  if (columns < 8 * rows) return fit(1);
  return Array.from({ length: 80 }, (_, i) => fit(i + 1)).reduce((best, each) => each.cell > best.cell ? each : best);
}

module.exports = {
  inject: ["lab"],
  // `moment` is the state of slow motion for this population, or null.
  props: ["picture", "palette", "chosen", "neighbours", "moment"],
  methods: {
    paint(context, { width, height }) {
      const { picture, moment, palette } = this, { size } = picture, [rows, columns] = picture.shape;
      const { bands, across, down, cell } = arrange(picture.shape, width - 6, height - 6);
      const [left, top] = [(width - across * cell) / 2, (height - down * cell) / 2];
      const corner = row => {
        const column = row % columns, band = Math.floor(column / across);
        return [left + (column % across) * cell, top + (band * (rows + 0.5) + Math.floor(row / columns)) * cell];
      };
      const centre = row => corner(row).map(side => side + cell / 2);
      const ratio = devicePixelRatio, snap = side => Math.round(side * ratio) / ratio, gap = cell >= 20 ? 1 : 0;
      const colours = moment ? moment.colours : picture.colours, children = moment && moment.beat === "parents" && moment.children;
      for (let row = 0; row < size; row++) {
        const [x, y] = corner(row), { colour, faint } = palette[colours[row]];
        context.fillStyle = colour;
        context.globalAlpha = children ? 0.09 : !faint ? 1 : colour === this.lab.colours.grey ? 0.18 : 0.35;
        context.fillRect(snap(x), snap(y), snap(x + cell) - snap(x) - gap, snap(y + cell) - snap(y) - gap);
      }
      context.globalAlpha = 0.85;
      const dot = (row, radius) => {
        context.beginPath();
        context.arc(...centre(row), radius, 0, 2 * Math.PI);
        context.fill();
      };
      for (let row = 0; children && row < size; row++) {
        context.fillStyle = palette[colours[row]].colour;
        dot(row, 0.24 * cell * Math.sqrt(Math.min(children[row], 100) * moment.progress));
      }
      context.fillStyle = context.strokeStyle = this.lab.colours.ink;
      for (const row of this.neighbours || []) dot(row, Math.max(1, 0.15 * cell));
      if (moment && moment.beat === "learn") {
        const { copiers, demonstrators } = moment, wraps = picture.wraps && bands === 1;
        const shortest = (way, side) => wraps ? way - side * cell * Math.round(way / (side * cell)) : way;
        context.beginPath();
        context.rect(left, top, across * cell, down * cell);
        context.clip();
        context.globalAlpha = wraps ? 0.7 : Math.min(0.7, Math.max(0.06, 20 / copiers.length));
        for (const row of copiers) {
          const [x, y] = centre(row), [toX, toY] = centre(demonstrators[row]);
          context.beginPath();
          context.moveTo(x, y);
          context.lineTo(x + shortest(toX - x, columns), y + shortest(toY - y, rows));
          context.stroke();
        }
        context.globalAlpha = 1;
        for (const row of new Set(copiers.map(row => demonstrators[row]))) dot(row, Math.max(1.5, 0.18 * cell));
      }
      const order = () => Array.from({ length: size }, (_, row) => row);
      return {
        across: 1, down: columns, order,
        box: row => [...corner(row), cell - gap, cell - gap],
        rowAt: (x, y) => order().find(row => {
          const [middleX, middleY] = centre(row);
          return Math.max(Math.abs(x - middleX), Math.abs(y - middleY)) <= cell / 2;
        }) ?? null,
      };
    },
  },
};
</script>
