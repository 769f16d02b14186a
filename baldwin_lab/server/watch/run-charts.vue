<!-- A run's live charts. With several populations each statistic has a chart of its own, with a line for each. -->
<template>
  <div class="run-charts" :class="{ large, tall: shown.includes('loci') }">
    <div class="inline choices">
      <span v-if="shown.length < names.length" class="inline" role="group" aria-label="Chart">
        <button v-for="name in names" :key="name" class="quiet" :aria-pressed="String(shown.includes(name))" @click="chosen = folded && chosen === name ? null : name">{{ setup.charts[name].title }}</button>
      </span>
      <button v-if="shown.length" class="quiet size" @click="large = !large">{{ large ? "Smaller" : "Larger" }}</button>
    </div>
    <div class="figures">
      <line-chart v-for="chart in drawn" :key="chart.title" :chart="chart" :cursor="cursor" @pick="$emit('go', $event)"></line-chart>
      <template v-if="shown.includes('loci')">
        <locus-history v-for="(population, place) in setup.populations" :key="place" :title="'Each locus: ' + population.name" :values="history[place].loci"
                       :length="setup.length" :last="setup.generations" :needle="setup.needle" :cursor="cursor" @pick="$emit('go', $event)"></locus-history>
      </template>
    </div>
    <p class="muted about">{{ shown.map(name => setup.charts[name].about).join(" ") }}</p>
  </div>
</template>

<script>
const MOST_AT_ONCE = 4;

module.exports = {
  props: ["setup", "history", "only", "generation", "view", "folded"],
  data: () => ({ chosen: null, large: false }),
  computed: {
    names() { return this.only || Object.keys(this.setup.charts); },
    // A short list is shown whole. Otherwise one is chosen, and Genes starts with its loci.
    shown() {
      if (this.folded && !this.chosen) return [];
      if (this.only && this.only.reduce((sum, name) => sum + this.count(name), 0) <= MOST_AT_ONCE) return this.only;
      return [[this.chosen, this.view === "genes" && !this.only && "loci", this.names[0]].find(name => this.names.includes(name))];
    },
    cursor() { return this.generation < this.history[0].changed.length - 1 ? this.generation : null; },
    drawn() {
      const marks = [];
      this.history[0].changed.forEach((changed, generation) => changed && marks.push(generation));
      return this.shown.filter(name => name !== "loci").flatMap(name => {
        const chart = this.setup.charts[name], panels = chart.perLocus ? this.byLocus(chart) : this.apart(chart) ? this.together(chart) : [this.alone(chart)];
        const scaleWith = panels.flatMap(panel => panel.lines), { top, fromZero } = chart;
        return panels.map(panel => Object.freeze({ top, fromZero, scaleWith, xLabel: "Generation", right: this.setup.generations, marks, markLabel: "world changed", ...panel }));
      });
    },
  },
  watch: { view() { this.chosen = null; } },
  methods: {
    apart(chart) { return this.history.length > 1 && !chart.shared; },
    count(name) {
      const chart = this.setup.charts[name];
      return name === "loci" || chart.perLocus ? this.history.length : this.apart(chart) ? chart.lines.length : 1;
    },
    alone(chart) {
      return { title: chart.heading, lines: chart.lines.map(line => ({ ...line, values: this.history[0][line.column] })) };
    },
    byLocus(chart) {
      return this.setup.populations.map(({ name, colour }, place) => {
        const lines = chart.lines.map(line => ({ label: line.label, colour, values: this.history[place][line.column] }));
        lines.sort((one, other) => one.values.at(-1) - other.values.at(-1));
        return { title: `${chart.heading}: ${name}`, lines: lines.map((line, i) => i % (lines.length - 1) ? { ...line, label: "", width: 1, alpha: 0.4 } : line) };
      });
    },
    together(chart) {
      return chart.lines.map(({ title, column }) => ({
        title,
        lines: this.setup.populations.map(({ shortName, colour }, place) => ({ label: shortName, colour, values: this.history[place][column] })),
      }));
    },
  },
};
</script>

<style>
.run-charts { display: flex; flex-direction: column; gap: 2px; flex: none; }
.run-charts .choices { flex-wrap: nowrap; align-items: flex-start; }
.run-charts .choices .inline { gap: 0 0.2em; }
.run-charts .size { margin-left: auto; }
.lab .run-charts .choices button.quiet[aria-pressed="true"] { color: var(--ink); font-weight: 650; background: #e4ebf2; }
.run-charts .figures { display: flex; flex-wrap: wrap; gap: 6px; }
.run-charts figure { flex: 1 1 15em; height: max(9.5em, 19vh); }
.run-charts.tall figure { height: max(12em, 26vh); }
.run-charts.large figure { height: max(18em, 42vh); }
.lab.lab .run-charts .about { margin: 0; font-size: 0.95em; }
@media (max-width: 900px) { .run-charts figure { height: 13em; } }
</style>
