<!-- A page to hand in: the student's name, answers, reasons and results. -->
<template>
  <main class="sheet my-answers">
    <div class="on-screen">
      <p><button class="quiet" @click="$emit('go', '')">‹ All lessons</button></p>
      <p class="inline">
        <student-name v-if="typesName" :saved="saved"></student-name>
        <button class="lead" @click="print">Print</button>
      </p>
      <p class="muted">
        <template v-if="typesName">Your name stays in this browser.</template>
        To get a file, print to a PDF. If nothing opens, select the text below and copy it.
      </p>
    </div>
    <h1>My answers</h1>
    <p>
      Name:
      <bdi v-if="name" class="name">{{ name }}</bdi>
      <span v-else class="blank"></span>
    </p>
    <p>{{ source }}</p>
    <p v-if="checks.answered">
      Checks that were correct the first time: {{ checks.correct }} of {{ checks.answered }}
      answered.
    </p>
    <p v-if="!groups.length">You have made no prediction yet.</p>
    <section v-for="(group, i) in groups" :key="i">
      <h2>{{ group.title }}</h2>
      <article v-for="(answer, j) in group.answers" :key="j">
        <table>
          <!-- Safari repeats nothing on each printed page, so each answer has the name. -->
          <thead>
            <tr>
              <td colspan="2">
                <bdi v-if="name" class="signature muted">{{ name }}</bdi>
                <span v-else class="signature muted">Name: <span class="blank"></span></span>
                <h3>{{ answer.title }}</h3>
                <div v-if="answer.html" class="prose" v-html="answer.html"></div>
                <p>{{ answer.question }}</p>
              </td>
            </tr>
          </thead>
          <tbody>
            <tr v-for="row in answer.rows" :key="row.label">
              <th scope="row">{{ row.label }}</th>
              <td>
                <bdi v-if="row.typed" class="lines" v-text="row.typed"></bdi>
                <div v-if="row.text" class="lines" v-text="row.text"></div>
                <div
                  v-if="row.html"
                  class="prose"
                  :class="{ muted: row.text }"
                  v-html="row.html"
                ></div>
              </td>
            </tr>
          </tbody>
        </table>
      </article>
    </section>
  </main>
</template>

<script>
import { answersByLesson, checksOf, ownQuestion } from "./answer-sheet.js";
import { today } from "./work.js";

export default {
  inject: ["lab"],
  props: { saved: { type: Object, required: true } },
  data: () => ({ reports: [] }), // of the student's own questions
  computed: {
    name() {
      return this.saved.work.name;
    },
    typesName() {
      return !this.saved.homework?.isPackage;
    },
    source() {
      return ["Baldwin Lab", this.saved.homework?.title, today()].filter(Boolean).join(" · ");
    },
    checks() {
      return checksOf(this.saved.work, this.saved.steps);
    },
    groups() {
      const { work, lessons } = this.saved;
      const answers = work.questions.map((entry, i) => ownQuestion(entry, this.reports[i]));
      const own = answers.length ? [{ title: "Questions of my own", answers }] : [];
      return [...answersByLesson(work, lessons), ...own];
    },
  },
  async created() {
    this.saved.explainAgain();
    for (const { question, results = [] } of this.saved.work.questions) {
      const isComplete = results.length >= question.runs;
      const answer =
        isComplete && (await this.lab.ask("question_work", { question, pairs: results }));
      this.reports.push(answer.report);
    }
  },
  methods: {
    print() {
      window.print();
    },
  },
};
</script>

<style>
.lab .sheet.my-answers {
  max-width: 47.5rem;
  padding-top: 10px;
  font-size: 1rem;
  overflow-wrap: anywhere;
}
.my-answers .name {
  font-weight: 650;
}
.my-answers .blank {
  display: inline-block;
  width: 14em;
  border-bottom: 1px solid var(--ink);
}
.lab .my-answers h2 {
  margin-top: 18px;
  break-after: avoid;
}
.lab .my-answers h3 {
  font-size: 1em;
}
.my-answers article {
  padding: 6px 0;
  border-top: 1px solid var(--line);
  break-inside: avoid;
}
.my-answers table {
  width: 100%;
  border-collapse: collapse;
}
.my-answers th,
.my-answers td {
  padding: 1px 0;
  font-weight: 400;
  text-align: left;
  vertical-align: top;
}
.my-answers th[scope="row"] {
  width: 9em;
  padding-right: 8px;
  color: var(--muted);
}
.my-answers .lines {
  white-space: pre-line;
}
.lab.lab .my-answers tbody p:last-child {
  margin: 0;
}
.my-answers .signature {
  display: none;
}
@media screen and (max-width: 460px) {
  .my-answers tr > * {
    display: block;
  }
  .my-answers th[scope="row"] {
    width: auto;
  }
}
@media print {
  .lab .sheet.my-answers {
    max-width: none;
    padding: 0;
    font-size: 10pt;
    line-height: 1.3;
  }
  .my-answers .signature {
    display: block;
    float: right;
    max-width: 45%;
    margin-left: 1em;
  }
}
</style>
