<!-- The Sweep page: many runs at each of a few settings. -->
<template>
  <main class="split sweep-page">
    <section v-if="choices" class="side" aria-label="The sweep">
      <h1>Sweep</h1>
      <p>One run can mislead. Repeat it many times, at several values of some parameters.</p>
      <p v-if="watchLink"><button @click="useWatchSettings">Use the settings on Watch</button></p>
      <label
        >Start from
        <select v-model="form.preset" @change="loadChoices">
          <option v-for="each in choices.presets" :key="each.name" :value="each.name">
            {{ each.title }}
          </option>
        </select>
      </label>
      <fieldset v-for="(settings, place) in form.populations" :key="place">
        <legend>
          Population {{ "ABC"[place] }}
          <button
            class="quiet"
            :aria-label="'Remove population ' + 'ABC'[place]"
            @click="form.populations.splice(place, 1)"
          >
            ✕
          </button>
        </legend>
        <setting-list
          v-model="form.populations[place]"
          :controls="choices.controls"
          :taken="namesIn(settings)"
          :population="'ABC'[place]"
          >Set a parameter for {{ "ABC"[place] }}</setting-list
        >
      </fieldset>
      <setting-list
        v-model="form.vary"
        :controls="choices.controls"
        :taken="namesIn(form.fixed)"
        several
        :most="3"
        >Vary a parameter</setting-list
      >
      <setting-list v-model="form.fixed" :controls="choices.controls" :taken="namesIn(form.fixed)"
        >Set a parameter for all runs</setting-list
      >
      <label
        >Statistic to draw
        <input v-model="form.plot" type="text" list="sweep-statistics" maxlength="100"
      /></label>
      <datalist id="sweep-statistics">
        <option v-for="name in choices.statistics" :key="name" :value="name"></option>
      </datalist>
      <div class="inline numbers">
        <label>Runs of each <input v-model="form.runs" type="text" maxlength="20" /></label>
        <label>Seed <input v-model="form.seed" type="text" maxlength="20" /></label>
      </div>
      <!-- A disabled button would lose the focus. -->
      <button class="lead" :aria-disabled="String(busy)" @click="start(false)">
        Run the sweep
      </button>
    </section>
    <section ref="answer" class="answer" aria-label="Results">
      <p v-if="error" :key="error" class="problem" role="alert">{{ error }}</p>
      <p v-if="other" class="problem" role="alert">
        Another tab’s sweep was running, and had done {{ other.done }} of {{ other.total }} runs.
        Try again when it has ended.
        <button :disabled="busy" @click="start(true)">Cancel it, and run mine</button>
      </p>
      <p v-if="running" class="inline">
        <progress :value="progress.done" :max="progress.total" aria-label="Runs done"></progress>
        <button @click="cancel">Cancel</button>
        <span v-if="progress.total"
          >{{ progress.done }} of {{ progress.total }} runs{{
            progress.done === progress.total ? ". Drawing…" : ""
          }}</span
        >
      </p>
      <sweep-result
        v-if="result"
        :result="result"
        :class="{ earlier: running }"
        @download="download"
      ></sweep-result>
      <p v-else-if="!running" class="muted">
        The figure will appear here. For larger sweeps, download the sweep file of a small one, edit
        it, and give it to <code>baldwin-lab sweep</code>.
      </p>
    </section>
    <span class="unseen" role="status">{{
      running ? "The sweep is running." : result ? "A result is shown." : ""
    }}</span>
  </main>
</template>

<script>
import { fromBase64, saveFile } from "../shared/files.js";
import { tabStorage } from "../shared/storage.js";
import { retry, sleep } from "../shared/time.js";

const REMEMBERED = "baldwin-lab.sweep";

function firstForm() {
  return {
    preset: "le2018",
    runs: "20",
    seed: "",
    plot: "mean_fitness",
    vary: [["learner", "individual, mixed, strategic"]],
    fixed: [],
    populations: [],
  };
}

