<!--
  A question of one's own. The address is #question for a new one, #question.2 for a saved one, or
  #question?… to replay one.
-->
<template>
  <main class="sheet own-question">
    <p class="on-screen"><button class="quiet" @click="$emit('go', '')">‹ All lessons</button></p>
    <p v-if="error" class="problem" role="alert">{{ error }}</p>
    <template v-if="entry">
      <p v-if="wasMeasuredDifferently" class="notice on-screen">
        Your runs are the same, but “at the end” now means the last fifth of a run. So the numbers
        may differ from those that you saw. Check your conclusion.
      </p>
      <question-report
        v-if="report || !error"
        :entry="entry"
        :report="report"
        :link="link"
        :qr="qr"
        :replay="!!replayed"
        @edit="edit"
      ></question-report>
      <p class="inline on-screen">
        <button class="lead" :disabled="!complete" @click="print">Print the report</button>
        <button @click="$emit('go', 'question')">Ask another question</button>
      </p>
    </template>
    <template v-else>
      <h1>A question of your own</h1>
      <p>
        Change one thing, and keep all else the same. One run is partly luck, so you will make many
        of each.
      </p>
      <question-form :saved-draft="saved.work.draft" @draft="keepDraft" @ask="ask"></question-form>
    </template>
  </main>
</template>

<script>
import { questionFromQuery, questionToQuery } from "./question.js";

export default {
  inject: ["lab"],
  props: {
    saved: { type: Object, required: true },
    address: { type: String, required: true },
  },
  data() {
    const [place, query] = this.address.split("?");
    return {
      number: Number(place.split(".")[1]),
      replayed: query ? { question: questionFromQuery(query) } : null,
      report: null,
      qr: "",
      error: "",
    };
  },
  computed: {
    entry() {
      return this.replayed || this.saved.work.questions[this.number - 1];
    },
    complete() {
      return !!this.report?.complete;
    },
    link() {
      return this.lab.url(`/lessons#question?${questionToQuery(this.entry.question)}`);
    },
    // An earlier release kept its results as `pairs`. They are left alone, and the runs are repeated.
    wasMeasuredDifferently() {
      return !!this.entry.pairs && this.entry.question.summary === "final";
    },
  },
  async created() {
    if (!this.entry) return;
    await this.makeRuns();
    if (this.complete) this.qr = (await this.lab.ask("question_qr", { link: this.link })).qr;
  },
  beforeDestroy() {
    this.gone = true;
  },
  methods: {
    async makeRuns() {
      while (!this.complete) {
        const { question, results = [] } = this.entry;
        const { pairs, report, error } = await this.lab.ask("question_work", {
          question,
          pairs: results,
        });
        this.error = error;
        if (this.gone || error) return;
        if (report) {
          this.edit({ results: pairs, question: report.question });
          this.report = Object.freeze(report);
        }
      }
    },
    keepDraft(draft) {
      this.saved.change((work) => {
        work.draft = draft;
      });
    },
    ask(question, draft) {
      const { expected, hypothesis } = draft;
      this.saved.change((work) => {
        work.questions.push({
          question,
          expected,
          hypothesis,
          conclusion: "",
          name: work.name ?? "",
        });
        work.draft = { ...draft, expected: null, hypothesis: "" };
      });
      this.$emit("go", `question.${this.saved.work.questions.length}`);
    },
    edit(news) {
      if (this.replayed) this.replayed = { ...this.replayed, ...news };
      else this.saved.change((work) => Object.assign(work.questions[this.number - 1], news));
    },
    print() {
      window.print();
    },
  },
};
</script>

<style>
.lab .sheet.own-question {
  max-width: 47.5rem;
  padding-top: 10px;
  font-size: 1rem;
}
.own-question .labelled {
  display: block;
  margin-bottom: 8px;
}
.own-question .labelled > * {
  display: block;
  width: 100%;
}
@media print {
  .lab .sheet.own-question {
    max-width: none;
    padding: 0;
    font-size: 9.5pt;
    line-height: 1.3;
  }
  .lab .own-question h1 {
    font-size: 15pt;
  }
  .lab .own-question h2 {
    font-size: 11pt;
  }
}
@page {
  margin: 14mm;
}
</style>
