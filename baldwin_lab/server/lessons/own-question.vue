<!-- A question of one's own. The address is #question for a new one, #question.2 for a saved one, or #question?… to replay one. -->
<template>
  <main class="sheet own-question">
    <p class="on-screen"><button class="quiet" @click="$emit('go', '')">‹ All lessons</button></p>
    <p v-if="error" class="problem" role="alert">{{ error }}</p>
    <template v-if="entry">
      <question-report v-if="report || !error" :entry="entry" :report="report" :complete="complete" :link="link" :qr="qr" :replay="!!replayed" @edit="edit"></question-report>
      <p class="inline on-screen">
        <button class="lead" :disabled="!complete" @click="print">Print the report</button>
        <button @click="$emit('go', 'question')">Ask another question</button>
      </p>
    </template>
    <template v-else>
      <h1>A question of your own</h1>
      <p>Change one parameter, and keep all else the same. One run is partly luck, so you will make many of each.</p>
      <question-form :saved="saved" :draft="draft" @ask="ask"></question-form>
    </template>
  </main>
</template>

<script>
const NEW_DRAFT = {
  preset: "hinton-nowlan", settings: [], parameter: "trials", a: "1000", b: "",
  statistic: "mean_fitness", summary: "final", runs: 20, expected: null, hypothesis: "",
};
const SET = "set."; // in a link, before the name of a setting that both share

function toQuery({ settings, ...rest }) {
  return new URLSearchParams([...Object.entries(rest), ...Object.entries(settings).map(([name, value]) => [SET + name, value])]);
}

function fromQuery(query) {
  const question = { settings: {} };
  for (const [name, value] of new URLSearchParams(query)) {
    if (name.startsWith(SET)) question.settings[name.slice(SET.length)] = value;
    else if (name !== "settings") question[name] = value;
  }
  return question;
}

module.exports = {
  inject: ["lab"],
  props: ["saved", "address"],
  data() {
    const [, query] = this.address.match(/^question\?(.*)/) || [];
    return {
      number: query ? 0 : Number(this.address.split(".")[1]),
      replayed: query ? { question: fromQuery(query), pairs: [] } : null,
      draft: JSON.parse(JSON.stringify(this.saved.work.draft || NEW_DRAFT)),
      report: null, qr: "", error: "",
    };
  },
  computed: {
    entry() { return this.replayed || this.saved.work.questions[this.number - 1]; },
    complete() { return !!this.report && this.report.complete; },
    link() { return this.lab.url(`/lessons#question?${toQuery(this.entry.question)}`); },
  },
  watch: {
    draft: { deep: true, handler(draft) { this.saved.change(work => { work.draft = draft; }); } },
  },
  async created() {
    while (this.entry && !this.complete && !this.gone) {
      const { question } = this.entry;
      const { pairs, report, error, lost } = await this.lab.ask("question_work", { question, pairs: this.entry.pairs });
      this.error = error;
      if (this.gone || (error && !lost)) return;
      if (lost) await new Promise(resolve => setTimeout(resolve, 500));
      if (report) {
        this.edit({ pairs, question: report.question });
        this.report = Object.freeze(report);
      }
    }
    if (this.complete) this.qr = (await this.lab.ask("question_qr", { link: this.link })).qr;
  },
  beforeDestroy() { this.gone = true; },
  methods: {
    ask(question) {
      const { expected, hypothesis } = this.draft;
      this.saved.change(work => {
        work.questions.push({ question, expected, hypothesis, pairs: [], conclusion: "", name: "" });
        work.draft = { ...this.draft, expected: null, hypothesis: "" };
      });
      this.$emit("go", `question.${this.saved.work.questions.length}`);
    },
    edit(news) {
      if (this.replayed) Object.assign(this.replayed, news);
      else this.saved.change(work => Object.assign(work.questions[this.number - 1], news));
    },
    print() { window.print(); },
  },
};
</script>

<style>
.lab .own-question { max-width: 760px; padding-top: 10px; font-size: 16px; }
.own-question label { display: block; margin-bottom: 8px; }
.own-question label > * { display: block; width: 100%; }
@media print {
  .lab.lab:has(.own-question) { position: static; display: block; overflow: visible; }
  .lab:has(.own-question) .masthead, .lab .on-screen, .saved-work > p { display: none !important; }
  .lab .own-question { max-width: none; padding: 0; font-size: 9.5pt; line-height: 1.3; }
  .lab .own-question h1 { font-size: 15pt; }
  .lab .own-question h2 { font-size: 11pt; }
}
@page { margin: 14mm; }
</style>
