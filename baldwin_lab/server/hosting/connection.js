// The transport of the Starlette route: a websocket that carries one command at a time.
// Each new socket sends the command that is still waiting, which the server does only once.
import { mount } from "../shared/mount.js";
import { sleep } from "../shared/time.js";
import { removeNotice, showNotice, showRefusal } from "./notices.js";

const LEFT = 1000; // the codes with which a socket is closed, as in websocket.py
const STOPPED = 4000;
const TIMEOUT = 30000; // ms
const SIGN_OF_LIFE = 20000; // ms, well within IDLE_SECONDS of limits.py
const TOO_LONG = { error: "That is too long to send." };
const BLOCKED = `Something between this page and the server blocks websockets.
  If it is a proxy, it must pass on the Upgrade and Connection headers.`;

class Connection {
  constructor(path, mostBytes) {
    this.mostBytes = mostBytes; // of one message
    this.sent = 0;
    const tab = crypto.getRandomValues(new Uint32Array(4)).join("-");
    this.query = { path, tab, address: new URL(".", location).href };
    this.failures = 0;
    addEventListener("pagehide", () => {
      this.stopped = true;
      this.socket.close(LEFT);
    });
    addEventListener("offline", () => this.abandonSocket());
    setInterval(() => {
      if (this.isOpen && !document.hidden) this.socket.send(JSON.stringify("on screen"));
    }, SIGN_OF_LIFE);
    this.connect();
  }

  connect() {
    const address = new URL(`socket?${new URLSearchParams(this.query)}`, location);
    this.socket = new WebSocket(address.href.replace("http", "ws"));
    this.socket.onmessage = ({ data }) => this.settle(JSON.parse(data));
    this.socket.onclose = () => this.tryAgain();
    this.socket.onopen = () => {
      this.query.returning = true;
      this.socket.onclose = (event) => this.closed(event);
      removeNotice();
      document.getElementById("lab-offline").hidden = true;
      this.sendWaiting();
    };
  }

  // A socket never opened.
  async tryAgain() {
    this.failures += 1;
    const refusal = await showRefusal(this.query);
    if (refusal === "" && !this.query.returning && this.failures >= 3) showNotice(BLOCKED);
    await sleep(refusal ? 15000 : 1500);
    this.replaceSocket();
  }

  // An open socket has ended.
  async closed({ code, reason }) {
    if (code === STOPPED) {
      this.stopped = true;
      showNotice(reason);
    } else {
      await sleep(500); // Firefox closes the socket of a page that it is about to leave
      this.replaceSocket();
    }
  }

  replaceSocket() {
    if (this.stopped) return;
    document.getElementById("lab-offline").hidden = false;
    this.socket.onclose = null;
    this.socket.close(); // after this it delivers no message, so no late answer is misread
    this.connect();
  }

  async send(name, args) {
    this.sent += 1;
    const text = JSON.stringify({ id: String(this.sent), name, arguments: args });
    // The server would close the socket, each time that it was sent.
    if (new TextEncoder().encode(text).length > this.mostBytes) return TOO_LONG;
    return new Promise((resolve) => {
      this.waiting = { text, resolve };
      this.sendWaiting();
    });
  }

  sendWaiting() {
    if (!this.waiting || !this.isOpen) return;
    // A socket can die with no sign, as when a phone sleeps. Only a missing answer shows that.
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.abandonSocket(), TIMEOUT);
    this.socket.send(this.waiting.text);
  }

  abandonSocket() {
    if (this.socket.readyState !== WebSocket.CLOSED) this.replaceSocket(); // else one is coming
  }

  settle(answer) {
    clearTimeout(this.timer);
    this.waiting?.resolve(answer);
    this.waiting = null;
  }

  hurry() {
    if (this.isOpen) this.socket.send("hurry");
  }

  get isOpen() {
    return this.socket.readyState === WebSocket.OPEN;
  }

  async joinAsTeacher(token) {
    const headers = { "Teacher-Token": encodeURIComponent(token) };
    const answer = await fetch("join", { method: "POST", headers }).catch(() => null);
    return answer?.ok === true;
  }
}

export function showPage(path, mostBytes, frame) {
  mount({ ...frame, transport: new Connection(path, mostBytes) });
}
