<!-- Whole NK landscapes: every genome, placed by its fitness and its distance from the summit. -->
<template>
  <div class="landscape-picture">
    <div class="ranges">
      <span class="fitness muted">Fitness</span>
      <figure v-for="(panel, place) in panels" :key="panel.k">
        <figcaption>
          <b>K = {{ panel.k }}</b> <span>{{ panel.peakCount }}</span>
        </figcaption>
        <div class="field">
          <svg role="img" :aria-label="`K = ${panel.k}: ${panel.peakCount}`">
            <g v-for="level in [0, 0.2, 0.4, 0.6, 0.8, 1]" :key="`level ${level}`">
              <line class="level" x1="0" x2="100%" :y1="toY(level)" :y2="toY(level)"></line>
              <text v-if="place === 0" x="-12" :y="toY(level)" dy="0.35em">{{ level }}</text>
            </g>
            <text v-for="loci in [0, 2, 4, 6, 8]" :key="loci" :x="toX(loci)" y="100%" dy="1.2em">
              {{ loci }}
            </text>
            <g v-for="({ x, y, next }, genome) in panel.dots" :key="`genome ${genome}`">
              <line
                class="uphill"
                :x1="x"
                :y1="y"
                :x2="panel.dots[next].x"
                :y2="panel.dots[next].y"
              ></line>
              <circle :cx="x" :cy="y" r="1.8"></circle>
            </g>
            <svg v-for="({ x, y }, i) in panel.peaks" :key="`peak ${i}`" :x="x" :y="y">
              <path d="M0 -7l6 11h-12z"></path>
            </svg>
          </svg>
        </div>
      </figure>
    </div>
    <p class="distance muted">Loci that differ from the summit</p>
    <p>
      Each dot is one of the 256 genomes, joined to its best neighbour uphill. A triangle is a peak:
      no single flip improves it.
    </p>
    <chart-tools :words="{ title: 'Whole landscapes' }" :table="tables"></chart-tools>
  </div>
</template>

<script>
import { rounded } from "../shared/chart-values.js";

const DISTANCES = 9; // from 0 to 8 loci

export default {
  props: { landscapes: { type: Array, required: true } },
  computed: {
    panels() {
      return this.landscapes.map(this.drawn);
    },
  },
  methods: {
    tables() {
      return this.landscapes.map(({ k, fitness, distance, uphill }, place) => {
        const rows = Array.from({ length: DISTANCES }, (_, loci) => {
          const genomes = [...distance.keys()].filter((genome) => distance[genome] === loci);
          const values = genomes.map((genome) => rounded(fitness[genome]));
          const peaks = genomes.filter((genome) => uphill[genome] === genome);
          return [loci, genomes.length, Math.min(...values), Math.max(...values), peaks.length];
        });
        const headings = [
          "Loci that differ from the summit",
          "Genomes",
          "Lowest fitness",
          "Highest fitness",
          "Peaks",
        ];
        return { title: `K = ${k}: ${this.panels[place].peakCount}`, headings, rows };
      });
    },
    toX: (distance) => `${(100 * (distance + 0.5)) / DISTANCES}%`,
    toY: (fitness) => `${100 * (1 - fitness)}%`,
    // Each list has a value for each genome. `uphill` is its best neighbour, or itself on a peak.
    drawn({ k, fitness, distance, uphill }) {
      const dots = fitness.map((value, genome) => {
        const scatter = 0.6 * (((genome * 0.618) % 1) - 0.5); // or dots would hide each other
        const across = distance[genome] === 0 ? 0 : distance[genome] + scatter;
        return { x: this.toX(across), y: this.toY(value), next: uphill[genome] };
      });
      const peaks = dots.filter(({ next }, genome) => next === genome);
      return { k, dots, peaks, peakCount: peaks.length === 1 ? "1 peak" : `${peaks.length} peaks` };
    },
  },
};
</script>

<style>
.landscape-picture {
  position: relative;
  display: flex;
  flex-direction: column;
  flex: 1;
  min-height: 300px;
  padding-top: 1.5em;
}
.landscape-picture .ranges {
  display: flex;
  flex: 1;
  gap: 8px;
}
.landscape-picture .fitness {
  margin-right: 14px;
  text-align: center;
  writing-mode: vertical-rl;
  transform: rotate(180deg);
}
.landscape-picture figure {
  display: flex;
  flex-direction: column;
  flex: 1;
  min-width: 0;
}
.landscape-picture figcaption,
.landscape-picture .distance {
  text-align: center;
}
.landscape-picture figcaption span {
  display: block;
}
.landscape-picture .field {
  position: relative;
  flex: 1;
  margin: 8px 0 20px;
}
.landscape-picture .field > svg {
  position: absolute;
  width: 100%;
  height: 100%;
}
.landscape-picture svg {
  overflow: visible;
}
.landscape-picture text {
  font-size: 0.85em;
  fill: var(--muted);
  text-anchor: middle;
}
.landscape-picture .level {
  stroke: var(--border);
  stroke-dasharray: 1 4;
}
.landscape-picture .uphill {
  stroke: var(--border);
  stroke-width: 0.6;
}
.landscape-picture circle {
  fill: var(--accent);
}
.landscape-picture path {
  fill: var(--error);
  stroke: var(--paper);
}
</style>
