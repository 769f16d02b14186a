<!--
  Shows what the address names, so that Back stays on the site: #2.3 is a step, #2 a lesson's
  reading, #answers the page to hand in, and #question a question of one's own.
-->
<template>
  <lesson-step
    v-if="step"
    :key="step.key + saved.work.seed"
    :lesson="lesson"
    :place="place"
    :saved="saved"
    @go="go"
  ></lesson-step>
  <main v-else-if="lesson && place === undefined" class="sheet reading-page">
    <p><button class="quiet" @click="go('')">‹ All lessons</button></p>
    <h1>{{ lesson.number }}. {{ lesson.title }}</h1>
    <lesson-reading :lesson="lesson" open></lesson-reading>
  </main>
  <my-answers v-else-if="address === 'answers'" :saved="saved" @go="go"></my-answers>
  <own-question
    v-else-if="address.startsWith('question') && !lab.recorded"
    :key="address + saved.work.seed"
    :saved="saved"
    :address="address"
    @go="go"
  ></own-question>
  <lesson-list v-else :saved="saved" @go="go">
    <template #student><slot name="student"></slot></template>
    <slot name="work" :go="go"></slot>
  </lesson-list>
</template>

<script>
export default {
  inject: ["lab"],
  props: { saved: { type: Object, required: true } },
  data() {
    return { address: this.firstAddress() };
  },
  computed: {
    numbers() {
      return this.address.split(".").map(Number);
    },
    lesson() {
      return this.saved.lessons.find((lesson) => lesson.number === this.numbers[0]);
    },
    place() {
      return this.numbers[1];
    },
    step() {
      return this.lesson?.steps[this.place - 1];
    },
  },
  created() {
    addEventListener("hashchange", this.followAddress);
    this.go(this.address);
  },
  beforeDestroy() {
    removeEventListener("hashchange", this.followAddress);
  },
  methods: {
    firstAddress() {
      const given = location.hash.slice(1);
      // On a shared computer the address may still be the last student's. A report's link is not.
      if (this.saved.followsOtherWork && !given.startsWith("question?")) return "";
      return given || this.addressOf(this.saved.work.place);
    },
    addressOf(key) {
      for (const { number, steps } of this.saved.lessons) {
        const index = steps.findIndex((step) => step.key === key);
        if (index >= 0) return `${number}.${index + 1}`;
      }
      return "";
    },
    go(address) {
      this.show(address); // at once, since a sandboxed frame may be unable to change its address
      if (address !== location.hash.slice(1)) location.hash = address;
    },
    followAddress() {
      this.show(location.hash.slice(1));
    },
    show(address) {
      this.address = address;
      this.saved.change((work) => {
        work.place = this.step?.key ?? null;
      });
      document.querySelector(".lab")?.scrollTo(0, 0);
    },
  },
};
</script>

<style>
.lab .sheet.reading-page {
  max-width: 47.5rem;
  font-size: 1rem;
}
</style>
