<!-- The frame, with a transport through Solara's events and state. -->
<template>
  <div>
    <lab-frame v-bind="frame" :transport="transport"></lab-frame>
    <p
      v-if="isLate"
      class="python-is-late"
      role="alert"
      :style="{ background: frame.colours.error }"
    >
      Python has not answered yet. Still trying…
    </p>
  </div>
</template>

<script>
const REPEAT = 1000; // ms. Solara reconnects by itself, but a request that was under way is lost.
const LATE = 30000; // ms

export default {
  props: {
    frame: { type: Object, required: true }, // the props of lab-frame, but for its transport
    reply: { type: Object, required: true }, // the id of a request, and the text of its answer
  },
  data: () => ({ isLate: false }),
  computed: {
    transport() {
      return { send: this.send };
    },
  },
  watch: {
    reply({ id, text }) {
      if (this.waiting?.id === id) this.waiting.resolve(JSON.parse(text));
    },
  },
  methods: {
    async send(name, args) {
      const request = { id: String(Math.random()), name, arguments: args };
      const emit = () => this.$emit("request", request);
      const repeating = setInterval(emit, REPEAT);
      const late = setTimeout(() => {
        this.isLate = true;
      }, LATE);
      const answer = await new Promise((resolve) => {
        this.waiting = { id: request.id, resolve };
        emit();
      });
      clearInterval(repeating);
      clearTimeout(late);
      this.isLate = false;
      return answer;
    },
  },
};
</script>

<style>
.python-is-late {
  position: fixed;
  inset: 0 0 auto;
  z-index: 100000;
  padding: 0.6em;
  color: white;
  text-align: center;
}
</style>
