<!-- One genome, spelled out. With a target, its colours say right and wrong. -->
<template>
  <span class="genome-strip" role="img" :aria-label="description">
    <span v-for="(loci, i) in parts" :key="i" :style="partStyle(loci)">
      <i
        v-for="locus in loci"
        :key="locus"
        :style="locusStyle(locus)"
        :class="{ faded: faded.includes(locus), marked: marked.includes(locus) }"
        v-text="text[locus]"
      ></i>
    </span>
  </span>
</template>

<script>
const MOST_IN_A_PART = 20;

export default {
  inject: ["lab"],
  props: {
    text: { type: String, required: true },
    target: String,
    plain: Boolean, // with no colours, which would give the target away
    faded: { type: Array, default: () => [] }, // loci
    marked: { type: Array, default: () => [] },
  },
  computed: {
    // The letters, and then all that their look adds.
    description() {
      const letters = [...this.text];
      const isWrong = (locus) => ![this.target[locus], "?"].includes(letters[locus]);
      const wrong = this.target && !this.plain ? [...letters.keys()].filter(isWrong) : [];
      const lists = Object.entries({ Wrong: wrong, Underlined: this.marked, Faded: this.faded })
        .filter(([, loci]) => loci.length)
        .map(([name, loci]) => `${name} loci: ${loci.map((locus) => locus + 1).join(", ")}`);
      return [letters.join(" "), ...lists].join(". ");
    },
    // A long genome is cut into equal parts, each of which may start a new line.
    parts() {
      const count = Math.ceil(this.text.length / MOST_IN_A_PART);
      const size = Math.ceil(this.text.length / count);
      const part = (first) => Array.from({ length: size }, (_, i) => first + i);
      return Array.from({ length: count }, (_, i) => part(i * size));
    },
  },
  methods: {
    partStyle(loci) {
      return { flexBasis: `${0.72 * loci.length}em`, maxWidth: `${1.8 * loci.length}em` };
    },
    locusStyle(locus) {
      const { right, wrong, plastic, one, zero, line, paper } = this.lab.colours;
      const allele = this.text[locus];
      if (!allele) return {}; // past the end of the last part
      if (this.faded.includes(locus)) return {};
      if (this.plain) return { background: line };
      if (allele === "?") return { background: plastic };
      if (!this.target) return { background: allele === "1" ? one : zero, color: paper };
      const isRight = allele === this.target[locus];
      return isRight ? { background: right, color: paper } : { background: wrong };
    },
  },
};
</script>

<style>
.genome-strip {
  display: flex;
  flex-wrap: wrap;
  gap: 4px 1px;
  color: #000;
  background: var(--paper);
  forced-color-adjust: none;
  min-width: 0;
}
.genome-strip > span {
  display: flex;
  flex: 1 1;
  gap: 1px;
  min-width: 0;
}
.genome-strip i {
  flex: 1 1 0;
  min-width: 0;
  overflow: hidden;
  text-align: center;
  font:
    600 0.88em/1.5 ui-monospace,
    monospace;
}
.genome-strip .faded {
  font-weight: 400;
  color: var(--muted);
}
.genome-strip .marked {
  box-shadow: 0 3px 0 var(--ink);
}
</style>