export default {
  inject: ["lab"],
  data() {
    const { form, running = null, finished = null } = tabStorage.read(REMEMBERED) ?? {};
    return {
      form: { ...firstForm(), ...form },
      running, // the id of this tab's sweep that runs
      finished, // and of the one whose result is shown
      watchLink: tabStorage.read("baldwin-lab.watch")?.link,
      choices: null,
      starting: false,
      progress: {},
      other: null, // the progress of another tab's sweep, which kept this one from starting
      result: null,
      error: "",
    };
  },
  computed: {
    busy() {
      return this.starting || Boolean(this.running);
    },
    remembered() {
      return { form: this.form, running: this.running, finished: this.finished };
    },
  },
  watch: {
    remembered: {
      deep: true,
      handler(state) {
        tabStorage.write(REMEMBERED, state);
      },
    },
  },
  async created() {
    await this.loadChoices();
    this.form.seed ||= this.choices?.seed ?? "";
    if (this.finished) {
      const answer = await this.lab.ask("progress", { job: this.finished });
      if (answer.figure) this.result = answer;
    }
    if (this.running) this.follow(this.running);
  },
  methods: {
    namesIn(settings) {
      return [...this.form.vary, ...settings].map(([name]) => name);
    },
    async loadChoices() {
      const answer = await this.lab.ask("choices", { preset: this.form.preset });
      if (answer.error) this.error = answer.error;
      else this.choices = Object.freeze(answer);
    },
    async useWatchSettings() {
      const { form, error } = await this.lab.ask("from_watch", { link: this.watchLink });
      Object.assign(this, { error, form: { ...this.form, ...form } });
      await this.loadChoices();
    },
    async start(cancelOther) {
      if (this.busy) return;
      this.starting = true;
      this.error = ""; // so that the same error is announced again
      const { job, other, error } = await this.lab.ask("start", {
        ...this.form,
        cancel_other: cancelOther,
      });
      Object.assign(this, { starting: false, running: job, progress: {}, other, error });
      this.showAnswer();
      if (job) this.follow(job);
    },
    // On a phone the answer lies below the form. Wait, or a second tap would land on it.
    async showAnswer() {
      this.$refs.answer.scrollTop = 0;
      await sleep(500);
      this.$refs.answer.firstElementChild.scrollIntoView({ block: "nearest" });
    },
    async follow(job) {
      const cancelled = () => this.running !== job;
      const askProgress = async () => {
        const answer = await this.lab.ask("progress", { job });
        if (answer.progress && !cancelled()) this.progress = answer.progress;
        return answer;
      };
      const again = (answer) => answer.progress;
      const answer = await retry(askProgress, { again, pause: 300, stopped: cancelled });
      if (cancelled()) return;

      const unwanted = answer.error ? job : this.finished;
      if (unwanted) this.lab.ask("discard", { job: unwanted });
      Object.assign(this, { running: null, error: answer.error });
      if (!answer.error) Object.assign(this, { result: answer, finished: job });
    },
    cancel() {
      this.lab.ask("discard", { job: this.running });
      Object.assign(this, { running: null, error: "The sweep was cancelled." });
    },
    async download(what) {
      const { name, data, error } = await this.lab.ask("download", {
        job: this.finished,
        what,
        watch: this.lab.url("/"),
      });
      this.error = error;
      if (data) saveFile(name, fromBase64(data));
    },
  },
};
</script>

<style>
.lab .sweep-page .side {
  width: 21.25rem;
}
.sweep-page label {
  display: block;
  margin-bottom: 8px;
  font-weight: 600;
}
.lab .sweep-page label select,
.lab .sweep-page label input {
  width: 100%;
  font-weight: 400;
}
.sweep-page fieldset {
  min-width: 0;
  margin-bottom: 8px;
  padding: 0 8px;
  border: 1px solid var(--line);
  border-radius: 6px;
}
.sweep-page legend {
  padding: 0 4px;
  font-weight: 600;
}
.sweep-page .numbers label {
  flex: 1 1 0;
}
.sweep-page .numbers label:last-child {
  flex-grow: 1.6;
}
.sweep-page .answer {
  flex: 1;
  min-width: 0;
  padding: 14px;
  overflow-y: auto;
}
.sweep-page progress {
  width: 300px;
  max-width: 60%;
  height: 22px;
}
.sweep-page .earlier img {
  opacity: 0.5;
}
@media (max-width: 900px) {
  .lab .sweep-page .side {
    width: auto;
  }
  .sweep-page .answer {
    flex: none;
  }
}
</style>
