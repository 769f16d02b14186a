<!-- The class board, for the projector. -->
<template>
  <div class="board-page">
    <p v-if="error" :key="error" class="problem inline" role="alert">
      <span>{{ error }}</span>
      <button class="quiet" aria-label="Dismiss" @click="error = ''">✕</button>
    </p>
    <p v-if="problem" class="problem" role="alert">{{ problem }}</p>
    <div class="split">
      <aside class="side" aria-label="Joining and steps">
        <join-panel v-if="view" :code="view.code" :teacher="view.teacher"></join-panel>
        <template v-if="view && view.teacher">
          <p>
            <label>
              <input v-model="switches.holds" type="checkbox" @change="flip('hold', $event)" />
              Hold the class
            </label>
            <small class="muted">Students answer, and then wait until you turn this off.</small>
          </p>
          <p>
            <label>
              <input
                v-model="switches.hidesOutcomes"
                type="checkbox"
                @change="flip('hide_outcomes', $event)"
              />
              Hide outcomes for now
            </label>
          </p>
        </template>
        <p v-if="view">
          <label><input v-model="isPaused" type="checkbox" /> Pause this board</label>
          <small v-if="isPaused" class="muted">New answers are kept, but not yet shown.</small>
        </p>
        <template v-if="steps.length">
          <h3><label for="lab-step">Step shown</label></h3>
          <p>
            <select id="lab-step" v-model="pickedStep" @change="look()">
              <option :value="null">Where most of the class is</option>
              <option v-for="step in steps" :key="step.key" :value="step.key">
                {{ step.number || step.lesson + ":" }} {{ step.title }} ({{ step.students }})
              </option>
            </select>
          </p>
        </template>
        <template v-if="earlierClasses.length || pickedClass">
          <h3><label for="lab-class">Class shown</label></h3>
          <p>
            <select id="lab-class" v-model="pickedClass" @change="lookAtClass">
              <option :value="null">The current class</option>
              <option v-for="each in earlierClasses" :key="each.identity" :value="each.identity">
                {{ each.started || "Earlier" }}, {{ each.code }} ({{
                  counted(each.students, "student")
                }})
              </option>
              <option v-if="isDeleted" :value="pickedClass" disabled>A deleted class</option>
            </select>
          </p>
        </template>
        <div v-if="shownClass" class="inline">
          <button @click="download('answers')">Export answers</button>
          <button @click="download('curves')">Export curves</button>
          <button @click="newClass">Start a new class</button>
          <button @click="clear">
            {{ pickedClass ? "Delete this class" : "Clear the board" }}
          </button>
        </div>
        <p v-else-if="view && !view.teacher" class="muted">
          Are you the teacher? To lead the class, read reasons or export answers, open the teacher’s
          link that the server printed.
        </p>
      </aside>
      <!-- The key makes it anew for another step, so that open reasons close. -->
      <step-results
        v-if="view && view.shown"
        :key="view.identity + view.shown.key"
        :step="view.shown"
        :teacher="view.teacher"
        @remove="remove"
      ></step-results>
      <main v-else-if="pickedClass">
        <h1>This class {{ isDeleted ? "has been deleted" : "gave no answers" }}</h1>
        <p><button @click="showCurrentClass">Show the current class</button></p>
      </main>
      <main v-else>
        <h1>Waiting for the first prediction</h1>
        <p>
          Scan the code, or type the address and the class code, and start a lesson. Predictions and
          runs gather here, with no names.
        </p>
        <p v-if="view && view.teacher" class="muted">
          Answers from this browser are not counted, since it has the teacher’s link.
        </p>
      </main>
    </div>
  </div>
</template>

<script>
import { last } from "../shared/lists.js";
import { retry } from "../shared/time.js";
import { counted } from "../shared/words.js";

const LOOK_INTERVAL = 1000; // ms
const ENDING_A_CLASS =
  "Its answers are kept, but its students are shut out. Let them print their answers first.";

function describe({ code, started, answers }) {
  const day = started ? ` of ${started}` : "";
  return `the class ${code}${day}, with ${counted(answers, "answer")}`;
}

