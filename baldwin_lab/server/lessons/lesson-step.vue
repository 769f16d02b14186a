<!--
  One step: read, predict, try, and read why. The text and the activity stand side by side. A narrow
  screen shows one of them at a time, so that a run has all of it. A check has only the text.
-->
<template>
  <main class="lesson-step" :class="[`shows-${shown}`, { check: isCheck }]">
    <section ref="text" class="text" aria-label="Lesson">
      <p class="inline trail">
        <button class="quiet" @click="$emit('go', '')">‹ All lessons</button>
        <span class="muted">
          Lesson {{ lesson.number }}, step {{ place }} of {{ lesson.steps.length }}
          {{ listed.optional ? "(optional)" : "" }}
        </span>
      </p>
      <template v-if="step">
        <h1>{{ step.wording.title }}</h1>
        <div class="prose" v-html="step.html"></div>
        <p v-for="(values, name) in step.wording.deal" :key="name" class="notice prose">
          Your value: <code>{{ name }}</code> = <b>{{ values[step.dealt] }}</b>.
          <template v-if="saved.inClass">
            Others in the class have other values, and the class board puts your runs together.
          </template>
          <template v-else>Each student gets one of these: {{ values.join(", ") }}.</template>
        </p>
        <p v-if="step.isDemonstration" class="notice">
          This browser has the teacher’s link, so its answers are not held, and are not counted on
          the board. To try it as a student, use a private window.
        </p>
        <prediction-form
          :wording="step.wording"
          :notes="notes"
          :in-class="saved.inClass && !step.isDemonstration"
          @type="keepTyped"
          @predict="predict"
        ></prediction-form>
        <section v-if="outcome" ref="outcome" class="outcome prose">
          <h2 ref="verdict" tabindex="-1">{{ verdict }}</h2>
          <p v-if="child" class="muted">These numbers are about {{ child }}.</p>
          <div v-if="outcome.unusual" class="unusual" v-html="outcome.unusual"></div>
          <template v-if="isCheck">
            <div v-html="outcome.feedback[notes.choice]"></div>
            <template v-if="!wasRight">
              <h3>The correct answer: {{ step.wording.choices[outcome.choice] }}</h3>
              <div v-html="outcome.feedback[outcome.choice]"></div>
            </template>
          </template>
          <div v-html="outcome.html"></div>
          <p v-if="step.link && !lab.recorded">
            <a :href="lab.url(`/?${step.link}`)" target="_blank">
              Experiment with this run on the Watch page
            </a>
          </p>
        </section>
        <p v-else-if="isHeld || (isCheck && isAnswered)" ref="wait" class="notice wait">
          {{ nextMove }}
        </p>
        <lesson-reading v-if="outcome && endsLesson" :lesson="lesson"></lesson-reading>
      </template>
    </section>
    <section ref="stage" class="stage" :aria-label="activityName">
      <p class="notice next-move">{{ nextMove }}</p>
      <p v-if="step && step.isAnotherRun" class="notice another-run">
        This homework was made again, so the run below is not yours. Your own result stays as it
        was.
      </p>
      <step-activity
        :step-key="listed.key"
        :saved="saved"
        @entered="enter"
        @held="isHeld = $event"
        @refused="shown = 'activity'"
        @ready="showActivityAfterPrediction"
      ></step-activity>
    </section>
    <nav class="inline trail bottom" aria-label="Steps">
      <button :disabled="place === 1" @click="move(-1, $event)">Back</button>
      <button v-if="shown === 'text'" class="switch" @click="switchPane">
        {{ activityName }}
      </button>
      <button v-else class="switch" :class="{ lead: outcome }" @click="switchPane">
        {{ outcome ? "Read why" : "The question" }}
      </button>
      <button :class="{ lead: outcome && shown === 'text' }" @click="move(1, $event)">
        {{ nextLabel }}
      </button>
    </nav>
    <!-- Outside both panes, since a screen reader says nothing of a hidden one. -->
    <span class="unseen" role="status">{{ announcement }}</span>
  </main>
</template>

