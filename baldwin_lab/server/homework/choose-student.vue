<!-- Asks whose work to open. It shows no answer until then. -->
<template>
  <main class="sheet choose-student" @click.capture="ignoreSecondClick">
    <p class="muted">Baldwin Lab · {{ saved.homework.title }}</p>
    <h1>Who is working?</h1>
    <p>This browser holds earlier work. If it is not yours, start as another student.</p>
    <div v-for="earlier in saved.found" :key="earlier.key" class="earlier">
      <p class="inline">
        <button class="lead" @click="saved.continueWith(earlier)">
          Continue as <bdi>{{ earlier.work.name || "the student with no name" }}</bdi>
        </button>
        <button v-if="saved.canErase(earlier.key)" class="quiet" @click="deleting = earlier.key">
          Delete
        </button>
      </p>
      <p class="muted">{{ describe(earlier.work) }}</p>
      <confirm-box
        v-if="deleting === earlier.key"
        yes="Yes, delete"
        @yes="saved.erase(earlier.key)"
        @no="deleting = ''"
      >
        Delete {{ answers(earlier.work) }} from this browser, for good?
      </confirm-box>
    </div>
    <p class="earlier"><button @click="saved.startNew()">Start as another student</button></p>
  </main>
</template>

<script>
import { countAnswers } from "../lessons/saved/work.js";
import { counted } from "../shared/words.js";

export default {
  props: { saved: { type: Object, required: true } },
  data: () => ({ deleting: "" }),
  methods: {
    // A double click on the page before must not choose a student.
    ignoreSecondClick(click) {
      if (click.detail > 1) click.stopPropagation();
    },
    answers(work) {
      return counted(countAnswers(work), "answer");
    },
    describe(work) {
      const isElsewhere = work.homework && work.homework !== this.saved.homework.title;
      const where = isElsewhere ? ` to these lessons, given in “${work.homework}”` : "";
      const day = work.day ? `. Last worked on ${work.day}` : "";
      return `${this.answers(work)}${where}${day}.`;
    },
  },
};
</script>

<style>
.lab .sheet.choose-student {
  max-width: 40rem;
  font-size: 1rem;
  overflow-wrap: anywhere;
}
.choose-student .earlier {
  padding-top: 10px;
  border-top: 1px solid var(--line);
}
</style>
