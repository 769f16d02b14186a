<!-- A dot for each run, in a column for each setting, with the mean and its 95% interval. -->
<template>
  <figure class="dot-plot">
    <figcaption><b>{{ title }}</b> <span class="muted">A dot is one run. The black mark is the mean, with its 95% interval.</span></figcaption>
    <div class="field">
      <svg role="img" :aria-label="groups.map(group => group.label + ': ' + group.text).join('; ')">
        <g v-for="level in levels" :key="level">
          <line x1="0" x2="100%" :y1="y(level)" :y2="y(level)" class="level"></line>
          <text x="-6" :y="y(level)" dy="0.35em" text-anchor="end">{{ level }}</text>
        </g>
        <line v-for="([from, to], i) in joins" :key="'j' + i" :x1="x(from.place)" :x2="x(to.place)" :y1="y(from.mean)" :y2="y(to.mean)" class="join"></line>
        <g v-for="(group, place) in groups" :key="'g' + place">
          <circle v-for="(value, i) in group.values" :key="i" :cx="x(place + scatter(i))" :cy="y(value)" r="4.5"></circle>
          <line v-if="group.low !== null" :x1="x(place)" :x2="x(place)" :y1="y(group.low)" :y2="y(group.high)" class="mean"></line>
          <line v-if="group.mean !== null" :x1="x(place - 0.1)" :x2="x(place + 0.1)" :y1="y(group.mean)" :y2="y(group.mean)" class="mean"></line>
        </g>
      </svg>
    </div>
    <div class="labels"><span v-for="(group, place) in groups" :key="place">{{ group.label }}</span></div>
    <div class="axis">{{ parameter }}</div>
  </figure>
</template>

<script>
module.exports = {
  props: { title: String, parameter: String, groups: Array, joined: Boolean },
  computed: {
    // Round numbers that cover the runs. An interval of very few runs may be cut off at the edge.
    levels() {
      const values = this.groups.flatMap(group => group.values.length > 4 ? [...group.values, group.low, group.high] : group.values);
      if (!values.length) return [0, 1];
      const low = Math.min(...values), high = Math.max(...values);
      const rough = (high - low > 1e-9 ? high - low : Math.abs(high) || 1) / 5, power = 10 ** Math.floor(Math.log10(rough));
      const step = power * [1, 2, 5, 10].find(size => size * power >= rough);
      const first = Math.floor(low / step), count = Math.max(2, Math.ceil(high / step) - first + 1);
      return Array.from({ length: count }, (_, i) => +((first + i) * step).toPrecision(12));
    },
    joins() {
      const means = this.groups.map(({ mean }, place) => ({ mean, place })).filter(each => this.joined && each.mean !== null);
      return means.slice(1).map((to, i) => [means[i], to]);
    },
  },
  methods: {
    scatter: i => (i % 2 ? -1 : 1) * (0.08 + 0.22 * (i * 0.618 % 1)), // so that equal values do not hide each other
    x(place) { return `${100 * (place + 0.5) / this.groups.length}%`; },
    y(value) {
      const low = this.levels[0], high = this.levels[this.levels.length - 1];
      return `${100 * Math.min(1, Math.max(0, (high - value) / (high - low)))}%`;
    },
  },
};
</script>

<style>
.dot-plot { display: flex; flex-direction: column; min-height: 320px; margin: 0 0 10px; }
.dot-plot figcaption .muted { display: block; font-size: 0.85em; }
.dot-plot .field { position: relative; flex: 1; margin: 14px 6px 10px 3.2em; }
.dot-plot svg { position: absolute; width: 100%; height: 100%; overflow: visible; }
.dot-plot text { font-size: 0.85em; fill: var(--muted); }
.dot-plot circle { fill: var(--blue); fill-opacity: 0.55; }
.dot-plot .level { stroke: var(--line); }
.dot-plot .join { stroke: var(--ink); stroke-width: 1.5; }
.dot-plot .mean { stroke: var(--ink); stroke-width: 3; }
.dot-plot .labels, .dot-plot .axis { margin: 0 6px 0 3.2em; text-align: center; }
.dot-plot .labels { display: flex; }
.dot-plot .labels span { flex: 1 1 0; min-width: 0; font-size: 0.9em; overflow-wrap: anywhere; }
</style>
