<!-- The list of lessons, and the student's place in them, which this browser keeps. -->
<template>
  <lesson-step v-if="lesson" :key="step.key + progress.seed" :place="progress.place" :student="progress.seed" :notes="notes(step)"
               :classroom="classroom" @noted="keep">
    <template v-slot:top>
      <p class="inline trail">
        <button class="quiet" @click="go(null)">‹ All lessons</button>
        <span class="muted">Lesson {{ progress.place.lesson + 1 }}, step {{ progress.place.step + 1 }} of {{ lesson.steps.length }}</span>
      </p>
    </template>
    <template v-slot:bottom>
      <div class="inline trail">
        <button :disabled="!progress.place.step" @click="move(-1)">Back</button>
        <button :class="{ lead: notes(step).outcome }" @click="move(1)">{{ !notes(step).outcome ? "Skip" : lastStep ? "Finish the lesson" : "Next step" }}</button>
      </div>
    </template>
  </lesson-step>
  <main v-else-if="lessons" class="sheet lessons-page">
    <h1>Can learning guide evolution?</h1>
    <p>Nothing that you learn is written into the genes that you pass on. Yet learning can change which genes spread.
      In each step below you predict what will happen, run the model, and read why. Your runs are your own, so a neighbour’s will differ.</p>
    <p v-if="classroom">Your predictions and results go to the class board, without your name.</p>
    <ol>
      <li v-for="(each, number) in lessons" :key="number">
        <h2>{{ number + 1 }}. {{ each.title }}</h2>
        <p>{{ each.summary }}</p>
        <div class="inline">
          <button :class="{ lead: number === upNext }" @click="open(number)" :aria-label="verb(each) + ': ' + each.title">{{ verb(each) }}</button>
          <span class="muted">{{ each.minutes }} minutes · {{ done(each) }} of {{ each.steps.length }} steps done</span>
        </div>
      </li>
    </ol>
    <button class="quiet" @click="forget">Start over, with new runs</button>
  </main>
  <p v-else-if="error" class="problem">{{ error }}</p>
</template>

<script>
const STORE = "baldwin-lab-progress-1";

module.exports = {
  inject: ["lab"],
  data: () => ({ lessons: null, progress: null, classroom: false, error: "" }),
  computed: {
    lesson() {
      const place = this.lessons && this.progress.place, lesson = place && this.lessons[place.lesson];
      return lesson && lesson.steps[place.step] ? lesson : null;
    },
    step() { return this.lesson.steps[this.progress.place.step]; },
    lastStep() { return this.progress.place.step === this.lesson.steps.length - 1; },
    upNext() { return this.lessons.findIndex(lesson => this.done(lesson) < lesson.steps.length); },
  },
  created() {
    this.load();
    addEventListener("storage", this.catchUp);
  },
  methods: {
    stored: () => JSON.parse(localStorage.getItem(STORE)),
    async load(afresh) {
      this.lessons = null;
      const { lessons, classroom, newSeed, error } = await this.lab.ask("contents");
      Object.assign(this, { lessons, classroom, error });
      if (!lessons) return;
      this.progress = (!afresh && this.stored()) || { seed: newSeed, place: null, notes: {} };
      this.save();
    },
    // A student's tabs share the seed and the notes, and each has its own place.
    catchUp() {
      if (this.lessons) this.progress = { ...(this.stored() || this.progress), place: this.progress.place };
    },
    save() { localStorage.setItem(STORE, JSON.stringify(this.progress)); },
    notes(step) { return this.progress.notes[step.key] || {}; },
    keep(news) {
      const { seed } = this.progress;
      this.catchUp();
      if (this.progress.seed !== seed) return;
      const { generation, ...settled } = this.notes(this.step); // a first prediction stands
      this.$set(this.progress.notes, this.step.key, { generation, ...news, ...settled });
      this.save();
    },
    done(lesson) { return lesson.steps.filter(step => this.notes(step).outcome).length; },
    verb(lesson) { return !this.done(lesson) ? "Start" : this.done(lesson) < lesson.steps.length ? "Continue" : "Review"; },
    go(place) {
      this.catchUp();
      this.progress.place = place;
      this.save();
    },
    open(lesson) {
      this.go({ lesson, step: Math.max(0, this.lessons[lesson].steps.findIndex(step => !this.notes(step).outcome)) });
    },
    move(by) {
      const { lesson, step } = this.progress.place;
      this.go(this.lesson.steps[step + by] ? { lesson, step: step + by } : null);
    },
    forget() {
      if (confirm("Forget your predictions and results in this browser?")) this.load(true);
    },
  },
};
</script>

<style>
.lessons-page { font-size: 16px; }
.lab .lessons-page ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); gap: 14px; margin: 18px 0; padding: 0; list-style: none; }
.lessons-page li { display: flex; flex-direction: column; padding: 14px; background: var(--wash); border: 1px solid var(--line); border-radius: 8px; }
.lessons-page li .inline { margin-top: auto; gap: 10px; font-size: 14px; }
.lab .trail { justify-content: space-between; font-size: 14px; }
</style>
