<!-- The lessons, unit by unit, and what a student can do with their work. -->
<template>
  <main class="sheet lessons-page">
    <p v-if="saved.homework" class="muted">Baldwin Lab · {{ saved.homework.title }}</p>
    <h1>Can learning guide evolution?</h1>
    <p>
      Nothing that you learn is written into the genes that you pass on. Yet learning can change
      which genes spread. In each step below you predict what will happen, run the model, and read
      why. Each run is partly luck, so a neighbour’s may differ from yours.
    </p>
    <p v-if="saved.inClass">
      Your predictions, reasons and results go to the class board, without your name.
    </p>
    <slot name="student"></slot>
    <button v-if="upNext" class="lead" @click="open(upNext)">
      {{ verb(upNext) }} lesson {{ upNext.number }}
    </button>
    <section v-for="unit in saved.units" :key="unit.lessons[0]" class="unit">
      <h2 v-if="unit.title">
        {{ unit.title }}
        <span v-if="unit.minutes" class="muted">· {{ unit.minutes }} minutes</span>
      </h2>
      <h2 v-else class="unseen">Lessons</h2>
      <details v-if="unit.objectives.length" :open="unit === unitUpNext">
        <summary>Afterwards you can:</summary>
        <ul>
          <li v-for="objective in unit.objectives" :key="objective">{{ objective }}</li>
        </ul>
      </details>
      <ol class="cards">
        <li v-for="lesson in lessonsOf(unit)" :key="lesson.number">
          <h3>{{ lesson.number }}. {{ lesson.title }}</h3>
          <p>{{ lesson.summary }}</p>
          <p class="muted progress">
            {{ lesson.optional ? "Optional · " : "" }}{{ lesson.minutes }} minutes ·
            {{ lesson.steps.filter(isDone).length }} of {{ lesson.steps.length }} steps done
          </p>
          <div class="inline">
            <button :aria-label="`${verb(lesson)}: ${lesson.title}`" @click="open(lesson)">
              {{ verb(lesson) }}
            </button>
            <button
              v-if="lesson.inNature || lesson.reading.length"
              class="quiet"
              :aria-label="`${readingName(lesson)}: ${lesson.title}`"
              @click="$emit('go', String(lesson.number))"
            >
              {{ readingName(lesson) }}
            </button>
          </div>
        </li>
      </ol>
    </section>
    <section v-if="!lab.recorded" class="unit">
      <h2>A question of your own</h2>
      <p>
        Optional, 25 minutes. Pick a parameter, write a hypothesis, test it over many runs, and
        print your report.
      </p>
      <div class="inline">
        <button @click="$emit('go', 'question')">Ask a question</button>
        <button
          v-for="(each, i) in saved.work.questions"
          :key="i"
          class="quiet"
          @click="$emit('go', `question.${i + 1}`)"
        >
          Your report on {{ each.question.parameter.replaceAll("_", " ") }}
        </button>
      </div>
    </section>
    <div class="unit"><slot></slot></div>
  </main>
</template>

<script>
export default {
  inject: ["lab"],
  props: { saved: { type: Object, required: true } },
  computed: {
    upNext() {
      return this.saved.lessons.find((lesson) => !lesson.optional && this.nextStep(lesson) >= 0);
    },
    unitUpNext() {
      return this.saved.units.find((unit) => unit.lessons.includes(this.upNext?.number));
    },
  },
  methods: {
    lessonsOf(unit) {
      return this.saved.lessons.filter((lesson) => unit.lessons.includes(lesson.number));
    },
    isDone(step) {
      return Boolean(this.saved.notes(step.key).outcome);
    },
    // The index of the first step that is still to be done, or -1.
    nextStep(lesson) {
      return lesson.steps.findIndex((step) => !step.optional && !this.isDone(step));
    },
    verb(lesson) {
      if (!lesson.steps.some(this.isDone)) return "Start";
      return this.nextStep(lesson) >= 0 ? "Continue" : "Review";
    },
    readingName(lesson) {
      return lesson.inNature ? "In nature" : "Read more";
    },
    open(lesson) {
      const index = Math.max(0, this.nextStep(lesson));
      this.$emit("go", `${lesson.number}.${index + 1}`);
    },
  },
};
</script>

<style>
.lessons-page {
  position: relative;
  font-size: 1rem;
}
.lessons-page .unit {
  margin-top: 24px;
}
.lab .lessons-page h2 {
  font-size: 1.25rem;
}
.lessons-page h2 .muted {
  font-size: 0.9375rem;
  font-weight: 400;
}
.lab .lessons-page .cards {
  display: grid;
  grid-template-columns: repeat(auto-fill, minmax(min(15.3rem, 100%), 1fr));
  gap: 14px;
  margin-top: 10px;
  padding: 0;
  list-style: none;
}
.lessons-page .cards li {
  display: flex;
  flex-direction: column;
  padding: 14px;
  background: var(--wash);
  border: 1px solid var(--line);
  border-radius: 8px;
}
.lab .lessons-page .cards h3 {
  margin-bottom: 6px;
  font-size: 1.0625rem;
}
.lab.lab .lessons-page .progress {
  margin-top: auto;
  font-size: 0.875rem;
}
</style>