<script>
import { findLast } from "../shared/lists.js";
import { sleep } from "../shared/time.js";
import { hasPrediction } from "./saved/work.js";

const NEXT_MOVES = {
  run: "Press Play, and watch to the end.",
  descendants: "Press Play, and watch the descendants, which are purple.",
  slow_motion: "Press “Slow motion”, then “Next” until it ends.",
  family: "Pick an agent with a long fitness bar, read its life, and press “Follow a child”.",
  guess: "Guess, then let coins do the rest.",
};
const RECORDED_FAMILY_MOVE = "Open a fit agent, read its life, and press “Follow a child”.";
const WAITING = "One moment…";
const HELD = "Your answer is locked in. Wait for your teacher: this page goes on by itself.";
const DOUBLE_CLICK = 400; // ms

// The second click of a double click would skip a step, or undo what the first one did.
const isSecond = (click) => click.detail > 1;
const isNarrow = () => matchMedia("(max-width: 900px)").matches;

export default {
  inject: ["lab"],
  props: {
    lesson: { type: Object, required: true },
    place: { type: Number, required: true }, // from 1
    saved: { type: Object, required: true },
  },
  data: () => ({ step: null, shown: "text", isHeld: false }),
  computed: {
    listed() {
      return this.lesson.steps[this.place - 1];
    },
    notes() {
      return this.saved.notes(this.listed.key);
    },
    outcome() {
      return this.notes.outcome;
    },
    isDone() {
      return Boolean(this.outcome);
    },
    isCheck() {
      return this.step?.activity === "check";
    },
    isAnswered() {
      return hasPrediction(this.notes);
    },
    wasRight() {
      return this.outcome.choice === this.notes.choice;
    },
    verdict() {
      if (this.isCheck) return this.wasRight ? "Correct" : "Not correct";
      return this.wasRight ? "As you predicted" : "Not what you predicted";
    },
    nextMove() {
      if (!this.step) return WAITING;
      if (!this.isAnswered) return "Make your prediction first.";
      if (this.outcome) return `${this.verdict}.`;
      if (this.isHeld) return HELD;
      if (this.step.activity === "family" && this.lab.recorded) return RECORDED_FAMILY_MOVE;
      return NEXT_MOVES[this.step.activity] ?? WAITING;
    },
    announcement() {
      if (!this.step || !this.isAnswered) return "";
      if (!this.outcome) return this.nextMove === WAITING ? "" : this.nextMove;
      return `${this.verdict}. The explanation is under the question.`;
    },
    child() {
      const { child, generation } = this.outcome.numbers ?? {};
      const isFamily = this.step.activity === "family";
      return isFamily && child ? `agent ${child} of generation ${generation}` : "";
    },
    endsLesson() {
      const { steps } = this.lesson;
      return this.listed === (findLast(steps, (step) => !step.optional) ?? steps[steps.length - 1]);
    },
    activityName() {
      if (this.step?.activity === "guess") return "The game";
      return this.step && !this.step.link ? "The picture" : "The run";
    },
    nextLabel() {
      if (!this.outcome) return "Skip";
      return this.place === this.lesson.steps.length ? "Finish the lesson" : "Next step";
    },
  },
  watch: {
    async isHeld() {
      await this.$nextTick();
      this.$refs.wait?.scrollIntoView({ block: "nearest" });
    },
    isDone() {
      if (this.shown === "text") this.showText();
    },
  },
  methods: {
    enter(step) {
      this.step = step;
      const isUnderWay = this.isAnswered && (!this.outcome || this.notes.card);
      if (isUnderWay && isNarrow() && !this.isCheck) this.shown = "activity";
    },
    keepTyped(typed) {
      this.saved.note(this.listed.key, this.saved.work.seed, { typed });
    },
    predict(prediction) {
      this.hasJustPredicted = true;
      const news = { ...prediction, wording: this.step.wording };
      if (Object.keys(this.step.wording.deal).length) news.dealt = this.step.dealt;
      this.saved.note(this.listed.key, this.saved.work.seed, news);
    },
    async showActivityAfterPrediction() {
      if (!this.hasJustPredicted || this.isCheck) return;
      if (isNarrow()) {
        await sleep(DOUBLE_CLICK); // or a second click would land on the activity
        getSelection().removeAllRanges(); // what a second click selected, once the button had gone
        this.shown = "activity";
      }
      await this.$nextTick();
      const control = this.$refs.stage?.querySelector(
        "button.lead, canvas[tabindex], .activity .chart-tools button",
      );
      control?.focus();
    },
    async showText() {
      this.shown = "text";
      await this.$nextTick();
      const { text, outcome, verdict } = this.$refs;
      if (outcome) text.scrollTop = outcome.offsetTop - text.clientHeight / 3;
      // The buttons of a check and of the game are now gone or disabled.
      if (["check", "guess"].includes(this.step?.activity)) verdict?.focus({ preventScroll: true });
    },
    switchPane(click) {
      if (isSecond(click)) return;
      if (this.shown === "text") this.shown = "activity";
      else this.showText();
    },
    move(by, click) {
      if (isSecond(click)) return;
      const place = this.place + by;
      this.$emit("go", this.lesson.steps[place - 1] ? `${this.lesson.number}.${place}` : "");
    },
  },
};
</script>

