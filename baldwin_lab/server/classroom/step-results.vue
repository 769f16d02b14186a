<!-- One step on the class board: predictions against outcomes, and everyone's runs. -->
<template>
  <main class="step-results">
    <p class="muted">{{ step.lesson }} · {{ step.number }} {{ step.title }}</p>
    <h1>{{ step.question }}</h1>
    <p class="count">{{ step.entries.length }} predicted · {{ finished.length }} finished<span v-if="!veiled"> · {{ right }} predicted what happened in their run</span></p>
    <table class="tallies">
      <tr class="head">
        <td></td><th scope="col">Predicted</th>
        <template v-if="!veiled"><th scope="col">Happened</th><th scope="col" class="muted both">Both</th></template>
      </tr>
      <tr v-for="(choice, i) in tallies" :key="i">
        <th scope="row">{{ choice.text }}</th>
        <td><i class="predicted" :style="bar(choice.predicted)"></i>{{ choice.predicted }}</td>
        <template v-if="!veiled">
          <td><i class="happened" :style="bar(choice.happened)"></i>{{ choice.happened }}</td>
          <td class="both muted">{{ choice.both }}</td>
        </template>
      </tr>
    </table>
    <template v-if="!veiled">
      <dot-plot v-if="step.response.length" :title="step.meaning" :parameter="Object.keys(step.deal)[0]" :groups="step.response"
                :joined="step.response.every(group => !isNaN(group.label))"></dot-plot>
      <line-chart v-else-if="chart" :chart="chart"></line-chart>
    </template>
    <template v-if="teacher">
      <details v-if="reasons.length" @toggle="$event.target.open ? showReasons() : shownReasons = []">
        <summary>Students’ reasons ({{ reasons.length }}), as they typed them</summary>
        <ul>
          <li v-for="entry in reasons.filter(each => shownReasons.includes(each.number))" :key="entry.number">
            <span class="muted">{{ step.choices[entry.prediction] }}</span> <bdi>{{ entry.reason }}</bdi>
            <button class="quiet" @click="$emit('remove', entry.number)">Remove</button>
          </li>
        </ul>
        <button v-if="newReasons" @click="showReasons">Show {{ newReasons }} more</button>
      </details>
      <details>
        <summary>Remove an entry</summary>
        <ul>
          <li v-for="entry in step.entries" :key="entry.number">
            Student {{ entry.number }} <span class="muted">predicted “{{ step.choices[entry.prediction] }}”{{ entry.finished ? "" : " (not finished)" }}</span>
            <button class="quiet" :aria-label="'Remove student ' + entry.number" @click="$emit('remove', entry.number)">Remove</button>
          </li>
        </ul>
      </details>
    </template>
  </main>
</template>

<script>
module.exports = {
  props: ["step", "veiled", "teacher"],
  data: () => ({ shownReasons: [] }),
  computed: {
    finished() { return this.step.entries.filter(entry => entry.finished); },
    right() { return this.finished.filter(entry => entry.outcome === entry.prediction).length; },
    reasons() { return this.step.entries.filter(entry => entry.reason); },
    newReasons() { return this.reasons.filter(entry => !this.shownReasons.includes(entry.number)).length; },
    tallies() {
      const count = test => this.step.entries.filter(test).length;
      return this.step.choices.map((text, i) => ({
        text,
        predicted: count(entry => entry.prediction === i),
        happened: count(entry => entry.outcome === i),
        both: count(entry => entry.prediction === i && entry.outcome === i),
      }));
    },
    chart() {
      const { populations, generations: xs, colours, label } = this.step, thin = [], means = [];
      populations.forEach((name, place) => {
        const curves = this.finished.map(entry => entry.curves[place]).filter(curve => curve.length), colour = colours[place];
        if (!curves.length) return;
        thin.push(...curves.map(values => ({ values, xs, colour, width: 1, alpha: 0.3 })));
        const values = xs.map((_, i) => {
          const known = curves.map(curve => curve[i]).filter(Number.isFinite);
          return known.length ? known.reduce((sum, value) => sum + value) / known.length : null;
        });
        const letter = populations.length > 1 ? `${"ABC"[place]} · ` : "";
        means.push({ values, xs, colour, width: 4, label: `${letter}${name}: mean of ${curves.length}` });
      });
      if (!means.length) return null;
      const title = `${label}: one thin line for each run`;
      return Object.freeze({ title, xLabel: "Generation", right: xs[xs.length - 1], lines: [...thin, ...means], legend: means });
    },
  },
  methods: {
    bar(count) { return { width: `calc((100% - 2.5em) * ${count / this.step.entries.length})` }; },
    // A reason that arrives later stays off the projector until the teacher asks again.
    showReasons() { this.shownReasons = this.reasons.map(entry => entry.number); },
  },
};
</script>

<style>
.step-results .tallies { width: 100%; margin-bottom: 10px; border-collapse: collapse; }
.step-results th, .step-results td { padding: 3px 8px; text-align: left; }
.step-results tr { border-bottom: 1px solid var(--line); }
.step-results th[scope="row"] { width: 44%; font-weight: 400; }
.step-results td:not(.both) { width: 25%; white-space: nowrap; }
.step-results td i { display: inline-block; height: 18px; margin-right: 6px; vertical-align: -2px; }
.step-results .predicted { background: var(--orange); }
.step-results .happened { background: var(--blue); }
.step-results .line-chart, .step-results .dot-plot { flex: 1 0 auto; min-height: 320px; }
.step-results li { overflow-wrap: anywhere; }
@media (max-width: 600px) { /* each choice above its bars */
  .step-results tr { display: grid; grid-template-columns: 1fr 1fr 3.2em; }
  .step-results .head td { display: none; }
  .step-results tr th[scope="row"] { grid-column: 1 / -1; width: auto; }
  .step-results .tallies tr td { width: auto; }
  .step-results th, .step-results td { padding: 3px 4px 3px 0; }
}
</style>
