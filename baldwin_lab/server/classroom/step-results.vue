<!-- One step on the class board: the class's answers, against outcomes or the correct one. -->
<template>
  <main class="step-results">
    <p class="muted">{{ step.lesson }} · {{ step.number }} {{ step.title }}</p>
    <div v-if="step.case" v-html="step.case"></div>
    <h1>{{ step.question }}</h1>
    <p class="count">{{ counts.join(" · ") }}</p>
    <table class="tallies">
      <tr class="head">
        <td></td>
        <th scope="col">{{ step.check ? "Answered" : "Predicted" }}</th>
        <template v-if="showsRuns">
          <th scope="col">Happened</th>
          <th scope="col" class="muted both">Both</th>
        </template>
      </tr>
      <tr v-for="(choice, i) in tallies" :key="i">
        <th scope="row">{{ choice.text }} <b v-if="i === correct" class="correct">correct</b></th>
        <td><i class="predicted" :style="bar(choice.predicted)"></i>{{ choice.predicted }}</td>
        <template v-if="showsRuns">
          <td><i class="happened" :style="bar(choice.happened)"></i>{{ choice.happened }}</td>
          <td class="both muted">{{ choice.both }}</td>
        </template>
      </tr>
    </table>
    <check-results v-if="step.solution" :step="step"></check-results>
    <template v-if="showsRuns">
      <dot-plot
        v-if="step.response.length"
        :title="step.meaning"
        :parameter="Object.keys(step.deal)[0]"
        :groups="step.response"
        :joined="step.response.every((group) => !isNaN(group.label))"
      ></dot-plot>
      <line-chart v-else-if="chart" :chart="chart"></line-chart>
    </template>
    <template v-if="teacher">
      <details v-if="reasons.length" @toggle="toggleReasons">
        <summary>Students’ reasons ({{ reasons.length }}), as they typed them</summary>
        <ul>
          <li v-for="entry in shownReasons" :key="entry.number">
            <span class="muted">{{ step.choices[entry.prediction] }}</span>
            <bdi>{{ entry.reason }}</bdi>
            <button class="quiet in-text" @click="$emit('remove', entry, entry.reason)">
              Remove
            </button>
          </li>
        </ul>
        <button v-if="newReasons" @click="showReasons">Show {{ newReasons }} more</button>
      </details>
      <details>
        <summary>Remove an entry</summary>
        <ul>
          <li v-for="entry in step.entries" :key="entry.number">
            Student {{ entry.number }}
            <span class="muted">
              chose “{{ step.choices[entry.prediction] }}”
              {{ entry.finished ? "" : "(not finished)" }}
            </span>
            <button
              class="quiet in-text"
              :aria-label="'Remove student ' + entry.number"
              @click="$emit('remove', entry)"
            >
              Remove
            </button>
          </li>
        </ul>
      </details>
    </template>
  </main>
</template>

<script>
import { classChart, tally } from "./results.js";

export default {
  props: { step: { type: Object, required: true }, teacher: Boolean },
  data: () => ({ shownStudents: [] }), // those whose reasons the teacher has asked for
  computed: {
    showsRuns() {
      return !this.step.check && !this.step.isHidden;
    },
    correct() {
      return this.step.solution?.correct;
    },
    counts() {
      const { entries, check, solution, waiting } = this.step;
      const finished = entries.filter((entry) => entry.finished);
      const cameTrue = finished.filter((entry) => entry.outcome === entry.prediction);
      const counts = [`${entries.length} ${check ? "answered" : "predicted"}`];
      if (waiting) counts.push(`${waiting} waiting for the teacher`);
      else if (!check) counts.push(`${finished.length} finished`);
      if (this.showsRuns) counts.push(`${cameTrue.length} predicted what happened in their run`);
      if (solution) counts.push(`${this.tallies[solution.correct].predicted} correct`);
      return counts;
    },
    tallies() {
      return tally(this.step);
    },
    chart() {
      const chart = classChart(this.step);
      return chart && Object.freeze({ ...chart, notes: [this.step.question] });
    },
    reasons() {
      return this.step.entries.filter((entry) => entry.reason);
    },
    shownReasons() {
      return this.reasons.filter((entry) => this.shownStudents.includes(entry.number));
    },
    newReasons() {
      return this.reasons.length - this.shownReasons.length;
    },
  },
  methods: {
    bar(count) {
      return { width: `calc((100% - 2.5em) * ${count / this.step.entries.length})` };
    },
    toggleReasons(event) {
      if (event.target.open) this.showReasons();
      else this.shownStudents = [];
    },
    // A reason that arrives later stays off the projector until the teacher asks again.
    showReasons() {
      this.shownStudents = this.reasons.map((entry) => entry.number);
    },
  },
};
</script>

<style>
.step-results .tallies {
  width: 100%;
  margin-bottom: 10px;
  border-collapse: collapse;
}
.step-results th,
.step-results td {
  padding: 3px 8px;
  text-align: left;
}
.step-results tr {
  border-bottom: 1px solid var(--line);
}
.step-results th[scope="row"] {
  width: 44%;
  font-weight: 400;
}
.step-results td:not(.both) {
  width: 25%;
  white-space: nowrap;
}
.step-results td i {
  display: inline-block;
  forced-color-adjust: none; /* a high-contrast theme would take its shape away */
  height: 18px;
  margin-right: 6px;
  vertical-align: -2px;
}
.step-results .predicted {
  box-shadow: inset 0 0 0 2px var(--muted);
}
.step-results .happened {
  background: var(--muted);
}
@media (forced-colors: active) {
  .step-results td i {
    --muted: CanvasText;
  }
}
.lab .step-results .correct {
  padding: 0 8px;
  color: var(--paper);
  background: var(--accent);
  border-radius: 1em;
}
.step-results .line-chart,
.step-results .dot-plot {
  flex: 1 0 auto;
  min-height: 320px;
}
.step-results li {
  overflow-wrap: anywhere;
}
@media (max-width: 600px) {
  /* each choice above its bars */
  .step-results tr {
    display: grid;
    grid-template-columns: 1fr 1fr 3.2em;
  }
  .step-results .head td {
    display: none;
  }
  .step-results tr th[scope="row"] {
    grid-column: 1 / -1;
    width: auto;
  }
  .step-results .tallies tr td {
    width: auto;
  }
  .step-results th,
  .step-results td {
    padding: 3px 4px 3px 0;
  }
}
</style>
