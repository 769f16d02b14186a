<!--
  The Lessons page: the course, under any notices about the student's saved work. A homework file
  brings its own kind of `savedWork`, and fills the slots.
-->
<template>
  <div class="lessons-frame">
    <p v-if="saved.work && saved.earlier" class="notice inline on-screen">
      This is earlier work.
      <template v-if="saved.classroom">Nothing here goes to the class board.</template>
      <button @click="saved.open(saved.currentName)">Back to your current work</button>
    </p>
    <p v-if="saved.forgets && !knowsItForgets" class="notice dismissible on-screen" role="alert">
      <span>
        This browser’s storage is full or blocked, so a reload will forget
        {{ saved.inClass ? "what is not on the class board" : "your work" }}.
      </span>
      <button @click="knowsItForgets = true">OK</button>
    </p>
    <p v-if="saved.error" :key="saved.error" class="problem on-screen" role="alert">
      {{ saved.error }}
    </p>
    <p v-if="saved.handInError" class="problem on-screen" role="alert">
      {{ saved.handInError }}
    </p>
    <slot name="notices"></slot>
    <lesson-course v-if="saved.work" :saved="saved">
      <template #student><slot name="student"></slot></template>
      <template #work="{ go }">
        <slot name="work" :go="go"><your-work :saved="saved" @go="go"></your-work></slot>
      </template>
    </lesson-course>
    <slot v-else name="closed"></slot>
  </div>
</template>

<script>
import { browserStorage, tabStorage } from "../shared/storage.js";
import { ServerWork } from "./saved/server-work.js";

export default {
  inject: ["lab"],
  props: { savedWork: Object },
  data() {
    const saved = this.savedWork ?? new ServerWork(this.lab.ask, browserStorage, tabStorage);
    return { saved, knowsItForgets: false };
  },
  async created() {
    await this.saved.load();
    addEventListener("storage", this.takeOtherTabsChange);
  },
  beforeDestroy() {
    this.saved.isClosed = true;
    removeEventListener("storage", this.takeOtherTabsChange);
  },
  methods: {
    takeOtherTabsChange() {
      this.saved.refresh();
    },
  },
};
</script>

<style>
.lessons-frame {
  display: contents;
}
.lab.lab .lessons-frame > p {
  position: sticky;
  top: 0;
  z-index: 3;
  flex: none;
  margin: 0;
}
.lessons-frame .notice {
  padding: 8px 10px;
  background: var(--notice);
}
.lessons-frame .dismissible {
  display: flex;
  align-items: center;
  gap: 10px;
}
/* What a lesson's Markdown can hold. */
.lessons-frame .prose table {
  display: block;
  margin-bottom: 8px;
  overflow-x: auto;
  border-collapse: collapse;
}
.lessons-frame .prose th,
.lessons-frame .prose td {
  padding: 3px 8px;
  text-align: left;
  border-bottom: 1px solid var(--line);
}
.lessons-frame .prose ul,
.lessons-frame .prose ol {
  margin-bottom: 8px;
}
.lessons-frame .prose pre {
  overflow-x: auto;
}
.lab.lab .lessons-frame .prose code {
  padding: 0 4px;
  background: var(--plastic) !important; /* Solara unsets it */
}
@media print {
  .lab.lab {
    position: static;
    display: block;
    overflow: visible;
  }
  .lab .masthead,
  .lab .on-screen {
    display: none !important;
  }
}
@page {
  margin: 14mm;
}
</style>
