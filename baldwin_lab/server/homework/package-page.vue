<!-- The Lessons page of a SCORM package. The course site knows the student, and takes their mark. -->
<template>
  <lessons-page :saved-work="saved">
    <template #notices>
      <p v-if="saved.wasLeftOpen" class="notice dismissible on-screen" role="alert">
        <span>
          Have you worked on another device since you opened this page? Then leave this activity and
          open it again before you answer, or your course site will lose that work.
        </span>
        <button @click="saved.wasLeftOpen = false">OK</button>
      </p>
    </template>
    <template #student>
      <p class="your-mark">
        <bdi>{{ saved.work.name }}</bdi> ·
        <b>{{ mark.points }} of {{ mark.outOf }} points</b>
        {{ mark.done < mark.outOf ? "so far" : "· finished" }}
      </p>
      <p>
        A prediction earns a point when you have run it, whether or not it comes true. A check earns
        a point if your first answer is correct. Optional steps earn none.
      </p>
      <p v-if="!saved.isForCredit && mark.done < mark.outOf" class="problem">
        Your course site has opened this as a preview or a review, so it may record no mark.
      </p>
    </template>
    <template #work="{ go }">
      <h2>Your work</h2>
      <p>
        Your answers, reasons and mark go to your course site, with your name. You have nothing to
        hand in. Before you go on with another device, close this page.
      </p>
      <p><button @click="go('answers')">Print my answers</button></p>
    </template>
  </lessons-page>
</template>

<script>
import { browserStorage } from "../shared/storage.js";
import { CourseSite, findApi } from "./course-site.js";
import { PackageWork } from "./package-work.js";

export default {
  inject: ["lab"],
  data() {
    const api = findApi(window);
    return { saved: new PackageWork(this.lab.ask, browserStorage, api && new CourseSite(api)) };
  },
  computed: {
    mark() {
      return this.saved.mark;
    },
  },
  created() {
    addEventListener("pagehide", () => this.saved.site?.finish(), { once: true });
  },
};
</script>
