<!-- The Sweep page: many runs at each of a few settings. -->
<template>
  <div v-if="parameters" class="split sweep-page">
    <aside class="side" aria-label="The sweep">
      <h1>Sweep</h1>
      <p>One run can mislead. Repeat it many times, at several values of some parameters.</p>
      <p v-if="watchLink"><button @click="fromWatch">Use the settings on Watch</button></p>
      <label>Start from
        <select v-model="form.preset"><option v-for="each in presets" :key="each.name" :value="each.name">{{ each.title }}</option></select>
      </label>
      <template v-for="group in groups">
        <div v-for="(pair, i) in form[group.key]" :key="group.key + i" class="pair">
          <div class="inline">
            <strong>{{ group.verb }}</strong>
            <select :value="pair[0]" :aria-label="group.verb + ' parameter ' + (i + 1)" @change="$set(form[group.key], i, [$event.target.value, ''])">
              <option v-for="(_, name) in parameters" :key="name" :value="name">{{ name.replaceAll("_", " ") }}</option>
            </select>
            <button class="quiet" :aria-label="'Remove ' + pair[0]" @click="form[group.key].splice(i, 1)">✕</button>
          </div>
          <input type="text" v-model="pair[1]" maxlength="2000" :aria-label="group.hint + ' of ' + pair[0]" :placeholder="group.placeholder">
          <small v-if="parameters[pair[0]]" class="muted">{{ parameters[pair[0]].help }} Use {{ parameters[pair[0]].allowed }}.
            <template v-if="group.key === 'vary' && parameters[pair[0]].listed">Put ; between the lists that you compare.</template>
          </small>
        </div>
        <p v-if="form[group.key].length < group.most" :key="group.key"><button class="quiet" @click="add(group.key)">+ {{ group.more }}</button></p>
      </template>
      <label>Statistic to draw <input type="text" v-model="form.plot" list="sweep-statistics" maxlength="100"></label>
      <datalist id="sweep-statistics"><option v-for="name in statistics" :key="name" :value="name"></option></datalist>
      <div class="inline numbers">
        <label>Runs of each <input type="text" v-model="form.runs" maxlength="20"></label>
        <label>Seed <input type="text" v-model="form.seed" maxlength="20"></label>
      </div>
      <button class="lead" :disabled="busy" @click="start">Run the sweep</button>
    </aside>
    <main ref="main">
      <p v-if="error" class="problem" role="alert">{{ error }}</p>
      <p v-if="running" class="inline">
        <progress :value="progress.done" :max="progress.total" aria-label="Runs done"></progress>
        <button @click="cancel">Cancel</button>
        <span v-if="progress.total">{{ progress.done }} of {{ progress.total }} runs{{ progress.done === progress.total ? ". Drawing…" : "" }}</span>
      </p>
      <section v-if="result" :class="{ earlier: running }" aria-label="The last result">
        <p class="inline">
          <strong>Download</strong>
          <button v-for="(label, what) in downloads" :key="what" @click="download(what)">{{ label }}</button>
        </p>
        <p v-for="note in result.notes" :key="note" class="note">{{ note }}</p>
        <img :src="'data:image/png;base64,' + result.figure" alt="The sweep’s main figure. The summary holds its numbers.">
        <h2>Watch a run</h2>
        <p class="muted">In brackets is the run’s mean fitness over its generations.</p>
        <table>
          <tr v-for="setting in result.replays" :key="setting.name">
            <th scope="row">{{ setting.name }}</th>
            <td v-for="(run, kind) in setting.runs" :key="kind"><a :href="lab.url('/?' + run.query)">{{ kind }}</a> ({{ run.fitness }})</td>
          </tr>
        </table>
      </section>
      <p v-else-if="!running" class="muted">The figure will appear here. For larger sweeps, download the sweep file of a small one, edit it,
        and give it to <code>baldwin-lab sweep</code>.</p>
    </main>
  </div>
</template>

<script>
const KEY = "baldwin-lab.sweep";

// A browser may refuse storage. The page then only forgets more.
function recall(key) {
  try { return JSON.parse(sessionStorage[key]) || {}; } catch { return {}; }
}

