<!-- A question with its runs and the student's conclusion. It prints as one page, unless they write a lot. -->
<template>
  <article class="question-report">
    <!-- It comes first, since Vue would move it among the parts that come and go, and silence it. -->
    <span class="unseen on-screen" role="status">{{ complete ? "The runs are done." : "" }}</span>
    <p v-if="!replay" class="on-paper">
      Baldwin Lab report by <span class="name">{{ entry.name }}</span>
    </p>
    <h1>{{ report ? report.varied : q.parameter }}: does it matter?</h1>
    <template v-if="!replay">
      <h2>Hypothesis</h2>
      <p>
        {{ expectation }}, because <bdi class="typed">{{ entry.hypothesis }}</bdi>
      </p>
    </template>
    <h2>Method</h2>
    <p>
      A has {{ q.parameter }} = {{ q.a || "(empty)" }}, and B has {{ q.b || "(empty)" }}. Both live
      in the world {{ world }}{{ settings }}. Each is run {{ q.runs }} times. Runs come in pairs
      that share a seed, the number that decides their luck. The first seed is {{ q.seed }}.
    </p>
    <h2>Results</h2>
    <p v-if="!complete">
      <progress :value="done" :max="q.runs" aria-label="Pairs done"></progress>
      {{ done }} of {{ q.runs }} pairs of runs
    </p>
    <dot-plot
      v-if="report"
      :title="report.measure"
      :parameter="q.parameter"
      :groups="report.groups"
    ></dot-plot>
    <template v-if="complete">
      <table>
        <tr>
          <td></td>
          <th scope="col">Mean (95% interval)</th>
        </tr>
        <tr v-for="group in report.groups" :key="group.label">
          <th scope="row">{{ group.label }}</th>
          <td>{{ group.text }}</td>
        </tr>
        <tr>
          <th scope="row">B minus A</th>
          <td>{{ report.difference }}</td>
        </tr>
      </table>
      <p class="verdict">
        <b>{{ verdict[0] }}</b> {{ verdict[1] }} B was higher in {{ report.higher }} of
        {{ report.pairs }} pairs, and lower in {{ report.lower }}.
        <template v-if="report.pairs < q.runs"
          >The other {{ q.runs - report.pairs }} pairs lack a value, and are left out of the
          difference.</template
        >
      </p>
      <p class="on-screen">
        Watch the first run of <a :href="lab.url('/?' + report.links[0])" target="_blank">A</a> or
        of <a :href="lab.url('/?' + report.links[1])" target="_blank">B</a>.
      </p>
      <template v-if="!replay">
        <h2>Conclusion</h2>
        <div class="on-screen">
          <label class="labelled"
            >Do the runs support your hypothesis? What else could explain them, and which run would
            tell?
            <textarea
              :value="entry.conclusion"
              rows="6"
              @input="$emit('edit', { conclusion: $event.target.value })"
            ></textarea>
          </label>
          <label class="labelled"
            >Your name, for the printed page. It stays in this browser.
            <input
              type="text"
              autocomplete="name"
              :value="entry.name"
              @input="$emit('edit', { name: $event.target.value })"
            />
          </label>
        </div>
        <p class="on-paper conclusion">
          <bdi class="typed">{{ entry.conclusion }}</bdi>
        </p>
      </template>
      <div class="replay">
        <img v-if="qr" :src="qr" alt="QR code of the link" class="on-paper" />
        <p>
          This link makes the same runs again: <a :href="link" target="_blank">{{ link }}</a>
        </p>
      </div>
    </template>
  </article>
</template>

<script>
import { EXPECTATIONS, VERDICTS } from "./question.js";

export default {
  inject: ["lab"],
  props: {
    entry: { type: Object, required: true },
    report: Object,
    link: { type: String, required: true },
    qr: String,
    replay: Boolean, // from a link, so without the student's words
  },
  computed: {
    world() {
      const { preset } = this.q;
      return this.report ? `“${this.report.world}” (preset ${preset})` : preset;
    },
    q() {
      return this.entry.question;
    },
    done() {
      return this.entry.results?.length ?? 0;
    },
    complete() {
      return !!this.report?.complete;
    },
    settings() {
      const settings = Object.entries(this.q.settings).map(([name, value]) => `${name} = ${value}`);
      return settings.length ? `, with ${settings.join(", ")}` : "";
    },
    expectation() {
      return EXPECTATIONS[this.entry.expected];
    },
    verdict() {
      return VERDICTS[this.report.verdict];
    },
  },
};
</script>

<style>
.question-report {
  position: relative;
  overflow-wrap: anywhere;
}
.lab .question-report h2 {
  margin: 10px 0 2px;
}
.question-report table {
  margin-bottom: 8px;
  border-collapse: collapse;
}
.question-report th,
.question-report td {
  padding: 2px 16px 2px 0;
  text-align: left;
  border-bottom: 1px solid var(--line);
}
.question-report .replay {
  display: flex;
  align-items: center;
  gap: 10px;
  font-size: 0.8em;
}
.question-report .replay img {
  flex: none;
  width: 26mm;
}
.question-report .name {
  display: inline-block;
  min-width: 60mm;
  border-bottom: 1px solid var(--border);
}
.question-report .conclusion {
  min-height: 20mm;
}
@media screen {
  .lab .question-report .on-paper {
    display: none;
  }
}
.question-report .typed {
  white-space: pre-wrap;
}
@media print {
  .lab .question-report .dot-plot {
    min-height: 60mm;
    break-inside: avoid;
  }
  .question-report .replay {
    break-inside: avoid;
  }
}
</style>
