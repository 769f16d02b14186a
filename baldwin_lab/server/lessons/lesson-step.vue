<!-- One step: read, predict, try, and read why. `notes` is the student's saved state for it. -->
<template>
  <div class="split lesson-step">
    <aside class="side" aria-label="Lesson">
      <slot name="top"></slot>
      <template v-if="step">
        <h1>{{ step.title }}</h1>
        <div v-html="step.html"></div>
        <fieldset :disabled="predicted">
          <legend>{{ step.question }}</legend>
          <label v-for="(text, i) in step.choices" :key="i" :class="{ happened: notes.outcome && notes.outcome.choice === i }">
            <input type="radio" name="prediction" :value="i" v-model="choice">
            <span>{{ text }}
              <b v-if="predicted && choice === i" class="tag">you predicted</b>
              <b v-if="notes.outcome && notes.outcome.choice === i" class="tag true">what happened</b></span>
          </label>
          <template v-if="!predicted">
            <input v-if="classroom" type="text" v-model="reason" maxlength="200" aria-label="Why? Optional. Your teacher sees it, without your name."
                   placeholder="Why? (optional, anonymous)">
            <button class="lead" :disabled="choice === null" @click="predict">Lock in my prediction</button>
          </template>
        </fieldset>
        <p v-if="predicted && !notes.outcome" class="next-move" role="status">{{ nextMove }}</p>
        <section v-if="notes.outcome" ref="outcome" class="outcome" role="status">
          <h2>{{ notes.outcome.choice === choice ? "As you predicted" : "Not what you predicted" }}</h2>
          <div v-if="notes.outcome.unusual" class="unusual" v-html="notes.outcome.unusual"></div>
          <div v-html="notes.outcome.html"></div>
          <p v-if="step.link"><a :href="'/?' + step.link" target="_blank">Experiment with this run on the Watch page</a></p>
        </section>
        <slot name="bottom"></slot>
      </template>
    </aside>
    <run-view :locked="!predicted" :charts="step && step.charts" :family="!!step && step.activity === 'family'" @ready="enter" @answer="note">
      <div v-if="step && !step.link" class="activity">
        <needle-game v-if="game" :game="game" :locked="!predicted" @guess="run.send('guess', { phenotype: $event })"></needle-game>
        <p v-else-if="!figure" class="muted covered">The picture appears when you have made your prediction.</p>
        <line-chart v-else-if="figure.chart" :chart="figure.chart"></line-chart>
        <landscape-picture v-else :landscapes="figure.landscapes"></landscape-picture>
      </div>
    </run-view>
  </div>
</template>

<script>
const SECONDS_PER_RUN = 10;

module.exports = {
  props: ["place", "student", "notes", "classroom"],
  data() { return { step: null, game: null, figure: null, choice: this.notes.choice ?? null, reason: "" }; },
  computed: {
    predicted() { return this.notes.choice !== undefined; },
    nextMove() {
      return {
        run: "Now press Play, and watch to the last generation.",
        family: "Now click an agent with a long fitness bar, read its life, and press “Follow a child”.",
        guess: "Now make a few guesses of your own. When you tire, let coins do the rest.",
      }[this.step.activity];
    },
  },
  watch: { predicted: "resume" },
  beforeDestroy() { this.gone = true; },
  methods: {
    async enter(run) {
      this.run = run;
      const { setup } = await run.send("enter", { ...this.place, student: this.student });
      if (setup) run.speed = [5, 10, 20, 30].find(speed => speed * SECONDS_PER_RUN >= setup.generations) || 30;
      if (this.predicted && !this.gone) await this.resume();
    },
    // Tells Python the prediction. The seed then replays the run up to where the student had got.
    async resume() {
      const { run } = this, { choice, reason, generation, outcome, game } = this.notes;
      if (!this.predicted) return;
      this.choice = choice;
      this.game = game || this.game;
      await run.send("predict", { choice, reason, again: !!outcome });
      while (run.frame && !this.gone && run.frame.generation < generation) {
        if (!(await run.send("advance", { generations: generation - run.frame.generation })).frame) break;
      }
    },
    predict() {
      this.$emit("noted", { choice: this.choice, reason: this.reason });
      this.$nextTick(() => this.run.$el.querySelector("button.lead, canvas[tabindex]")?.focus());
    },
    note(answer) {
      for (const name of ["step", "game", "figure"]) if (answer[name]) this[name] = Object.freeze(answer[name]);
      if (answer.frame && !answer.step) this.$emit("noted", { generation: answer.frame.generation });
      if (answer.outcome && !this.notes.outcome) {
        this.$emit("noted", { outcome: answer.outcome, game: answer.game });
        this.$nextTick(() => this.$refs.outcome.scrollIntoView({ behavior: "smooth", block: "nearest" }));
      }
    },
  },
};
</script>

<style>
.lab .lesson-step .side { width: 410px; max-width: 100%; padding: 10px 16px 0; font-size: 15px; }
.lab .lesson-step h1 { font-size: 21px; }
.lab.lab .lesson-step code { padding: 0 4px; background: #F5E9A8 !important; } /* Solara unsets it */
.lesson-step .side > .trail:last-child { position: sticky; bottom: 0; padding: 8px 0; background: var(--wash); }
.lesson-step fieldset { margin: 0 0 10px; padding: 8px 10px 10px; background: var(--paper); border: 1px solid var(--line); border-radius: 6px; }
.lesson-step legend { float: left; width: 100%; margin-bottom: 4px; font-weight: 650; }
.lesson-step fieldset label { display: flex; clear: both; align-items: baseline; gap: 8px; padding: 4px; border-radius: 4px; cursor: pointer; }
.lesson-step fieldset label.happened { background: #e1f0f9; }
.lesson-step fieldset > input, .lesson-step fieldset > button { width: 100%; margin-top: 6px; }
.lesson-step .tag { display: inline-block; padding: 0 6px; font-size: 12px; border: 1px solid var(--muted); border-radius: 9px; }
.lesson-step .tag.true { background: var(--accent); border-color: var(--accent); color: #fff; }
.lesson-step .next-move { padding: 8px 10px; font-weight: 600; background: #fdf6d8; border-radius: 6px; }
.lesson-step .outcome { scroll-margin-bottom: 50px; }
.lesson-step .unusual { margin-bottom: 8px; padding: 6px 10px 1px; background: #fdf6d8; border-left: 4px solid #E69F00; }
@media (max-width: 900px) { .lab .lesson-step .side { width: 100%; } }
.lesson-step .activity { flex: 1; padding: 16px; }
.lesson-step .activity .line-chart { height: min(560px, 75vh); }
.lesson-step .covered { padding: 25vh 0; text-align: center; border: 2px dashed var(--line); border-radius: 8px; }
</style>
