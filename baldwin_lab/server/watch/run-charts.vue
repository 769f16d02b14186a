<!-- A run's live charts. With several populations, colour says which, and dashes say what. -->
<template>
  <div class="run-charts" :class="{ enlarged: shown.length === 1 && names.length > 1 }">
    <line-chart v-for="name in shown" :key="name" :chart="drawn[name]">
      <button v-if="names.length > 1" class="quiet" :title="large ? 'Show all charts' : 'Enlarge'" @click="large = large ? null : name"
              :aria-label="(large ? 'Shrink' : 'Enlarge') + ' the chart: ' + drawn[name].title">{{ large ? "−" : "+" }}</button>
    </line-chart>
  </div>
</template>

<script>
const DASHES = [[], [2, 3], [7, 4], [9, 3, 2, 3]];

module.exports = {
  props: ["setup", "history", "only"],
  data: () => ({ large: null }),
  computed: {
    names() { return this.only || Object.keys(this.setup.charts); },
    shown() { return this.names.includes(this.large) ? [this.large] : this.names; },
    drawn() {
      const marks = [];
      this.history[0].changed.forEach((changed, generation) => changed && marks.push(generation));
      return Object.fromEntries(this.shown.map((name, place) => {
        const chart = this.setup.charts[name];
        return [name, {
          title: chart.title, top: chart.top, fromZero: name !== "fitness", xLabel: "Generation", right: this.setup.generations,
          marks, markLabel: place === 0 && marks.length ? "world changed" : "",
          ...(this.history.length === 1 || chart.shared ? this.alone(chart) : this.together(chart)),
        }];
      }));
    },
  },
  methods: {
    alone(chart) {
      return { lines: chart.lines.map((line, i) => ({ ...line, dash: DASHES[i], values: this.history[0][line.column] })) };
    },
    together(chart) {
      const populations = this.setup.populations;
      const lines = populations.flatMap((population, place) => chart.lines.map((line, i) => ({
        label: `${population.name}: ${line.label}`, colour: population.colour, dash: DASHES[i], width: i ? 1.5 : 2,
        values: this.history[place][line.column],
      }))).filter(line => line.values[0] !== null);
      const kinds = chart.lines.map((line, i) => ({ label: line.label, colour: "#7a8491", dash: DASHES[i] }));
      const who = populations.map(each => ({ label: this.shown.length === 1 ? each.name : each.letter, colour: each.colour, width: 4 }));
      return { lines, legend: [...who, ...kinds] };
    },
  },
};
</script>

<style>
.run-charts { display: flex; gap: 6px; flex: 0 0 36%; min-height: 200px; overflow-x: auto; }
.run-charts.enlarged { flex-basis: 58%; }
.run-charts .line-chart { flex: 1 1 0; min-width: 150px; }
.run-charts .line-chart:first-child { flex-grow: 1.6; }
@media (max-width: 900px) {
  .run-charts { flex: none; flex-wrap: wrap; }
  .run-charts .line-chart { flex-basis: 230px; height: 230px; }
}
</style>
