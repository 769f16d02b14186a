<!-- The list of lessons, or the step that the address names, as in #2.3. So Back stays on the site. -->
<template>
  <lesson-step v-if="step" :key="step.key + saved.work.seed" :step-key="step.key" :saved="saved">
    <template v-slot:top>
      <button class="quiet" @click="go('')">‹ All lessons</button>
      <span class="muted">Lesson {{ place[0] }}, step {{ place[1] }} of {{ lesson.steps.length }}{{ step.optional ? " (optional)" : "" }}</span>
    </template>
    <template v-slot:back><button :disabled="place[1] === 1" @click="move(-1)">Back</button></template>
    <template v-slot:next>
      <button :class="{ lead: isDone(step) }" @click="move(1)">{{ !isDone(step) ? "Skip" : place[1] === lesson.steps.length ? "Finish the lesson" : "Next step" }}</button>
    </template>
  </lesson-step>
  <own-question v-else-if="hash.startsWith('question')" :key="hash + saved.work.seed" :saved="saved" :address="hash" @go="go"></own-question>
  <main v-else class="sheet lessons-page">
    <h1>Can learning guide evolution?</h1>
    <p>Nothing that you learn is written into the genes that you pass on. Yet learning can change which genes spread.
      In each step below you predict what will happen, run the model, and read why. Your runs are your own, so a neighbour’s will differ.</p>
    <p v-if="saved.inClass">Your predictions and results go to the class board, without your name.</p>
    <ol>
      <li v-for="(each, number) in saved.lessons" :key="number">
        <h2>{{ number + 1 }}. {{ each.title }}</h2>
        <p>{{ each.summary }}</p>
        <div class="inline">
          <button :class="{ lead: number === upNext }" @click="open(number)" :aria-label="verb(each) + ': ' + each.title">{{ verb(each) }}</button>
          <span class="muted">{{ each.optional ? "Optional · " : "" }}{{ each.minutes }} minutes · {{ each.steps.filter(isDone).length }} of {{ each.steps.length }} steps done</span>
        </div>
      </li>
      <li>
        <h2>A question of your own</h2>
        <p>Pick a parameter, write a hypothesis, test it over many runs, and print your report.</p>
        <div class="inline">
          <button @click="go('question')">Ask a question</button>
          <span class="muted">Optional · 25 minutes</span>
          <button v-for="(each, i) in saved.work.questions" :key="i" class="quiet" @click="go('question.' + (i + 1))">Your report on {{ each.question.parameter }}</button>
        </div>
      </li>
    </ol>
    <p v-if="!saved.earlier"><button class="quiet" @click="startOver">Start over, with new runs</button></p>
    <details v-if="saved.others().length">
      <summary>Earlier work in this browser</summary>
      <p v-for="{ identity, answers } in saved.others()" :key="identity" class="inline">
        {{ answers }} {{ answers === 1 ? "answer" : "answers" }}
        <button @click="saved.open(identity)">Open</button><button @click="forget(identity)">Delete</button>
      </p>
    </details>
  </main>
</template>

<script>
module.exports = {
  props: ["saved"],
  data: () => ({ hash: location.hash.slice(1) }),
  computed: {
    place() { return this.hash.split(".").map(Number); },
    lesson() { return this.saved.lessons[this.place[0] - 1]; },
    step() { return this.lesson && this.lesson.steps[this.place[1] - 1]; },
    upNext() { return this.saved.lessons.findIndex(lesson => !lesson.optional && this.nextStep(lesson) >= 0); },
  },
  created() {
    addEventListener("hashchange", this.arrive);
    if (this.hash) return this.arrive();
    this.saved.lessons.forEach(({ steps }, lesson) => {
      const step = steps.findIndex(each => each.key === this.saved.work.place);
      if (step >= 0) this.go(`${lesson + 1}.${step + 1}`);
    });
  },
  beforeDestroy() { removeEventListener("hashchange", this.arrive); },
  methods: {
    go(hash) { location.hash = this.hash = hash; },
    arrive() {
      this.hash = location.hash.slice(1);
      this.saved.change(work => { work.place = this.step ? this.step.key : null; });
      document.querySelector(".lab").scrollTo(0, 0);
    },
    isDone(step) { return !!this.saved.notes(step.key).outcome; },
    nextStep(lesson) { return lesson.steps.findIndex(step => !step.optional && !this.isDone(step)); },
    verb(lesson) { return !lesson.steps.some(this.isDone) ? "Start" : this.nextStep(lesson) >= 0 ? "Continue" : "Review"; },
    open(number) { this.go(`${number + 1}.${Math.max(0, this.nextStep(this.saved.lessons[number])) + 1}`); },
    move(by) {
      const [lesson, step] = this.place;
      this.go(this.lesson.steps[step + by - 1] ? `${lesson}.${step + by}` : "");
    },
    startOver() {
      if (confirm("Start as a new student? The answers so far move to “Earlier work in this browser”.")) this.saved.startOver();
    },
    forget(identity) {
      if (confirm("Delete this earlier work from this browser?")) this.saved.forget(identity);
    },
  },
};
</script>

<style>
.lessons-page { font-size: 16px; }
.lab .lessons-page ol { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr)); gap: 14px; margin: 18px 0; padding: 0; list-style: none; }
.lessons-page li { display: flex; flex-direction: column; padding: 14px; background: var(--wash); border: 1px solid var(--line); border-radius: 8px; }
.lessons-page li .inline { margin-top: auto; gap: 10px; font-size: 14px; }
</style>
