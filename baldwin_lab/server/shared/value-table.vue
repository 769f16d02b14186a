<!-- A picture's values as tables. The first cell of a row names that row. -->
<template>
  <div class="value-table" role="group" tabindex="0" :aria-label="'Values: ' + title">
    <div v-for="(table, place) in tables" :key="place">
      <table>
        <caption>
          <b>{{ table.title || title }}</b>
          {{
            table.note
          }}
        </caption>
        <tr>
          <th v-for="(heading, i) in table.headings" :key="i" scope="col">{{ heading }}</th>
        </tr>
        <tr v-for="([name, ...cells], row) in table.rows" :key="row">
          <th scope="row">{{ name }}</th>
          <td v-for="(cell, i) in cells" :key="i">{{ cell }}</td>
        </tr>
      </table>
    </div>
  </div>
</template>

<script>
export default {
  props: {
    title: { type: String, required: true },
    tables: { type: Array, required: true }, // each is { headings, rows, title?, note? }
  },
};
</script>

<style>
.lab .value-table {
  flex: none;
  display: flex;
  flex-wrap: wrap;
  align-content: flex-start;
  gap: 0.8em 1.4em;
  padding: 0.2em 0.5em;
  overflow: auto;
  font-size: 0.9em;
  background: var(--paper);
  border-radius: 8px;
  outline-offset: -3px;
}
.value-table > div {
  flex: 1 1 20em;
  max-width: min(55em, 100%);
}
.value-table table {
  width: 100%;
  border-collapse: collapse;
  font-variant-numeric: tabular-nums;
}
.value-table caption {
  text-align: left;
}
.value-table caption b {
  display: block;
  min-height: 2em;
}
.value-table th,
.value-table td {
  padding: 0 0.4em;
  text-align: right;
  border-bottom: 1px solid var(--line);
}
.value-table th[scope="row"] {
  font-weight: 400;
}
</style>
