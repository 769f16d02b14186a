<!-- How students join the current class: a QR code, an address and the class code. -->
<template>
  <div class="join-panel">
    <h2>Join the class</h2>
    <template v-if="join">
      <img :src="join.qr" alt="QR code of the join address" />
      <p class="address">{{ host }}<wbr />{{ address.pathname }}</p>
    </template>
    <p v-else-if="joins">This computer is on no network.</p>
    <p class="address">
      Class code: <span class="code">{{ code }}</span>
    </p>
    <p v-if="teacher && joins && joins.length > 1">
      <button class="quiet" @click="network += 1">Show the address on another network</button>
    </p>
  </div>
</template>

<script>
import { retry } from "../shared/time.js";

export default {
  inject: ["lab"],
  props: { code: { type: String, required: true }, teacher: Boolean },
  data: () => ({ joins: null, network: 0 }),
  computed: {
    join() {
      return this.joins?.[this.network % this.joins.length];
    },
    address() {
      return new URL(this.join.address);
    },
    // As it must be typed.
    host() {
      return this.address.protocol === "https:" ? this.address.origin : this.address.host;
    },
  },
  watch: {
    code: {
      immediate: true,
      async handler() {
        const answer = await retry(() => this.lab.ask("joins"), { again: ({ error }) => error });
        this.joins = answer.joins;
      },
    },
  },
};
</script>

<style>
.join-panel img {
  display: block;
  width: 100%;
  max-width: 286px;
  image-rendering: pixelated;
}
.join-panel .address {
  font-size: 1.3125rem;
  font-weight: 650;
  overflow-wrap: anywhere;
}
.join-panel .code {
  display: block;
  font:
    700 2.75rem/1.1 ui-monospace,
    monospace;
  letter-spacing: 0.1em;
}
</style>
