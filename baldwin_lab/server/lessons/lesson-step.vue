<!-- One step: read, predict, try, and read why. On a narrow screen these stand in that order. -->
<template>
  <div class="split lesson-step">
    <aside class="side" aria-label="Lesson">
      <div class="brief">
        <p class="inline trail"><slot name="top"></slot></p>
        <template v-if="step">
          <h1>{{ step.title }}</h1>
          <div v-html="step.html"></div>
          <p v-for="(values, name) in step.deal" :key="name" class="notice">
            Your value: <code>{{ name }}</code> = <b>{{ values[step.dealt] }}</b>.
            <template v-if="saved.inClass">Others in the class have other values, and the class board puts your runs together.</template>
            <template v-else>In a class, the values {{ values.join(", ") }} are dealt out among the students.</template>
          </p>
          <fieldset :disabled="predicted">
            <legend>{{ step.question }}</legend>
            <label v-for="(text, i) in step.choices" :key="i" :class="{ happened: outcome && outcome.choice === i }">
              <input type="radio" name="prediction" :value="i" v-model="choice">
              <span>{{ text }}
                <b v-if="predicted && choice === i" class="tag">you predicted</b>
                <b v-if="outcome && outcome.choice === i" class="tag true">what happened</b></span>
            </label>
            <p v-if="predicted && notes.reason" class="muted reason">Your reason: <bdi>{{ notes.reason }}</bdi></p>
            <template v-if="!predicted">
              <input v-if="saved.inClass" type="text" v-model="reason" maxlength="200" aria-label="Why? Optional. Your teacher sees it, without your name."
                     placeholder="Why? (optional, anonymous)">
              <button class="lead" :disabled="choice === null" @click="predict">Lock in my prediction</button>
            </template>
          </fieldset>
          <p v-if="predicted && !outcome" ref="nextMove" class="notice next-move" role="status">{{ nextMove }}</p>
        </template>
      </div>
      <section v-if="step && outcome" ref="outcome" class="outcome" role="status">
        <h2>{{ outcome.choice === choice ? "As you predicted" : "Not what you predicted" }}</h2>
        <p v-if="child" class="muted">These numbers are about {{ child }}.</p>
        <div v-if="outcome.unusual" class="unusual" v-html="outcome.unusual"></div>
        <div v-html="outcome.html"></div>
        <p v-if="step.link"><a :href="lab.url('/?' + step.link)" target="_blank">Experiment with this run on the Watch page</a></p>
      </section>
      <div class="inline trail bottom">
        <slot name="back"></slot>
        <button v-if="step && outcome" class="jump" @click="reveal($refs.outcome)">Read why</button>
        <button v-else-if="step" class="jump" @click="reveal(run.$el)">↓ {{ step.link ? "The run" : game ? "The game" : "The picture" }}</button>
        <slot name="next"></slot>
      </div>
    </aside>
    <run-view :locked="!ready" :charts="step && step.charts" :family="activity === 'family'" :tools="tools" :urge="activity === 'slow_motion' ? 'slow' : null"
              @ready="enter" @answer="take">
      <div v-if="step && !step.link" class="activity">
        <needle-game v-if="game" :game="game" :locked="!ready" @guess="guess"></needle-game>
        <p v-else-if="!figure" class="muted covered">The picture appears when you have made your prediction.</p>
        <line-chart v-else-if="figure.chart" :chart="figure.chart"></line-chart>
        <landscape-picture v-else :landscapes="figure.landscapes"></landscape-picture>
      </div>
    </run-view>
  </div>
</template>

<script>
const SECONDS_PER_RUN = 10;
const NEXT_MOVES = {
  run: "Now press Play, and watch to the last generation.",
  descendants: "Now press Play, and watch the purple agents to the last generation.",
  slow_motion: "Now press “Slow motion”, and follow it to its end.",
  family: "Now pick an agent with a long fitness bar, read its life, and press “Follow a child”.",
  guess: "Now make a few guesses of your own. When you tire, let coins do the rest.",
};
const isNarrow = () => matchMedia("(max-width: 900px)").matches;

