<!-- A finished sweep: its downloads, its figure, and links to some of its runs. -->
<template>
  <section class="sweep-result" aria-label="The last result">
    <p class="inline">
      <strong>Download</strong>
      <button v-for="(label, what) in downloads" :key="what" @click="$emit('download', what)">
        {{ label }}
      </button>
    </p>
    <p v-for="note in result.notes" :key="note" class="note">{{ note }}</p>
    <img :src="'data:image/png;base64,' + result.figure" :alt="result.description.alt" />
    <details v-if="values.rows.length" class="figure-values">
      <summary>The values of this figure</summary>
      <p class="muted">{{ values.caption }}</p>
      <div tabindex="0" role="group" aria-label="Values of the figure">
        <table>
          <tr>
            <th v-for="(heading, i) in values.headings" :key="i" scope="col">{{ heading }}</th>
          </tr>
          <tr v-for="([name, ...cells], row) in values.rows" :key="row">
            <th scope="row">{{ name }}</th>
            <td v-for="(cell, i) in cells" :key="i">{{ cell }}</td>
          </tr>
        </table>
      </div>
    </details>
    <h2>Watch a run</h2>
    <p class="muted">In brackets is the run’s mean fitness over its generations.</p>
    <table>
      <tr v-for="setting in result.replays" :key="setting.name">
        <th scope="row">{{ setting.name }}</th>
        <td v-for="(run, kind) in setting.runs" :key="kind">
          <a :href="lab.url('/?' + run.query)">{{ kind }}</a> ({{ run.fitness }})
        </td>
      </tr>
    </table>
  </section>
</template>

<script>
const DOWNLOADS = {
  summary: "Summary (CSV)",
  outcomes: "Outcomes (CSV)",
  runs: "Every run (Parquet)",
  figure: "Figure (PDF)",
  report: "Report (HTML)",
  file: "Sweep file (TOML)",
};

export default {
  inject: ["lab"],
  props: { result: { type: Object, required: true } },
  data: () => ({ downloads: DOWNLOADS }),
  computed: {
    values() {
      return this.result.description.table;
    },
  },
};
</script>

<style>
.sweep-result img {
  max-width: 100%;
  max-height: calc(100vh - 120px);
}
.sweep-result .note {
  padding: 6px 10px;
  background: var(--wash);
  border-left: 4px solid var(--line);
}
.sweep-result th,
.sweep-result td {
  padding: 3px 14px 3px 0;
  text-align: left;
  font-weight: 400;
  overflow-wrap: anywhere;
}
.sweep-result .figure-values [role="group"] {
  overflow-x: auto;
}
.sweep-result .figure-values th,
.sweep-result .figure-values td {
  vertical-align: top;
  overflow-wrap: normal;
  border-bottom: 1px solid var(--line);
}
.sweep-result .figure-values th[scope="col"] {
  font-weight: 600;
}
.sweep-result .figure-values th[scope="row"] {
  min-width: 14em;
}
</style>