export default {
  inject: ["lab"],
  data: () => ({
    view: null, // the last answer of the command `look`
    pickedClass: null,
    pickedStep: null,
    switches: {}, // as the teacher has set them
    isPaused: false,
    lookError: "",
    error: "",
  }),
  computed: {
    problem() {
      return this.lookError || this.view?.problem;
    },
    steps() {
      return this.view?.steps ?? [];
    },
    classes() {
      return this.view?.classes ?? [];
    },
    earlierClasses() {
      return this.classes.slice(0, -1).reverse();
    },
    isDeleted() {
      return Boolean(this.pickedClass) && !this.find(this.pickedClass);
    },
    // Nothing while the board lags behind the picker, so that no button can act on another class.
    shownClass() {
      const picked = this.pickedClass ? this.find(this.pickedClass) : last(this.classes);
      return picked?.identity === this.view?.identity ? picked : undefined;
    },
  },
  watch: {
    steps(steps) {
      if (!steps.some((step) => step.key === this.pickedStep)) this.pickedStep = null;
    },
  },
  async created() {
    addEventListener("hashchange", this.takeToken);
    await this.takeToken();
    retry(this.update, { again: () => true, pause: LOOK_INTERVAL, stopped: () => this.gone });
  },
  beforeDestroy() {
    this.gone = true;
    removeEventListener("hashchange", this.takeToken);
  },
  methods: {
    counted,
    find(identity) {
      return this.classes.find((each) => each.identity === identity);
    },
    // The token leaves the address bar at once, since the whole class can see that.
    async takeToken() {
      const token = new URLSearchParams(location.hash.slice(1)).get("teacher");
      history.replaceState(null, "", location.pathname);
      if (!token) return;
      await this.look();
      if (this.view?.teacher) return;
      // The server learns who a tab belongs to when it connects.
      if (await this.lab.joinAsTeacher(token)) location.reload();
      else this.error = "This is not the teacher’s link for this board.";
    },
    async fetchNewest() {
      const pausedStep = this.isPaused ? this.view.shown?.key : null;
      const answer = await this.lab.ask("look", {
        key: this.pickedStep ?? pausedStep ?? null,
        identity: this.pickedClass,
      });
      this.lookError = answer.error ?? "";
      if (answer.steps) this.newest = Object.freeze(answer);
    },
    showNewest() {
      if (!this.newest || this.view === this.newest) return;
      this.view = this.newest;
      this.switches = { ...this.view.switches };
    },
    async look() {
      await this.fetchNewest();
      this.showNewest();
    },
    // The teacher's switches act on every screen, even a paused one.
    async update() {
      await this.fetchNewest();
      const switchesOf = (view) => JSON.stringify(view?.switches);
      if (!this.isPaused || switchesOf(this.newest) !== switchesOf(this.view)) this.showNewest();
    },
    async flip(name, { target }) {
      const { error } = await this.act(name, { on: target.checked });
      if (error) this.switches = { ...this.view.switches };
      await this.look();
    },
    lookAtClass() {
      this.pickedStep = null;
      return this.look();
    },
    showCurrentClass() {
      this.pickedClass = null;
      return this.lookAtClass();
    },
    async act(name, args) {
      const answer = await this.lab.ask(name, args);
      this.error = answer.error ?? "";
      return answer;
    },
    download(table) {
      const query = new URLSearchParams({ identity: this.shownClass.identity, table });
      const href = this.lab.url(`/export?${query}`);
      Object.assign(document.createElement("a"), { download: "", href }).click();
    },
    async changeClass(name, args) {
      const { error } = await this.act(name, args);
      if (!error) this.pickedClass = null;
      await this.lookAtClass();
    },
    newClass() {
      const ending = last(this.classes);
      if (confirm(`End ${describe(ending)}, and start a new one? ${ENDING_A_CLASS}`)) {
        this.changeClass("new_class", { after: ending.identity });
      }
    },
    clear() {
      const { identity, answers } = this.shownClass;
      const effect = this.pickedClass ? "" : "It is the current class. A new one takes its place.";
      if (confirm(`Delete ${describe(this.shownClass)}, for good? ${effect}`)) {
        this.changeClass("clear", { identity, answers });
      }
    },
    // A reason is quoted only if it is on the screen already.
    async remove({ number }, reason) {
      const { identity, shown } = this.view;
      const entry = `the answer of student ${number} to “${shown.title}”`;
      const quoted = reason ? ` Its reason is “${reason}”.` : "";
      if (!confirm(`Delete ${entry}, in the class ${this.find(identity).code}?${quoted}`)) return;
      await this.act("remove", { identity, key: shown.key, number });
      await this.look();
    },
  },
};
</script>

<style>
.lab .board-page .side {
  width: 19.375rem;
}
.board-page {
  display: contents;
}
.lab.lab .board-page > .problem {
  position: sticky;
  top: 0;
  z-index: 3;
  flex: none;
  flex-wrap: nowrap;
  justify-content: space-between;
  margin: 0;
  font-size: 1rem;
}
.board-page small {
  display: block;
}
.board-page select {
  width: 100%;
}
.board-page main {
  display: flex;
  flex-direction: column;
  flex: 1;
  min-width: 0;
  padding: 12px 20px;
  overflow-y: auto;
  font-size: 1.125rem;
}
@media (max-width: 900px) {
  .board-page main {
    order: -1;
    padding: 12px;
    font-size: 0.9375rem;
  }
  .lab.lab .board-page .side {
    width: auto;
  }
  .lab .board-page h1 {
    font-size: 1.25rem;
  }
}
</style>