module.exports = {
  inject: ["lab"],
  props: ["stepKey", "saved"],
  data() {
    return { student: this.saved.work.seed, step: null, newGame: null, figure: null, choice: null, reason: "", ready: false };
  },
  computed: {
    notes() { return this.saved.notes(this.stepKey); },
    predicted() { return this.notes.choice !== undefined; },
    outcome() { return this.notes.outcome; },
    activity() { return this.step && this.step.activity; },
    game() { return this.notes.game || this.newGame; },
    nextMove() { return NEXT_MOVES[this.activity] || "One moment…"; },
    tools() { return { slow_motion: ["slow"], descendants: ["descendants"] }[this.activity] || []; },
    child() {
      const { child, generation } = this.outcome.numbers || {};
      return this.activity === "family" && child && `agent ${child} of generation ${generation}`;
    },
  },
  watch: { predicted: "resume" },
  beforeDestroy() { this.gone = true; },
  methods: {
    note(news) { this.saved.note(this.stepKey, this.student, news); },
    // Each of these commands is safe to repeat, so one that was lost on the way is sent again.
    async send(name, args) {
      while (!this.gone) {
        const answer = await this.run.send(name, args);
        if (!answer.lost) return answer;
        await new Promise(resolve => setTimeout(resolve, 500));
      }
      return {};
    },
    async enter(run) {
      this.run = run;
      const { step, setup } = await this.send("enter", { key: this.stepKey, student: this.student, dealt: this.notes.dealt });
      if (!step || this.gone) return;
      if (Object.keys(step.deal).length) {
        this.note({ dealt: step.dealt });
        if (this.notes.dealt !== step.dealt) return this.enter(run); // another tab was dealt first
      }
      if (setup) run.speed = [1, 2, 5, 10, 20, 30].find(speed => speed * SECONDS_PER_RUN >= setup.generations) || 30;
      this.step = Object.freeze(step);
      await this.resume();
    },
    // Tells Python of the prediction. The seed then replays the run up to where the student had got.
    async resume() {
      if (!this.predicted || !this.step) return;
      const { run } = this, { choice, generation = 0, outcome, guesses } = this.notes;
      this.choice = choice;
      await this.send("predict", { numbers: outcome && outcome.numbers });
      if (guesses && !outcome) await this.sendGuesses();
      const needsNumbers = this.activity === "run" && outcome && !outcome.numbers;
      const goal = run.frame && Math.min(needsNumbers ? Infinity : generation, run.setup.generations);
      while (run.frame && run.frame.generation < goal) {
        if (!(await this.send("go_to", { generation: goal })).frame) break;
      }
      this.ready = true;
      if (this.justPredicted) this.$nextTick(this.pointAtActivity);
    },
    predict() {
      this.justPredicted = true;
      this.note({ choice: this.choice, reason: this.reason });
    },
    pointAtActivity() {
      this.run.$el.querySelector("button.lead, canvas[tabindex]")?.focus({ preventScroll: true });
      if (isNarrow()) this.reveal(this.$refs.nextMove || this.run.$el);
    },
    reveal(element, block = "start") { element.scrollIntoView({ behavior: "smooth", block }); },
    // A guess is saved before it is sent. Without a phenotype, coins make the rest.
    guess(phenotype) {
      const { guesses = [], coins } = this.notes;
      if (!coins && guesses.length < this.game.trials) this.note(phenotype ? { guesses: [...guesses, phenotype] } : { guesses, coins: true });
      this.sendGuesses();
    },
    sendGuesses() { return this.send("guess", { guesses: this.notes.guesses, coins: !!this.notes.coins }); },
    take({ step, game, figure, frame, outcome }) {
      if (this.gone) return;
      if (figure) this.figure = Object.freeze(figure);
      if (game && step) this.newGame = game;
      else if (game) this.note({ game });
      if (frame && this.ready) this.note({ generation: frame.generation }); // not while it catches up
      if (outcome) this.finish(outcome);
    },
    finish({ result, ...outcome }) {
      const isNew = !this.outcome;
      this.note({ outcome, result: this.notes.result || result });
      // On a narrow screen, scrolling would take away a picture or a life that was not yet read.
      const stay = isNarrow() && (this.figure || this.activity === "family");
      if (isNew && !stay) this.$nextTick(() => this.reveal(this.$refs.outcome, "nearest"));
    },
  },
};
</script>

<style>
.lab .lesson-step .side { display: flex; flex-direction: column; width: 410px; max-width: 100%; padding: 0; }
.lesson-step .brief, .lesson-step .outcome { padding: 10px 16px 0; font-size: 15px; background: var(--wash); }
.lab .lesson-step h1 { font-size: 21px; }
.lab.lab .lesson-step code { padding: 0 4px; background: var(--plastic) !important; } /* Solara unsets it */
.lab .lesson-step .trail { justify-content: space-between; font-size: 14px; }
.lesson-step .trail.bottom { position: sticky; bottom: 0; z-index: 1; padding: 8px 16px; background: var(--wash); }
.lesson-step .jump { display: none; }
.lesson-step fieldset { min-width: 0; margin: 0 0 10px; padding: 8px 10px 10px; background: var(--paper); border: 1px solid var(--line); border-radius: 6px; }
.lesson-step legend { float: left; width: 100%; margin-bottom: 4px; font-weight: 650; }
.lesson-step fieldset label { display: flex; clear: both; align-items: baseline; gap: 8px; padding: 4px; border-radius: 4px; cursor: pointer; }
.lesson-step fieldset label.happened { background: color-mix(in srgb, var(--sky) 20%, var(--paper)); }
.lesson-step fieldset > input, .lesson-step fieldset > button { width: 100%; margin-top: 6px; }
.lesson-step .reason { overflow-wrap: anywhere; }
.lesson-step .tag { display: inline-block; padding: 0 6px; font-size: 12px; border: 1px solid var(--muted); border-radius: 9px; }
.lesson-step .tag.true { background: var(--accent); border-color: var(--accent); color: var(--paper); }
.lesson-step .next-move { font-weight: 600; }
.lesson-step .outcome { scroll-margin-bottom: 60px; }
.lesson-step .unusual { margin-bottom: 8px; padding: 6px 10px 1px; background: var(--notice); border-left: 4px solid var(--orange); }
.lesson-step .activity { flex: 1; padding: 16px; }
.lesson-step .activity .line-chart { height: min(560px, 75vh); }
.lesson-step .covered { padding: 25vh 10px; text-align: center; border: 2px dashed var(--line); border-radius: 8px; }
@media (max-width: 900px) {
  .lab .lesson-step .side { display: contents; }
  .lesson-step .run-view { order: 1; flex: none; }
  .lesson-step .outcome { order: 2; }
  .lesson-step .trail.bottom { order: 3; border-top: 1px solid var(--line); }
  .lesson-step .jump { display: block; }
  .lesson-step fieldset label { padding: 8px 4px; }
  .lesson-step fieldset > input { font-size: 16px !important; } /* or an iPhone zooms in on it */
  .lesson-step .activity { padding: 4px 0; }
  .lesson-step .activity .line-chart { height: min(420px, 70vh); }
  .lesson-step .covered { padding: 50px 10px; }
}
</style>
