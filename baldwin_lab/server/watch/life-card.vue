<!-- One agent's life, as the run recorded it. -->
<template>
  <aside class="life-card" tabindex="-1" aria-label="An agent’s life" @keydown.esc="$emit('close')">
    <div class="inline top">
      <h2>Agent {{ life.row + 1 }} <small class="muted">of generation {{ life.generation }}{{ letter && ", population " + letter }}</small></h2>
      <button @click="$emit('close')">Close</button>
    </div>
    <p class="inline follow"><button :class="{ lead: urge }" :disabled="locked" @click="$emit('follow')">Follow a child</button> <span class="muted">{{ life.note }}</span></p>
    <section v-for="chapter in life.chapters" :key="chapter.title">
      <h3>{{ chapter.title }}</h3>
      <div v-for="(strip, i) in chapter.strips" :key="i" class="strip" :class="{ major: strip.major }">
        <span>{{ strip.label }}</span>
        <genome-strip :text="strip.text" :target="strip.target || life.target" :plain="strip.plain" :faded="strip.faded" :marked="strip.marked"></genome-strip>
      </div>
      <p>{{ chapter.sentences.join(" ") }}</p>
    </section>
    <p class="muted"><small>Underlined: a mutation in the genotype, or a locus filled in during life in the phenotype.</small></p>
  </aside>
</template>

<script>
module.exports = {
  props: ["life", "letter", "locked", "urge"],
  mounted() {
    this.opener = document.activeElement;
    this.$el.focus({ preventScroll: true });
  },
  beforeDestroy() {
    if (document.activeElement === document.body) this.opener.focus({ preventScroll: true });
  },
};
</script>

<style>
.life-card { flex: none; width: 370px; max-width: 100%; padding: 8px 10px; overflow-y: auto; font-size: 13px; border: 1px solid #98a2ae; border-radius: 6px; }
.lab .life-card:focus-visible { outline-offset: -3px; }
.lab .life-card h2 { flex: 1; margin: 0; }
.lab .life-card .top { flex-wrap: nowrap; align-items: flex-start; }
.life-card h2 small { font-size: 13px; font-weight: 400; }
.lab.lab .life-card .follow { margin: 4px 0 6px; }
.life-card section { padding-top: 4px; border-top: 1px solid var(--line); }
.life-card .strip { display: grid; grid-template-columns: 118px minmax(0, 1fr); align-items: center; margin: 3px 0 5px; font-size: 11px; color: var(--muted); }
.life-card .strip i { color: var(--ink); }
.life-card .strip.major { font-size: 13px; font-weight: 650; color: inherit; }
</style>
