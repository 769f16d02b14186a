<!-- The class board, for the projector. -->
<template>
  <div class="split board-page">
    <aside class="side" aria-label="Joining and steps">
      <h2>Join the class</h2>
      <template v-if="joins.length">
        <img :src="joins[network].qr" alt="QR code of the join address">
        <p class="address">{{ address.host }}<wbr>{{ address.pathname }}</p>
        <button v-if="teacher && joins.length > 1" class="quiet" @click="network = (network + 1) % joins.length">Show the address on another network</button>
      </template>
      <p v-else>This computer is on no network.</p>
      <template v-if="steps.length">
        <h3><label for="lab-step">Step shown</label></h3>
        <p><select id="lab-step" v-model="key" @change="look">
          <option :value="null">Where most of the class is</option>
          <option v-for="step in steps" :key="step.key" :value="step.key">{{ step.lesson }}: {{ step.title }} ({{ step.students }})</option>
        </select></p>
        <p><label><input type="checkbox" v-model="veiled"> Hide outcomes for now</label></p>
      </template>
      <div v-if="teacher" class="inline">
        <button @click="download('answers')">Export answers</button>
        <button @click="download('curves')">Export curves</button>
        <button @click="clear">Clear the board</button>
      </div>
      <p v-if="error" class="problem" role="alert">{{ error }}</p>
    </aside>
    <main v-if="shown">
      <p class="muted">{{ shown.lesson }} · {{ shown.title }}</p>
      <h1>{{ shown.question }}</h1>
      <p class="count">{{ shown.entries.length }} predicted · {{ finished.length }} finished<span v-if="!veiled"> · {{ right }} predicted what happened in their run</span></p>
      <table>
        <tr>
          <td></td><th scope="col">Predicted</th>
          <template v-if="!veiled"><th scope="col">Happened</th><th scope="col" class="muted">Both</th></template>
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
      <line-chart v-if="chart && !veiled" :chart="chart"></line-chart>
      <details v-if="reasons.length">
        <summary>Students’ reasons ({{ reasons.length }}), as they typed them</summary>
        <ul><li v-for="(entry, i) in reasons" :key="i"><span class="muted">{{ shown.choices[entry.prediction] }}</span> <bdi>{{ entry.reason }}</bdi></li></ul>
      </details>
    </main>
    <main v-else>
      <h1>Waiting for the first prediction</h1>
      <p>Scan the code or type the address, and start lesson 1. Predictions and runs gather here, with no names.</p>
    </main>
  </div>
</template>

<script>
module.exports = {
  inject: ["lab"],
  data: () => ({ joins: [], network: 0, teacher: false, steps: [], key: null, shown: null, veiled: sessionStorage.getItem("veiled") === "true", error: "" }),
  computed: {
    address() { return new URL(this.joins[this.network].address); },
    finished() { return this.shown.entries.filter(entry => entry.outcome !== null); },
    right() { return this.finished.filter(entry => entry.outcome === entry.prediction).length; },
    reasons() { return this.shown.entries.filter(entry => entry.reason); },
    tallies() {
      const count = test => this.shown.entries.filter(test).length;
      return this.shown.choices.map((text, i) => ({
        text,
        predicted: count(entry => entry.prediction === i),
        happened: count(entry => entry.outcome === i),
        both: count(entry => entry.prediction === i && entry.outcome === i),
      }));
    },
    chart() {
      const { populations, generations: xs, colours, label } = this.shown, thin = [], means = [];
      populations.forEach((name, place) => {
        const curves = this.finished.map(entry => entry.curves[place]).filter(curve => curve.length), colour = colours[place];
        if (!curves.length) return;
        thin.push(...curves.map(values => ({ values, xs, colour, width: 1, alpha: 0.3 })));
        const values = xs.map((_, i) => curves.reduce((sum, curve) => sum + curve[i], 0) / curves.length);
        means.push({ values, xs, colour, width: 4, label: `${name}: mean of ${curves.length}` });
      });
      if (!means.length) return null;
      const title = `${label}: one thin line for each student’s run`;
      return Object.freeze({ title, xLabel: "Generation", right: xs[xs.length - 1], lines: [...thin, ...means] });
    },
  },
  watch: { veiled(now) { sessionStorage.setItem("veiled", now); } },
  async created() {
    // The token leaves the address bar at once, since the whole class can see that.
    const given = new URLSearchParams(location.hash.slice(1)).get("teacher");
    if (given) sessionStorage.setItem("teacher", given);
    history.replaceState(null, "", location.pathname);
    this.token = sessionStorage.getItem("teacher") || "";
    const { joins = [], teacher } = await this.lab.ask("welcome", { token: this.token });
    Object.assign(this, { joins, teacher });
    if (this.token && !teacher) this.error = "This is not the teacher’s link for this board.";
    while (!this.gone) {
      await this.look();
      await new Promise(resolve => setTimeout(resolve, 1000));
    }
  },
  beforeDestroy() { this.gone = true; },
  methods: {
    bar(count) { return { width: `${80 * count / this.shown.entries.length}%` }; },
    async look() {
      const { steps, shown } = await this.lab.ask("look", { key: this.key, token: this.token });
      if (steps) Object.assign(this, { steps, shown: shown && Object.freeze({ ...shown }) });
    },
    async download(table) {
      const { csv, error } = await this.lab.ask("export", { token: this.token, table });
      this.error = error;
      if (csv) this.lab.saveFile(`class-${table}.csv`, csv);
    },
    async clear() {
      if (!confirm("Delete every prediction and run on the board? Export them first if you want them.")) return;
      this.error = (await this.lab.ask("clear", { token: this.token })).error;
      this.key = null;
      await this.look();
    },
  },
};
</script>

<style>
.lab .board-page .side { width: 310px; }
.board-page img { display: block; width: 100%; max-width: 286px; image-rendering: pixelated; }
.board-page .address { padding-top: 6px; font-size: 21px; font-weight: 650; overflow-wrap: anywhere; }
.board-page select { width: 100%; }
.board-page main { display: flex; flex-direction: column; flex: 1; min-width: 0; padding: 12px 20px; overflow-y: auto; font-size: 18px; }
.board-page table { width: 100%; margin-bottom: 10px; border-collapse: collapse; }
.board-page th, .board-page td { padding: 3px 8px; text-align: left; border-bottom: 1px solid var(--line); }
.board-page th[scope="row"] { width: 44%; font-weight: 400; }
.board-page td:not(.both) { width: 25%; white-space: nowrap; }
.board-page td i { display: inline-block; height: 18px; margin-right: 6px; vertical-align: -2px; }
.board-page .predicted { background: #E69F00; }
.board-page .happened { background: #0072B2; }
.board-page .line-chart { flex: 1; min-height: 300px; }
.board-page li { overflow-wrap: anywhere; }
</style>
