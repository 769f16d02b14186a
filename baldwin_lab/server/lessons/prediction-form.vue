<!-- A step's question. Once it is answered, it marks that and what happened, or what is correct. -->
<template>
  <fieldset class="prediction-form" :disabled="predicted">
    <legend>{{ wording.question }}</legend>
    <label
      v-for="(text, i) in wording.choices"
      :key="i"
      :class="{ happened: happened === i }"
      @click="showLock"
    >
      <input v-model="choice" type="radio" name="prediction" :value="i" />
      <span>
        {{ text }}
        <b v-if="notes.choice === i" class="tag">{{ words.chosen }}</b>
        <b v-if="happened === i" class="tag true">{{ words.outcome }}</b>
      </span>
    </label>
    <p v-if="predicted && notes.reason" class="muted reason">
      Your reason: <bdi>{{ notes.reason }}</bdi>
    </p>
    <template v-if="!predicted">
      <label class="why">
        Why?
        <input
          v-model="reason"
          type="text"
          maxlength="200"
          autocomplete="off"
          placeholder="Optional"
        />
      </label>
      <small v-if="inClass" class="muted">
        Your teacher sees it without your name. It also stays in this browser.
      </small>
      <button ref="lock" class="lead" :disabled="choice === null" @click="lock">
        {{ words.lock }}
      </button>
    </template>
  </fieldset>
</template>

<script>
import { hasPrediction } from "./saved/work.js";

const PREDICTION = {
  lock: "Lock in my prediction",
  chosen: "you predicted",
  outcome: "what happened",
};
const CHECK = { lock: "Lock in my answer", chosen: "your answer", outcome: "correct" };

export default {
  props: {
    wording: { type: Object, required: true },
    notes: { type: Object, required: true },
    inClass: Boolean,
  },
  data() {
    const { choice = null, reason = "" } = this.notes.typed ?? this.notes;
    return { choice, reason };
  },
  computed: {
    words() {
      return this.wording.check ? CHECK : PREDICTION;
    },
    typed() {
      return { choice: this.choice, reason: this.reason };
    },
    predicted() {
      return hasPrediction(this.notes);
    },
    happened() {
      return this.notes.outcome?.choice;
    },
  },
  watch: {
    typed(typed) {
      if (!this.predicted) this.$emit("type", typed);
    },
    "notes.choice"(choice) {
      this.choice = choice; // it may have been made in another tab
    },
  },
  methods: {
    // On a phone it is below the choices, where the only button in view would be Skip.
    showLock(click) {
      const isByKeyboard = click.detail === 0; // whose focus must stay in view
      if (!isByKeyboard) this.$refs.lock?.scrollIntoView({ block: "nearest" });
    },
    lock(click) {
      const isSecondClick = click.detail > 1; // of a double click on a choice, which has scrolled
      if (!isSecondClick) this.$emit("predict", this.typed);
    },
  },
};
</script>

<style>
.prediction-form {
  min-width: 0;
  margin: 0 0 10px;
  padding: 8px 10px 10px;
  background: var(--paper);
  border: 1px solid var(--line);
  border-radius: 6px;
}
.prediction-form legend {
  float: left;
  width: 100%;
  margin-bottom: 4px;
  font-weight: 650;
}
.prediction-form label {
  display: flex;
  clear: both;
  align-items: baseline;
  gap: 8px;
  padding: 4px;
  border-radius: 4px;
  cursor: pointer;
}
.prediction-form label.happened {
  box-shadow: inset 0 0 0 2px var(--accent);
}
.lab .prediction-form .why {
  margin-top: 6px;
  padding: 0 0 0 4px;
}
.prediction-form .why input {
  flex: 1;
  min-width: 0;
}
.prediction-form > button {
  width: 100%;
  margin-top: 6px;
  scroll-margin: 12px;
}
.lab.lab .prediction-form .reason {
  margin: 6px 0 0;
  overflow-wrap: anywhere;
}
.prediction-form .tag {
  display: inline-block;
  padding: 0 6px;
  font-size: 0.75rem;
  border: 1px solid var(--muted);
  border-radius: 9px;
}
.prediction-form .tag.true {
  background: var(--accent);
  border-color: var(--accent);
  color: var(--paper);
}
@media (max-width: 900px) {
  .prediction-form label {
    padding: 8px 4px;
  }
  .lab .prediction-form .why input {
    font-size: max(16px, 1rem); /* or an iPhone zooms in on it */
  }
}
</style>
