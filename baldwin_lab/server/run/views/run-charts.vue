<!-- A run's live charts, and the choice among them. -->
<template>
  <div class="run-charts" :class="{ large, tall: showsLoci, single: mainChart }">
    <div v-if="!mainChart" class="inline choices">
      <span v-if="shown.length < names.length" class="inline" role="group" aria-label="Chart">
        <button
          v-for="name in names"
          :key="name"
          class="quiet"
          :aria-pressed="String(shown.includes(name))"
          @click="choose(name)"
        >
          {{ setup.charts[name].title }}
        </button>
      </span>
      <button v-if="shown.length && !closed" class="quiet size" @click="large = !large">
        {{ large ? "Smaller" : "Larger" }}
      </button>
    </div>
    <div class="figures">
      <line-chart
        v-for="panel in panels"
        :key="panel.title"
        :chart="panel"
        :cursor="cursor"
        @pick="$emit('go', $event)"
      ></line-chart>
      <locus-history
        v-for="(_, place) in showsLoci ? setup.populations : []"
        :key="place"
        :values="history[place].loci"
        :setup="setup"
        :place="place"
        :cursor="cursor"
        @pick="$emit('go', $event)"
      ></locus-history>
    </div>
    <picture-key v-if="isOpen" :entries="key" :caption="about"></picture-key>
  </div>
</template>

<script>
import { eventsKey } from "../../shared/chart-words.js";
import { lengthOf } from "../engine/history.js";
import { countPanels, eventsOf, panelsOf } from "./chart-panels.js";
import { allelesOf } from "./locus-painting.js";

const MOST_PANELS = 4;

export default {
  inject: ["lab"],
  props: {
    setup: { type: Object, required: true },
    history: { type: Array, required: true },
    generation: { type: Number, required: true },
    view: { type: String, required: true },
    only: Array, // the names of the charts on offer, if not all are
    mainChart: Object, // { name, column }, if it alone is shown and fills the room
    closed: Boolean, // none is shown until it is chosen
  },
  data: () => ({ chosen: null, large: false }),
  computed: {
    names() {
      return this.only || Object.keys(this.setup.charts);
    },
    // A short list is shown whole. Otherwise one is chosen, and Genes starts with its loci.
    shown() {
      if (this.mainChart) return [this.mainChart.name];
      if (this.only && this.allFit) return this.only;
      if (this.names.includes(this.chosen)) return [this.chosen];
      if (this.closed) return [];
      return [this.view === "genes" && !this.only ? "loci" : this.names[0]];
    },
    allFit() {
      const counts = this.names.map((name) => countPanels(name, this.setup, this.history));
      return counts.reduce((sum, count) => sum + count, 0) <= MOST_PANELS;
    },
    isOpen() {
      return this.shown.length > 0;
    },
    showsLoci() {
      return this.shown.includes("loci");
    },
    panels() {
      const { setup, history, mainChart } = this;
      const charts = this.shown.filter((name) => name !== "loci").map((name) => setup.charts[name]);
      const columnOf = (chart) => mainChart && (mainChart.column ?? chart.lines[0].column);
      return charts.flatMap((chart) => panelsOf(chart, setup, history, columnOf(chart)));
    },
    // The panels share it. The populations' full names are above, over their pictures.
    key() {
      const { setup, lab } = this;
      const alleles = this.showsLoci ? allelesOf({ setup, colours: lab.colours }) : [];
      return [...alleles, ...eventsKey(eventsOf(setup), lab.colours)];
    },
    about() {
      const abouts = this.panels.flatMap((panel) => panel.abouts);
      if (this.showsLoci) abouts.push(this.setup.charts.loci.about);
      return [...new Set(abouts)].join(" ");
    },
    cursor() {
      return this.generation < lengthOf(this.history) - 1 ? this.generation : null;
    },
  },
  watch: {
    view() {
      this.chosen = null;
    },
    isOpen: {
      immediate: true,
      handler(isOpen) {
        this.$emit("open", isOpen);
      },
    },
  },
  methods: {
    choose(name) {
      this.chosen = this.closed && this.chosen === name ? null : name;
    },
  },
};
</script>

<style>
.run-charts {
  display: flex;
  flex-direction: column;
  gap: 2px;
  flex: none;
  isolation: isolate; /* or the charts' buttons would lie over the run's controls */
}
.lab .run-charts .choices {
  flex-wrap: nowrap;
  align-items: flex-start;
}
.lab .run-charts .choices .inline {
  gap: 0 0.2em;
}
.run-charts .size {
  margin-left: auto;
}
.lab .run-charts .choices button.quiet[aria-pressed="true"] {
  color: var(--ink);
  font-weight: 650;
  background: #e4ebf2;
}
.run-charts .figures {
  display: flex;
  flex-wrap: wrap;
  gap: 6px;
}
.run-charts figure {
  flex: 1 1 15em;
  height: max(9.5em, 19vh);
}
.run-charts.tall figure {
  height: max(12em, 26vh);
}
.run-charts.large figure {
  height: max(18em, 42vh);
}
.run-charts.single .figures {
  flex: 1 0 10em;
  flex-wrap: nowrap;
}
.lab .run-charts.single figure {
  height: auto;
}
@media (max-width: 900px) {
  .run-charts figure {
    height: 13em;
  }
}
@media (max-width: 600px) {
  .run-charts.single .about {
    display: none;
  }
}
</style>
