<!-- Printing, putting aside and erasing the student's work, and opening earlier work. -->
<template>
  <section class="your-work">
    <h2>Your work</h2>
    <p class="inline">
      <button @click="$emit('go', 'answers')">Print my answers</button>
      <button v-if="!saved.earlier" @click="asking = 'start over'">Start over</button>
      <button @click="asking = 'erase'">Erase my work from this computer</button>
    </p>
    <confirm-box v-if="asking === 'start over'" yes="Yes, start over" @yes="startOver" @no="cancel">
      Start as a new student, with new runs? The answers so far move to “Earlier work in this
      browser”, where {{ saved.inClass ? "your classmates" : "the next person" }} can open them.
      {{ warning }}
    </confirm-box>
    <confirm-box v-if="asking === 'erase'" yes="Yes, erase" @yes="erase" @no="cancel">
      Erase your name and {{ answers(saved.work) }} from this browser, for good?
      <template v-if="saved.inClass">The class board keeps what it has.</template>
      {{ warning }}
    </confirm-box>
    <details v-if="others.length">
      <summary>Earlier work in this browser</summary>
      <div v-for="{ name, work } in others" :key="name" class="earlier">
        <p class="inline">
          <span>{{ describe(work) }}</span>
          <button @click="open(name, work)">Open</button>
          <button @click="asking = `delete ${name}`">Delete</button>
        </p>
        <confirm-box
          v-if="asking === `open ${name}`"
          yes="Open with this code"
          @yes="openWithCode(name, work)"
          @no="cancel"
        >
          <label>
            The code of that class
            <input
              v-model="code"
              type="text"
              size="8"
              :aria-invalid="isWrongCode"
              autocomplete="off"
              autocapitalize="characters"
              @keydown.enter="openWithCode(name, work)"
            />
          </label>
          <b v-if="isWrongCode" role="alert">That is not its code.</b>
        </confirm-box>
        <confirm-box
          v-if="asking === `delete ${name}`"
          yes="Yes, delete"
          @yes="saved.erase(name)"
          @no="cancel"
        >
          Delete {{ answers(work) }} from this browser, for good?
        </confirm-box>
      </div>
    </details>
  </section>
</template>

<script>
import { counted } from "../../shared/words.js";
import { countAnswers, describeClass, isCodeOf } from "./work.js";

export default {
  props: { saved: { type: Object, required: true } },
  data: () => ({ asking: "", code: "", isWrongCode: false }),
  computed: {
    others() {
      // Vue cannot see into storage. The open work is read anew whenever that changes.
      return this.saved.work && this.saved.others();
    },
    warning() {
      const isWaiting = this.saved.notHandedIn().length > 0;
      return isWaiting ? "Some answers have not reached the class board, and then never will." : "";
    },
  },
  watch: { "saved.work.seed": "cancel" }, // the question was about the work that was open before
  methods: {
    answers(work) {
      return counted(countAnswers(work), "answer");
    },
    describe(work) {
      const day = work.day ? `, the last on ${work.day}` : "";
      return `${describeClass(work.classroom)}: ${this.answers(work)}${day}`;
    },
    cancel() {
      this.asking = "";
    },
    startOver() {
      this.saved.startOver();
    },
    erase() {
      this.saved.erase(this.saved.name);
    },
    open(name, work) {
      if (!work.classroom) this.saved.open(name);
      else Object.assign(this, { asking: `open ${name}`, code: "", isWrongCode: false });
    },
    openWithCode(name, work) {
      this.isWrongCode = !isCodeOf(work.classroom, this.code);
      if (!this.isWrongCode) this.saved.open(name);
    },
  },
};
</script>

<style>
.your-work .earlier {
  padding-top: 8px;
  border-top: 1px solid var(--line);
}
</style>
