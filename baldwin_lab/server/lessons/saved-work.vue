<!--
  A student's work, which this browser keeps apart for each class, and hands in to the class board.

  Format 2, in localStorage under PREFIX and the class's identity: { seed, place, notes, questions }.
  A step's notes hold its choice, reason, dealt value, generation or guesses, and outcome.
-->
<template>
  <div class="saved-work">
    <p v-if="earlier" class="notice">
      This is earlier work. <template v-if="hasClass">Nothing here goes to the class board.</template>
      <button @click="open(current)">Back to your current work</button>
    </p>
    <p v-if="error" class="problem" role="alert">{{ error }}</p>
    <slot v-if="work" :saved="this"></slot>
  </div>
</template>

<script>
const PREFIX = "baldwin-lab-work-2:", FORMAT_1 = "baldwin-lab-progress-1", NO_CLASS = "none";
const PREDICTION = 1, RESULT = 2; // how much of an answer the board has
const RETRY = 2000; // ms

const read = name => JSON.parse(localStorage.getItem(name));
const sleep = ms => new Promise(resolve => setTimeout(resolve, ms));

function upgrade({ seed, place, notes }, formerKeys) {
  const renamed = Object.fromEntries(formerKeys.flat().reverse());
  const work = { seed, place: formerKeys[place?.lesson]?.[place?.step]?.[1] ?? null, notes: {}, questions: [] };
  for (const [key, old] of Object.entries(notes)) {
    // Format 1 kept an explanation without its numbers. A game has them, and a run's replay gives them.
    const { game, outcome } = old, possibilities = game && 2 ** (game.genotype.split("?").length - 1);
    if (game && outcome) outcome.numbers = { guesses: game.spent, wait: game.spent + !game.found, possibilities };
    work.notes[renamed[key] ?? key] = { ...old, handedIn: outcome ? RESULT : old.choice === undefined ? 0 : PREDICTION };
  }
  return work;
}

module.exports = {
  inject: ["lab"],
  data: () => ({ lessons: null, current: null, identity: null, work: null, error: "" }),
  computed: {
    earlier() { return this.identity !== this.current; },
    hasClass() { return this.current !== NO_CLASS; },
    inClass() { return this.hasClass && !this.earlier; },
  },
  async created() {
    const former = read(FORMAT_1);
    const { lessons, identity, newSeed, formerKeys, formerClass } = await this.insist("contents", { former_student: former?.seed });
    if (former) {
      // It belongs to a class only if that class's board has answers of this student.
      const name = PREFIX + (formerClass || NO_CLASS);
      localStorage.setItem(read(name) ? PREFIX + former.seed : name, JSON.stringify(upgrade(former, formerKeys)));
      localStorage.removeItem(FORMAT_1);
    }
    Object.assign(this, { lessons, newSeed, current: identity || NO_CLASS });
    this.open(this.current);
    addEventListener("storage", this.refresh);
  },
  beforeDestroy() {
    this.gone = true;
    removeEventListener("storage", this.refresh);
  },
  methods: {
    // For commands that are safe to repeat, and without which the page cannot go on.
    async insist(name, args) {
      for (let tries = 0; ; tries++) {
        const answer = await this.lab.ask(name, args);
        if (answer.error || tries) this.error = answer.error ? `${answer.error} Trying again…` : "";
        if (!answer.error) return answer;
        await sleep(RETRY);
      }
    },
    open(identity) {
      this.identity = identity;
      this.work = { seed: this.newSeed, place: null, notes: {}, questions: [] };
      this.change(() => {});
    },
    // A student's tabs share the work, so every change starts from what is stored.
    refresh() { this.work = read(PREFIX + this.identity) || this.work; },
    change(edit) {
      this.refresh();
      const work = JSON.parse(JSON.stringify(this.work));
      edit(work);
      localStorage.setItem(PREFIX + this.identity, JSON.stringify(this.work = work));
      this.handIn();
    },
    notes(key) { return this.work.notes[key] || {}; },
    note(key, seed, news) {
      this.change(work => {
        if (work.seed !== seed) return; // another tab has started over
        const { choice, reason, dealt, handedIn } = work.notes[key] || {};
        const notes = work.notes[key] = { ...work.notes[key], ...news };
        if (choice !== undefined) Object.assign(notes, { choice, reason }); // a first prediction stands
        if (dealt !== undefined) notes.dealt = dealt;
        if (handedIn === RESULT) notes.handedIn = RESULT;
        if (notes.handedIn === RESULT) delete notes.result;
      });
    },
    owed() {
      const owes = ({ choice, result, handedIn = 0 }) => choice !== undefined && handedIn < (result ? RESULT : PREDICTION);
      return this.inClass ? this.lessons.flatMap(lesson => lesson.steps).filter(step => owes(this.notes(step.key))) : [];
    },
    async handIn() {
      if (this.handingIn) return;
      this.handingIn = true;
      while (!this.gone && this.owed().length) {
        let failure = "";
        for (const { key } of this.owed()) {
          const { identity, work: { seed } } = this, { choice, reason, result } = this.notes(key);
          if (!this.inClass || choice === undefined) break; // the student has opened other work
          const { saved, error } = await this.lab.ask("hand_in", { identity, student: seed, key, choice, reason, result });
          if (saved) this.note(key, seed, { handedIn: result ? RESULT : PREDICTION });
          else failure = `Your answer is kept here, but is not on the class board yet. ${error}`;
        }
        this.error = failure;
        if (failure) await sleep(RETRY);
      }
      this.handingIn = false;
    },
    // The work is put aside, as that of an earlier class is.
    async startOver() {
      const { newSeed } = await this.insist("contents");
      this.refresh();
      localStorage.setItem(PREFIX + this.work.seed, JSON.stringify(this.work));
      this.change(work => Object.assign(work, { seed: newSeed, place: null, notes: {}, questions: [], draft: null }));
    },
    others() {
      return Object.keys(localStorage).filter(name => name.startsWith(PREFIX)).sort().map(name => {
        const { notes, questions } = read(name);
        const answers = Object.values(notes).filter(each => each.choice !== undefined).length + questions.length;
        return { identity: name.slice(PREFIX.length), answers };
      }).filter(({ identity, answers }) => answers && identity !== this.current && identity !== this.identity);
    },
    forget(identity) {
      localStorage.removeItem(PREFIX + identity);
      this.work = { ...this.work }; // so that the list is drawn again
    },
  },
};
</script>

<style>
.saved-work { display: contents; }
.lab.lab .saved-work > p { position: sticky; top: 0; z-index: 3; flex: none; margin: 0; }
.saved-work .notice { padding: 8px 10px; background: var(--notice); }
</style>
