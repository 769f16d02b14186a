<!-- A dot for each run, in a column for each setting, with the mean and its 95% interval. -->
<template>
  <figure class="dot-plot">
    <figcaption>
      <b>{{ title }}</b>
      <span class="muted"
        >A dot is one run. The black mark is the mean, with its 95% interval.</span
      >
    </figcaption>
    <div class="field">
      <svg
        role="img"
        :aria-label="groups.map((group) => group.label + ': ' + group.text).join('; ')"
      >
        <g v-for="level in levels" :key="level">
          <line x1="0" x2="100%" :y1="y(level)" :y2="y(level)" class="level"></line>
          <text x="-6" :y="y(level)" dy="0.35em" text-anchor="end">{{ level }}</text>
        </g>
        <line
          v-for="([from, to], i) in joins"
          :key="'j' + i"
          :x1="x(from.place)"
          :x2="x(to.place)"
          :y1="y(from.mean)"
          :y2="y(to.mean)"
          class="join"
        ></line>
        <g v-for="(group, place) in groups" :key="'g' + place">
          <circle
            v-for="(value, i) in group.values"
            :key="i"
            :cx="x(place + scatter(i))"
            :cy="y(value)"
            r="4.5"
          ></circle>
          <line
            v-if="group.low !== null"
            :x1="x(place)"
            :x2="x(place)"
            :y1="y(group.low)"
            :y2="y(group.high)"
            class="mean"
          ></line>
          <line
            v-if="group.mean !== null"
            :x1="x(place - 0.1)"
            :x2="x(place + 0.1)"
            :y1="y(group.mean)"
            :y2="y(group.mean)"
            class="mean"
          ></line>
        </g>
      </svg>
    </div>
    <div class="labels">
      <span v-for="(group, place) in groups" :key="place">{{ group.label }}</span>
    </div>
    <div class="axis">{{ parameter }}</div>
    <chart-tools :words="{ title }" :table="table"></chart-tools>
  </figure>
</template>

<script>
import { coveringTicks } from "./axis.js";
import { rounded } from "./chart-values.js";
import { last } from "./lists.js";

const FEW_RUNS = 4; // whose interval is so wide that it may be cut off at the edge

export default {
  props: {
    title: String,
    parameter: String,
    groups: { type: Array, required: true }, // as spread.py makes them
    joined: Boolean, // whether a line joins the means
  },
  computed: {
    levels() {
      const values = this.groups.flatMap(({ values, low, high }) =>
        values.length > FEW_RUNS ? [...values, low, high] : values,
      );
      return values.length ? coveringTicks(Math.min(...values), Math.max(...values)) : [0, 1];
    },
    joins() {
      if (!this.joined) return [];
      const points = this.groups.map(({ mean }, place) => ({ mean, place }));
      const means = points.filter(({ mean }) => mean !== null);
      return means.slice(1).map((to, i) => [means[i], to]);
    },
  },
  methods: {
    table() {
      const written = (value) => (value === null ? "none" : rounded(value));
      const rows = this.groups.map(({ label, values, mean, low, high }) => {
        const interval = low === null ? "none" : `${written(low)} to ${written(high)}`;
        return [label, values.length, written(mean), interval];
      });
      return { headings: [this.parameter, "Runs", "Mean", "95% interval"], rows };
    },
    // Dots go left and right of the mean in turn, so that equal values do not hide each other.
    scatter(index) {
      const side = index % 2 ? -1 : 1;
      const evenlySpread = (index * 0.618) % 1;
      return side * (0.08 + 0.22 * evenlySpread);
    },
    x(place) {
      return `${(100 * (place + 0.5)) / this.groups.length}%`;
    },
    y(value) {
      const [low, high] = [this.levels[0], last(this.levels)];
      const fromTop = (high - value) / (high - low);
      return `${100 * Math.min(1, Math.max(0, fromTop))}%`;
    },
  },
};
</script>

<style>
.dot-plot {
  position: relative;
  display: flex;
  flex-direction: column;
  min-height: 320px;
  margin: 0 0 10px;
}
.dot-plot figcaption {
  padding-right: 3.5em;
}
.dot-plot figcaption .muted {
  display: block;
  font-size: 0.85em;
}
.dot-plot .field {
  position: relative;
  flex: 1;
  margin: 14px 6px 10px 3.2em;
}
.dot-plot svg {
  position: absolute;
  width: 100%;
  height: 100%;
  overflow: visible;
}
.dot-plot text {
  font-size: 0.85em;
  fill: var(--muted);
}
.dot-plot circle {
  fill: var(--accent);
  fill-opacity: 0.4;
  stroke: var(--accent);
  stroke-width: 1.5;
}
.dot-plot .level {
  stroke: var(--border);
  stroke-dasharray: 1 4;
}
.dot-plot .join {
  stroke: var(--ink);
  stroke-width: 1.5;
}
.dot-plot .mean {
  stroke: var(--ink);
  stroke-width: 3;
}
.dot-plot .labels,
.dot-plot .axis {
  margin: 0 6px 0 3.2em;
  text-align: center;
}
.dot-plot .labels {
  display: flex;
}
.dot-plot .labels span {
  flex: 1 1 0;
  min-width: 0;
  font-size: 0.9em;
  overflow-wrap: anywhere;
}
@media print {
  .dot-plot .chart-tools {
    display: none;
  }
}
</style>
