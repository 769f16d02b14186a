<!-- One genome, spelled out. With a target, its colours say right and wrong. -->
<template>
  <span class="genome-strip" role="img" :aria-label="text.split('').join(' ')">
    <span v-for="(part, i) in parts" :key="i" :style="{ flexBasis: 0.72 * part.length + 'em', maxWidth: 1.8 * part.length + 'em' }"
          ><i v-for="locus in part" :key="locus" :style="style(text[locus], locus)"
              :class="{ faded: faded.includes(locus), marked: marked.includes(locus) }">{{ text[locus] }}</i></span>
  </span>
</template>

<script>
module.exports = {
  inject: ["lab"],
  props: {
    text: String,
    target: String,
    plain: Boolean,
    faded: { default: () => [] },
    marked: { default: () => [] },
  },
  computed: {
    // A long genome goes on in a new line where its digits would run together.
    parts() {
      const { length } = this.text, size = Math.ceil(length / Math.ceil(length / 20));
      return Array.from({ length: Math.ceil(length / size) }, (_, i) => Array.from({ length: size }, (_, j) => i * size + j));
    },
  },
  methods: {
    style(allele, locus) {
      const { right, wrong, plastic, one, zero } = this.lab.colours;
      if (!allele) return {};
      if (this.plain) return { background: "#e3e7ec" };
      if (allele === "?") return { background: plastic };
      if (this.target) return { background: allele === this.target[locus] ? right : wrong, color: "#fff" };
      return allele === "1" ? { background: one, color: "#fff" } : { background: zero };
    },
  },
};
</script>

<style>
.genome-strip { display: flex; flex-wrap: wrap; gap: 4px 1px; min-width: 0; }
.genome-strip > span { display: flex; flex: 1 1; gap: 1px; min-width: 0; }
.genome-strip i { flex: 1 1 0; min-width: 0; overflow: hidden; text-align: center; font: 600 0.88em/1.5 ui-monospace, monospace; }
.genome-strip .faded { opacity: 0.3; }
.genome-strip .marked { box-shadow: 0 3px 0 var(--ink); }
</style>
