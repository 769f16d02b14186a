<!-- The student lives one agent's life: set the switches, guess, and hear only yes or no. -->
<template>
  <div class="needle-game">
    <h2>Trials spent: {{ game.spent }} of {{ game.trials }}</h2>
    <p class="muted">
      {{ over ? "The game is over." : "Press a switch that has a ? to flip it, then guess." }}
    </p>
    <div class="switches">
      <button
        v-for="(allele, locus) in game.genotype"
        :key="locus"
        :disabled="allele !== '?' || locked || over"
        :aria-label="'Locus ' + (locus + 1) + ' is ' + setting[locus]"
        :aria-pressed="allele === '?' ? String(setting[locus] === '1') : null"
        :class="{ open: allele === '?' }"
        @click="flip(locus)"
      >
        {{ setting[locus] }}
      </button>
    </div>
    <p class="inline">
      <button class="lead" :disabled="locked || over" @click="$emit('guess', setting.join(''))">
        Guess
      </button>
      <button :disabled="locked || over" @click="$emit('guess', null)">
        Toss coins for the remaining trials
      </button>
    </p>
    <span class="unseen" role="status">{{ answer }}</span>
    <div class="attempts">
      <div v-if="over" class="attempt">
        <strong>The target</strong
        ><genome-strip :text="game.target" :target="game.target"></genome-strip>
        <strong>{{ game.found ? "Found!" : "Not found" }}</strong>
      </div>
      <div
        v-for="(guess, age) in [...game.latest].reverse()"
        :key="game.spent - age"
        class="attempt"
      >
        <span>Trial {{ game.spent - age }}</span>
        <genome-strip :text="guess" :target="game.target" :plain="!over"></genome-strip>
        <span>{{ guess === game.target ? "Yes" : "No" }}</span>
      </div>
    </div>
  </div>
</template>

<script>
import { last } from "../shared/lists.js";

export default {
  props: { game: { type: Object, required: true }, locked: Boolean },
  data() {
    const { latest, genotype } = this.game;
    return { setting: [...(last(latest) ?? genotype.replaceAll("?", "0"))] };
  },
  computed: {
    over() {
      return Boolean(this.game.target);
    },
    answer() {
      const { spent, found } = this.game;
      return spent ? `Trial ${spent}: ${found ? "yes, found" : "no, not found"}.` : "";
    },
  },
  methods: {
    flip(locus) {
      this.$set(this.setting, locus, this.setting[locus] === "0" ? "1" : "0");
    },
  },
};
</script>

<style>
.needle-game {
  position: relative;
}
.needle-game .switches {
  display: flex;
  flex-wrap: wrap;
  gap: 3px;
  margin-bottom: 14px;
}
.lab .needle-game .switches button {
  position: relative;
  width: 2em;
  height: 2.5em;
  padding: 0;
  font:
    600 1.25rem ui-monospace,
    monospace;
  color: var(--paper);
  background: var(--right);
  opacity: 1;
}
.lab .needle-game .switches button.open {
  color: var(--ink);
  background: var(--plastic);
  border-color: var(--border);
}
@media (forced-colors: active) {
  .lab .needle-game .switches button.open:enabled {
    color: ButtonText;
    border-color: ButtonText;
  }
}
.needle-game .open::before {
  content: "?";
  position: absolute;
  inset: 0 0 auto;
  font-size: 0.6em;
}
.needle-game .attempt {
  display: grid;
  grid-template-columns: 6.4em minmax(0, 38.6em) 6.4em;
  gap: 10px;
  margin: 8px 0;
}
@media (max-width: 600px) {
  .needle-game .switches {
    display: grid;
    grid-template-columns: repeat(10, 1fr);
  }
  .lab .needle-game .switches button {
    width: auto;
    min-width: 0;
  }
  .needle-game .attempt {
    grid-template-columns: 1fr auto;
    gap: 0;
  }
  .needle-game .attempt .genome-strip {
    grid-area: 2 / 1 / 3 / 3;
  }
}
</style>
