<!-- A question in the page itself, since a sandboxed frame may not open the browser's dialogs. -->
<template>
  <div
    class="confirm-box"
    role="alertdialog"
    :aria-label="yes"
    :aria-describedby="questionId"
    @keydown.esc="cancel"
  >
    <p :id="questionId"><slot></slot></p>
    <div class="inline">
      <button class="lead" @click="confirm">{{ yes }}</button>
      <button ref="cancel" @click="cancel">Cancel</button>
    </div>
  </div>
</template>

<script>
import { newId } from "../../shared/ids.js";

export default {
  props: { yes: { type: String, required: true } },
  data: () => ({ questionId: newId() }),
  mounted() {
    this.opener = document.activeElement;
    (this.$el.querySelector("input") ?? this.$refs.cancel).focus();
    this.$el.scrollIntoView({ block: "nearest" });
  },
  methods: {
    cancel() {
      this.opener.focus();
      this.$emit("no");
    },
    confirm(click) {
      const isSecondClick = click.detail > 1; // of a double click on what opened this box
      if (!isSecondClick) this.$emit("yes");
    },
  },
};
</script>

<style>
.confirm-box {
  max-width: 40rem;
  margin-bottom: 10px;
  padding: 10px;
  background: var(--notice);
  border-left: 4px solid var(--orange);
}
.confirm-box input {
  margin: 0 6px;
}
</style>
