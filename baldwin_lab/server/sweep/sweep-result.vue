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
      <value-table title="The figure" :tables="[{ ...values, note: values.caption }]"></value-table>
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
.sweep-result > table th,
.sweep-result > table td {
  padding: 3px 14px 3px 0;
  text-align: left;
  font-weight: 400;
  overflow-wrap: anywhere;
}
.sweep-result .value-table > div {
  max-width: 100%;
}
.sweep-result .value-table th[scope="row"] {
  min-width: 14em;
}
</style>
