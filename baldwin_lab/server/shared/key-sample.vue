<!-- The sample of one entry of a key, drawn as on a slide. -->
<template>
  <canvas
    class="key-sample"
    aria-hidden="true"
    :width="width * em"
    :height="em"
    :style="{ width: `${width}em` }"
  ></canvas>
</template>

<script>
import { drawSample, sampleWidth } from "./markers.js";

const EM = 16; // px
const SCALE = 3; // so that it stays sharp on a projector, and on paper

export default {
  props: { entry: { type: Object, required: true } },
  computed: {
    em: () => SCALE * EM,
    width() {
      return sampleWidth(this.entry);
    },
    // A playing run makes an equal entry for every frame.
    contents() {
      return JSON.stringify(this.entry);
    },
  },
  watch: {
    contents() {
      this.$nextTick(this.redraw);
    },
  },
  mounted() {
    this.redraw();
  },
  methods: {
    redraw() {
      const context = this.$el.getContext("2d");
      context.setTransform(SCALE, 0, 0, SCALE, 0, 0);
      context.clearRect(0, 0, this.width * EM, EM);
      drawSample(context, this.entry, [0, EM / 2], EM);
    },
  },
};
</script>

<style>
.lab .key-sample {
  height: 1em;
  margin-right: 0.3em;
  vertical-align: -0.14em;
  background: var(--paper);
  forced-color-adjust: none;
}
</style>