module.exports = {
  inject: ["lab"],
  data: () => ({
    presets: [], parameters: null, statistics: [], watchLink: recall("baldwin-lab.watch").link,
    form: { preset: "le2018", runs: "20", seed: "", plot: "mean_fitness", vary: [["learner", "individual, mixed, strategic"]], fixed: [] },
    groups: [
      { key: "vary", verb: "Vary", hint: "Values", placeholder: "Values, with commas between", more: "Vary a parameter", most: 3 },
      { key: "fixed", verb: "Set", hint: "Value", placeholder: "One value", more: "Set a parameter for all runs", most: 50 },
    ],
    downloads: {
      summary: "Summary (CSV)", outcomes: "Outcomes (CSV)", runs: "Every run (Parquet)",
      figure: "Figure (PDF)", report: "Report (HTML)", file: "Sweep file (TOML)",
    },
    starting: false, running: null, finished: null, // the last two are the ids of sweeps
    progress: {}, result: null, error: "",
  }),
  computed: {
    busy() { return this.starting || Boolean(this.running); },
    remembered() { return JSON.stringify({ form: this.form, running: this.running, finished: this.finished }); },
  },
  watch: {
    remembered(text) {
      try { sessionStorage[KEY] = text; } catch {}
    },
  },
  async created() {
    const kept = recall(KEY), { presets, parameters, statistics, seed } = await this.lab.ask("form");
    Object.assign(this, { presets, parameters, statistics, form: { ...this.form, seed }, ...kept });
    if (this.finished) this.result = (await this.lab.ask("progress", { job: this.finished })).result;
    if (this.running) this.follow(this.running);
  },
  methods: {
    add(key) {
      const chosen = [...this.form.vary, ...this.form.fixed].map(pair => pair[0]);
      this.form[key].push([["population_size", ...Object.keys(this.parameters)].find(name => !chosen.includes(name)), ""]);
    },
    async fromWatch() {
      const { form, error } = await this.lab.ask("from_watch", { link: this.watchLink });
      Object.assign(this, { error, form: { ...this.form, ...form } });
    },
    async start() {
      if (this.busy) return;
      this.starting = true;
      const { job, error } = await this.lab.ask("start", this.form);
      Object.assign(this, { starting: false, error, running: job, progress: {} });
      this.$refs.main.scrollTop = 0;
      // On a phone the answer lies below the form. Wait, or a second tap would land on it.
      setTimeout(() => this.$refs.main.firstElementChild.scrollIntoView({ block: "nearest" }), 500);
      if (job) this.follow(job);
    },
    async follow(job) {
      while (this.running === job) {
        const { progress, result, error, lost } = await this.lab.ask("progress", { job });
        if (this.running !== job) return; // cancelled meanwhile
        if (progress) this.progress = progress;
        else if (!lost) {
          const done = result ? this.finished : job;
          Object.assign(this, { running: null, error }, result && { result, finished: job });
          if (done) this.lab.ask("discard", { job: done });
        }
        await new Promise(resolve => setTimeout(resolve, 300));
      }
    },
    cancel() {
      this.lab.ask("discard", { job: this.running });
      Object.assign(this, { running: null, error: "The sweep was cancelled." });
    },
    async download(what) {
      const { name, data, error } = await this.lab.ask("download", { job: this.finished, what, watch: this.lab.url("/") });
      this.error = error;
      if (data) this.lab.saveFile(name, Uint8Array.from(atob(data), letter => letter.charCodeAt(0)));
    },
  },
};
</script>

<style>
.lab .sweep-page .side { width: 340px; }
.sweep-page label { display: block; margin-bottom: 8px; font-weight: 600; }
.lab .sweep-page select, .lab .sweep-page input { width: 100%; font-weight: 400; }
.sweep-page .pair { display: grid; gap: 4px; padding: 8px 0; border-top: 1px solid var(--line); }
.sweep-page .pair select, .sweep-page .numbers label { flex: 1 1 0; }
.sweep-page .numbers label:last-child { flex-grow: 1.6; }
.sweep-page main { flex: 1; min-width: 0; padding: 14px; overflow-y: auto; }
.sweep-page progress { width: 300px; max-width: 60%; height: 22px; }
.sweep-page img { max-width: 100%; max-height: calc(100vh - 120px); }
.sweep-page .earlier { opacity: 0.5; }
.sweep-page .note { padding: 6px 10px; background: var(--wash); border-left: 4px solid var(--line); }
.sweep-page th, .sweep-page td { padding: 3px 14px 3px 0; text-align: left; font-weight: 400; overflow-wrap: anywhere; }
@media (max-width: 900px) {
  .lab .sweep-page .side { width: auto; }
  .sweep-page main { flex: none; }
}
</style>
