<!-- The Sweep page: many runs at each of a few settings. -->
<template>
  <div v-if="parameters" class="split sweep-page">
    <aside class="side" aria-label="The sweep">
      <h1>Sweep</h1>
      <p>One run can mislead. Repeat it many times, at several values of one or two parameters.</p>
      <label>Start from
        <select v-model="preset"><option v-for="each in presets" :key="each.name" :value="each.name">{{ each.title }}</option></select>
      </label>
      <template v-for="group in groups">
        <div v-for="(pair, i) in group.pairs" :key="group.verb + i" class="pair">
          <div class="inline">
            <strong>{{ group.verb }}</strong>
            <select :value="pair[0]" :aria-label="group.verb + ' parameter ' + (i + 1)" @change="$set(group.pairs, i, [$event.target.value, ''])">
              <option v-for="(_, name) in parameters" :key="name" :value="name">{{ name.replaceAll("_", " ") }}</option>
            </select>
            <button v-if="group.pairs.length > group.least" class="quiet" :aria-label="'Remove ' + pair[0]" @click="group.pairs.splice(i, 1)">✕</button>
          </div>
          <input type="text" v-model="pair[1]" maxlength="300" :aria-label="group.hint + ' of ' + pair[0]" :placeholder="group.placeholder">
          <small class="muted">{{ parameters[pair[0]].help }} Use {{ parameters[pair[0]].allowed }}.</small>
        </div>
        <p v-if="group.pairs.length < group.most" :key="group.verb"><button class="quiet" @click="group.pairs.push(['population_size', ''])">+ {{ group.more }}</button></p>
      </template>
      <div class="inline numbers">
        <label>Runs of each <input type="text" v-model="runs" maxlength="20"></label>
        <label>Seed <input type="text" v-model="seed" maxlength="20"></label>
      </div>
      <button v-if="running" @click="lab.ask('cancel')">Cancel</button>
      <button v-else class="lead" @click="start">Run the sweep</button>
    </aside>
    <main>
      <p v-if="error" class="problem" role="alert">{{ error }}</p>
      <p v-if="running" class="inline">
        <progress :value="progress.done" :max="progress.total" aria-label="Runs done"></progress>
        <span>{{ progress.done }} of {{ progress.total }} runs{{ progress.done === progress.total ? ". Drawing…" : "" }}</span>
      </p>
      <template v-else-if="figure">
        <p class="inline">
          <strong>Download</strong>
          <button v-for="(label, what) in downloads" :key="what" @click="download(what)">{{ label }}</button>
        </p>
        <img :src="'data:image/png;base64,' + figure" alt="The sweep’s main figure. The summary holds its numbers.">
      </template>
      <p v-else class="muted">The figure will appear here. For larger sweeps, download the sweep file of a small one, edit it,
        and give it to <code>baldwin-lab sweep</code>.</p>
    </main>
  </div>
</template>

<script>
module.exports = {
  inject: ["lab"],
  data: () => ({
    presets: [], parameters: null, preset: "le2018", runs: "20", seed: "",
    groups: [
      { verb: "Vary", hint: "Values", placeholder: "Values, with commas between", more: "Vary a second parameter", least: 1, most: 2, pairs: [["learner", "individual, mixed, strategic"]] },
      { verb: "Set", hint: "Value", placeholder: "One value", more: "Set a parameter for all runs", least: 0, most: 20, pairs: [] },
    ],
    downloads: { summary: "Summary (CSV)", runs: "Every run (Parquet)", report: "Report (HTML)", file: "Sweep file (TOML)" },
    progress: null, figure: "", error: "",
  }),
  computed: {
    running() { return this.progress && !this.progress.finished; },
  },
  async created() {
    const { presets, parameters, seed } = await this.lab.ask("form");
    Object.assign(this, { presets, parameters, seed: String(seed) });
  },
  methods: {
    async start() {
      const { preset, runs, seed } = this, [vary, fixed] = this.groups.map(group => group.pairs);
      let answer = await this.lab.ask("start", { preset, runs, seed, vary, fixed });
      this.error = answer.error;
      if (!answer.progress) return; // refused, so the last figure stays
      for (;;) {
        Object.assign(this, { error: answer.error, figure: answer.figure, progress: answer.progress || this.progress });
        if (!this.running) return;
        await new Promise(resolve => setTimeout(resolve, 300));
        answer = await this.lab.ask("progress");
      }
    },
    async download(what) {
      const { name, data, error } = await this.lab.ask("download", { what });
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
.sweep-page progress { width: 300px; height: 22px; }
.sweep-page img { max-width: 100%; max-height: calc(100vh - 120px); }
</style>
