<!-- One agent's life, as the run recorded it. -->
<template>
  <aside class="life-card" tabindex="-1" :aria-label="title" @keydown.esc="close">
    <div class="inline top">
      <h2>
        Agent {{ life.row + 1 }} <small class="muted">of generation {{ whereabouts }}</small>
      </h2>
      <button @click="close">Close</button>
    </div>
    <span class="unseen" role="status">{{ title }}</span>
    <div ref="family" class="inline family">
      <button
        v-if="!lab.recorded || life.canFollow"
        :class="{ lead: leads }"
        :disabled="locked"
        @click="$emit('ask', 'follow_child')"
      >
        Follow a child
      </button>
      <template v-if="!lab.recorded">
        <button
          v-for="row in life.parents"
          :key="row"
          :disabled="locked"
          @click="inspect({ generation: life.generation - 1, row })"
        >
          Parent {{ row + 1 }}
        </button>
        <button :disabled="locked" @click="$emit('ask', 'trace')">Light up its descendants</button>
        <button v-if="elsewhere" key="back" @click="inspect({})">Back to its generation</button>
      </template>
    </div>
    <p v-if="life.note" class="muted">{{ life.note }}</p>
    <section v-for="chapter in life.chapters" :key="chapter.title">
      <h3>{{ chapter.title }}</h3>
      <div
        v-for="(strip, i) in chapter.strips"
        :key="i"
        class="strip"
        :class="{ major: strip.major, long: strip.text.length > 20 }"
      >
        <span>{{ strip.label }}</span>
        <genome-strip
          :text="strip.text"
          :target="strip.target || life.target"
          :plain="strip.plain"
          :faded="strip.faded"
          :marked="strip.marked"
        ></genome-strip>
      </div>
      <p>{{ chapter.sentences.join(" ") }}</p>
    </section>
    <p class="muted">
      <small>
        A genotype is what an agent inherits, and its phenotype is what it becomes. Each place in
        them is a locus. Underlined: a mutation, a mistake in a copy, or a locus that was then set
        during life. A score is what the world gives a phenotype. Fitness is what selection uses.
      </small>
    </p>
  </aside>
</template>

<script>
export default {
  inject: ["lab"],
  props: {
    life: { type: Object, required: true },
    letter: String, // of its population, if there are several
    locked: Boolean,
    leads: Boolean, // following a child is what to do next
    elsewhere: Boolean, // the run shows another generation
  },
  computed: {
    title() {
      return `The life of agent ${this.life.row + 1} of generation ${this.whereabouts}`;
    },
    whereabouts() {
      const { generation } = this.life;
      return this.letter ? `${generation}, population ${this.letter}` : generation;
    },
  },
  watch: {
    life() {
      this.$nextTick(this.reveal);
    },
  },
  mounted() {
    this.$el.focus({ preventScroll: true });
    this.reveal();
  },
  methods: {
    // On a narrow screen the card is under the agents.
    reveal() {
      this.$refs.family?.scrollIntoView({ block: "nearest" });
    },
    // The button may be gone from the next life, and the keyboard's place would go with it.
    inspect(otherAgent) {
      this.$el.focus({ preventScroll: true });
      this.$emit("ask", "inspect", otherAgent);
    },
    close() {
      const canvases = this.$el.parentNode.querySelectorAll(".agent-canvas canvas");
      canvases[this.life.population].focus();
      this.$emit("close");
    },
  },
};
</script>

<style>
.life-card {
  flex: none;
  width: 28.5em;
  max-width: 100%;
  padding: 0.6em 0.8em;
  overflow-y: auto;
  contain: size;
  font-size: 0.93em;
  background: var(--paper);
  border: 1px solid var(--border);
  border-radius: 8px;
}
.lab .life-card:focus-visible {
  outline-offset: -3px;
}
.lab .life-card h2 {
  flex: 1;
  margin: 0;
  font-size: 1.4em;
}
.lab .life-card h3 {
  font-size: 1.1em;
}
.lab .life-card small {
  font-size: 0.92em;
}
.lab .life-card .top {
  flex-wrap: nowrap;
  align-items: flex-start;
}
.lab .life-card h2 small {
  font-size: 0.72em;
  font-weight: 400;
}
.lab .life-card .family {
  gap: 4px;
  margin: 4px 0 6px;
  scroll-margin: 4em 0 min(35vh, 18em);
}
.life-card section {
  padding-top: 4px;
  border-top: 1px solid var(--line);
}
.life-card .strip {
  display: grid;
  grid-template-columns: 8.6em minmax(0, 1fr);
  align-items: center;
  margin: 3px 0 5px;
}
.life-card .strip.long {
  grid-template-columns: minmax(0, 1fr);
}
.life-card .strip > span:first-child {
  font-size: 0.85em;
  color: var(--muted);
}
.life-card .strip.major > span:first-child {
  font-size: 1em;
  font-weight: 650;
  color: inherit;
}
@media (max-width: 900px) {
  .life-card {
    width: auto;
    contain: none;
  }
}
</style>
