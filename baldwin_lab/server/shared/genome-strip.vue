<!-- One genome, spelled out. With a target, its colours say right and wrong. -->
<template>
  <span class="genome-strip" role="img" :aria-label="text.split('').join(' ')" :class="{ tight: text.length > 32 }">
    <i v-for="(allele, locus) in text" :key="locus" :style="style(allele, locus)"
       :class="{ faded: faded.includes(locus), marked: marked.includes(locus) }">{{ allele }}</i>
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
  methods: {
    style(allele, locus) {
      const { right, wrong, plastic, one, zero } = this.lab.colours;
      if (this.plain) return { background: "#e3e7ec" };
      if (allele === "?") return { background: plastic };
      if (this.target) return { background: allele === this.target[locus] ? right : wrong, color: "#fff" };
      return allele === "1" ? { background: one, color: "#fff" } : { background: zero };
    },
  },
};
</script>

<style>
.genome-strip { display: flex; gap: 1px; min-width: 0; }
.genome-strip i { flex: 1 1 0; min-width: 0; max-width: 26px; overflow: hidden; text-align: center; font: 600 12px/18px ui-monospace, monospace; }
.genome-strip.tight { gap: 0; }
.genome-strip.tight i { font-size: 8px; }
.genome-strip .faded { opacity: 0.3; }
.genome-strip .marked { box-shadow: 0 3px 0 #1d2733; }
</style>
