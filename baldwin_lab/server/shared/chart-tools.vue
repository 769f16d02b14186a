<!-- The buttons in a chart's corner. One lays a table of its values over it, and one saves it. -->
<template>
  <div class="chart-tools">
    <span class="buttons">
      <button
        class="quiet"
        :aria-label="'Table of the chart: ' + words.title"
        :aria-expanded="String(isOpen)"
        @click="isOpen = !isOpen"
      >
        Table
      </button>
      <save-picture
        v-if="paint"
        :label="'Save the chart: ' + words.title"
        :words="words"
        :paint="paint"
      ></save-picture>
    </span>
    <value-table v-if="isOpen" :title="words.title" :tables="[table()].flat()"></value-table>
  </div>
</template>

<script>
export default {
  props: {
    words: { type: Object, required: true }, // see slide.js
    table: { type: Function, required: true }, // gives one or several, and only while it is open
    paint: Function, // if the chart can be saved
  },
  data: () => ({ isOpen: false }),
};
</script>

<style>
.chart-tools .buttons {
  position: absolute;
  top: 0;
  right: 0;
  z-index: 1;
  display: flex;
  font-size: 0.85em;
}
.lab.lab .chart-tools button {
  outline-offset: -3px;
}
.lab.lab :is(.chart-tools, .picture-tools) button[aria-expanded="true"] {
  background: #e4ebf2;
  font-weight: 650;
}
.chart-tools .value-table {
  position: absolute;
  inset: 0;
}
.chart-tools caption b {
  padding-right: 6.5em;
}
</style>