<style>
.lesson-step {
  position: relative;
  display: grid;
  grid-template:
    "text stage" minmax(0, 1fr)
    "steps stage" auto / min(25.625rem, 50%) minmax(0, 1fr);
  flex: 1;
  min-height: 0;
}
.lesson-step > .text {
  position: relative;
  grid-area: text;
  padding: 10px 16px;
  overflow-y: auto;
  font-size: 0.9375rem;
  background: var(--wash);
}
.lesson-step > .stage {
  display: flex;
  flex-direction: column;
  grid-area: stage;
  overflow-y: auto;
  border-left: 1px solid var(--line);
}
.lab .lesson-step h1 {
  font-size: 1.3125rem;
}
.lab .lesson-step .trail {
  justify-content: space-between;
  font-size: 0.875rem;
}
.lesson-step .trail.bottom {
  grid-area: steps;
  padding: 6px 16px;
  background: var(--wash);
  border-top: 1px solid var(--line);
}
.lesson-step .switch {
  display: none;
}
.lab.lab .lesson-step .next-move {
  margin: 0;
  padding: 4px 12px;
  font-weight: 600;
}
.lab.lab .lesson-step .another-run {
  margin: 0;
  padding: 4px 12px;
}
.lesson-step .unusual {
  margin-bottom: 8px;
  padding: 6px 10px 1px;
  background: var(--notice);
  border-left: 4px solid var(--orange);
}
.lab .lesson-step .outcome h2:focus {
  outline: none;
}
.lab .lesson-step .outcome h3 {
  font-size: 1em;
}
.lesson-step.check {
  grid-template: "text" minmax(0, 1fr) "steps" auto / minmax(0, 1fr);
}
.lesson-step.check > .text,
.lesson-step.check > .trail.bottom {
  padding-right: max(16px, 50% - 21.25rem);
  padding-left: max(16px, 50% - 21.25rem);
}
.lesson-step.check > .stage,
.lesson-step.check .switch {
  display: none;
}
@media (min-width: 901px) {
  .lesson-step:not(.check) .wait {
    display: none; /* the stage beside it says the same */
  }
}
@media (max-width: 900px) {
  .lesson-step {
    grid-template: "text" minmax(0, 1fr) "steps" auto / minmax(0, 1fr);
  }
  .lesson-step > .stage {
    grid-area: text;
    border-left: 0;
  }
  /* Hidden, but still laid out, so that its pictures are ready at their size. */
  .lesson-step.shows-text > .stage,
  .lesson-step.shows-activity > .text {
    visibility: hidden;
  }
  .lesson-step .switch {
    display: block;
  }
}
/* At a high zoom the bars would leave no room between them, so the whole page scrolls. */
@media (max-height: 300px) {
  .lesson-step {
    min-height: 26em;
  }
}
</style>
