<!-- Where a student sets up a question and commits to a hypothesis. -->
<template>
  <div v-if="form" class="question-form">
    <h2>1. Choose what to compare</h2>
    <label class="labelled"
      >World
      <select v-model="draft.preset" @change="changeWorld">
        <option v-for="{ name, title } in form.presets" :key="name" :value="name">
          {{ title }}
        </option>
      </select>
    </label>
    <label class="labelled"
      >What to vary
      <select
        :value="isPlain ? draft.parameter : ''"
        @change="vary($event.target.value || others[0])"
      >
        <option v-for="(title, name) in form.plain" :key="name" :value="name">{{ title }}</option>
        <option value="">More…</option>
      </select>
    </label>
    <label v-if="!isPlain" class="labelled"
      >Parameter
      <select :value="draft.parameter" @change="vary($event.target.value)">
        <option v-for="name in others" :key="name" :value="name">
          {{ name.replaceAll("_", " ") }}
        </option>
      </select>
    </label>
    <p class="muted">{{ help }} In this world it is {{ usualValue || "empty" }}.</p>
    <div :key="draft.parameter" class="pair">
      <parameter-control
        v-model="draft.a"
        :control="control"
        label="Value A"
        wide
        brief
      ></parameter-control>
      <parameter-control
        v-model="draft.b"
        :control="control"
        label="Value B"
        wide
        brief
      ></parameter-control>
    </div>
    <setting-list
      v-model="settings"
      :controls="form.controls"
      :taken="taken"
      :most="form.mostSettings"
      >Change another setting, in both</setting-list
    >
    <p v-if="problem" :key="problem" class="problem" role="alert">{{ problem }}</p>

    <h2>2. Choose what to measure</h2>
    <label class="labelled"
      >Statistic
      <select v-model="draft.statistic">
        <option v-for="(title, name) in statistics" :key="name" :value="name">{{ title }}</option>
      </select>
    </label>
    <div class="pair">
      <label class="labelled"
        >When
        <select v-model="draft.summary">
          <option value="final">In the last fifth</option>
          <option value="mean">In the whole run</option>
        </select>
      </label>
      <label class="labelled"
        >Runs of each
        <select v-model.number="draft.runs">
          <option v-for="runs in [10, 20, 50]" :key="runs">{{ runs }}</option>
        </select>
      </label>
    </div>

    <h2>3. Write your hypothesis</h2>
    <label class="labelled"
      >I predict that
      <select v-model="draft.expected">
        <option v-for="(text, name) in expectations" :key="name" :value="name">{{ text }}</option>
      </select>
    </label>
    <label class="labelled"
      >because <textarea v-model="draft.hypothesis" rows="3"></textarea>
    </label>
    <!-- The Tab key would pass over a disabled button, and over the reason for it. -->
    <button
      class="lead"
      :aria-disabled="String(!!missing || asked)"
      aria-describedby="lab-missing"
      @click="ask"
    >
      Lock in and run
    </button>
    <span id="lab-missing" class="muted">{{ missing }}</span>
  </div>
</template>

<script>
import { EXPECTATIONS } from "./question.js";

const NEW_DRAFT = {
  preset: "hinton-nowlan",
  settings: [],
  parameter: "trials",
  a: "1000",
  b: "",
  statistic: "mean_fitness",
  summary: "final",
  runs: 20,
  expected: null,
  hypothesis: "",
};
const LEARNERS_HELP =
  "With none, agents cannot learn. Individual learners guess, and social learners copy. " +
  "Mixed is some of each, and strategic learners copy only what works.";
const TYPING_PAUSE = 300; // ms

export default {
  inject: ["lab"],
  props: { savedDraft: Object },
  data() {
    return {
      draft: JSON.parse(JSON.stringify(this.savedDraft || NEW_DRAFT)),
      form: null,
      statistics: { mean_fitness: "Mean fitness" },
      expectations: EXPECTATIONS,
      problem: "",
      checked: null, // the last comparison that Python found possible
      asked: false,
    };
  },
  computed: {
    isPlain() {
      return this.draft.parameter in this.form.plain;
    },
    others() {
      return Object.keys(this.form.controls).filter((name) => !(name in this.form.plain));
    },
    // A saved draft may name a parameter of code that is no longer loaded.
    control() {
      return this.form.controls[this.draft.parameter] ?? { name: this.draft.parameter, help: "" };
    },
    usualValue() {
      return String(this.control.value ?? "");
    },
    help() {
      return this.draft.parameter === "learner"
        ? LEARNERS_HELP
        : `${this.control.help} ${this.control.allowed ?? ""}`;
    },
    settings: {
      get() {
        return this.draft.settings.map(({ name, value }) => [name, value]);
      },
      set(pairs) {
        this.draft.settings = pairs.map(([name, value]) => ({ name, value }));
      },
    },
    taken() {
      return [this.draft.parameter, ...this.settings.map(([name]) => name)];
    },
    comparison() {
      const { preset, parameter, a, b } = this.draft;
      const settings = Object.fromEntries(this.settings);
      return { preset, settings, parameter, a: a.trim(), b: b.trim(), seed: this.form?.newSeed };
    },
    missing() {
      if (this.checked !== this.comparison) return "First choose two values that can be compared.";
      if (!this.statistics[this.draft.statistic]) return "First choose a statistic.";
      return this.draft.expected && this.draft.hypothesis.trim()
        ? ""
        : "First write your hypothesis.";
    },
  },
  watch: {
    draft: {
      deep: true,
      handler(draft) {
        this.$emit("draft", draft);
      },
    },
    comparison() {
      clearTimeout(this.timer);
      this.timer = setTimeout(this.check, TYPING_PAUSE);
    },
  },
  created() {
    this.loadForm();
  },
  beforeDestroy() {
    clearTimeout(this.timer);
  },
  methods: {
    async loadForm() {
      const form = await this.lab.ask("question_form", { preset: this.draft.preset });
      if (form.error) this.problem = form.error;
      else this.form = form;
    },
    async changeWorld() {
      await this.loadForm();
      if (this.draft.b === "") this.vary(this.draft.parameter); // A starts as the new world has it
    },
    vary(parameter) {
      this.draft.parameter = parameter;
      this.draft.a = this.usualValue;
      this.draft.b = "";
    },
    async check() {
      const { comparison } = this;
      const { statistics, error } = await this.lab.ask("question_check", { question: comparison });
      if (comparison !== this.comparison) return;
      this.problem = comparison.b === "" ? "" : error; // an empty box is not yet a mistake
      if (error) return;
      this.statistics = statistics;
      this.checked = comparison;
    },
    ask() {
      if (this.missing || this.asked) return;
      const { statistic, summary, runs } = this.draft;
      this.asked = true;
      this.$emit("ask", { ...this.comparison, statistic, summary, runs }, this.draft);
    },
  },
};
</script>

<style>
.lab .question-form h2 {
  margin-top: 16px;
}
.question-form .pair {
  display: flex;
  gap: 10px;
}
.question-form .pair > * {
  flex: 1 1 0;
  min-width: 0;
  border: none;
}
</style>
