// Runs before Solara's scripts. It says why a page cannot connect, where Solara would only wait.
(() => {
  const STOPPED = 4000; // as in websocket.py
  const TIMEOUT = 30000; // ms, as in lab-frame.vue

  function explain(text) {
    const notice = document.getElementById("lab-notice") || document.createElement("div");
    notice.id = "lab-notice";
    notice.setAttribute("role", "alert");
    notice.style = `position: fixed; inset: 0; z-index: 200000; padding: 4rem max(1rem, 50% - 16rem);
      font: 1.2rem/1.4 system-ui, sans-serif; background: white; color: black; overflow-wrap: anywhere`;
    notice.innerHTML = `<p></p><button style="all: revert; font: inherit; margin-top: 1em; padding: 0.5em 1em">Reload</button>`;
    notice.firstChild.textContent = text;
    notice.lastChild.onclick = () => location.reload();
    document.documentElement.append(notice);
  }

  // A browser does not say why a websocket was refused, so ask the server.
  async function askWhy(tab, otherwise) {
    const address = new URL(".", location).href;
    const answer = await fetch(`refusal?${new URLSearchParams({ address, tab })}`).catch(() => null);
    const text = answer && answer.ok && (await answer.text() || otherwise);
    if (text) explain(text);
  }

  let failures = 0, everOpened = false;
  window.WebSocket = class extends WebSocket {
    constructor(url, ...rest) {
      super(url, ...rest);
      let opened = false, closed = false;
      this.addEventListener("message", () => this.stopWaiting());
      this.addEventListener("open", () => {
        opened = everOpened = true;
        document.getElementById("lab-notice")?.remove();
      });
      // After a failed try, Solara would wait up to 30 s, and after seven it would give up.
      const retrying = everOpened;
      if (retrying) this.addEventListener("error", event => opened || event.stopImmediatePropagation());
      this.addEventListener("close", event => {
        if (closed) return; // `send` gave up on this socket before the browser did
        closed = true;
        this.stopWaiting();
        if (event.code === STOPPED) {
          event.stopImmediatePropagation(); // or Solara would reconnect
          explain(event.reason);
        } else if (opened) {
          dispatchEvent(new Event("lab-disconnected"));
        } else {
          if (retrying) {
            event.stopImmediatePropagation();
            const refused = document.getElementById("lab-notice");
            setTimeout(() => dispatchEvent(new Event("lab-retry")), refused ? 15000 : 1500);
          }
          const blocked = !everOpened && ++failures >= 3;
          askWhy(url.match(/kernels\/([^/]*)/)[1], blocked && "Something between this page and the server "
            + "blocks websockets. If it is a proxy, it must pass on the Upgrade and Connection headers.");
        }
      });
    }

    // A socket can die with no sign, as when a phone sleeps. Only an unanswered command shows that.
    send(message) {
      super.send(message);
      if (!String(message).includes('"event":"request"')) return;
      this.waiting ??= setTimeout(() => this.dispatchEvent(new CloseEvent("close", { code: 1006 })), TIMEOUT);
    }

    stopWaiting() {
      clearTimeout(this.waiting);
      this.waiting = null;
    }
  };

  addEventListener("lab-forgotten", () => explain("This page was away for a while, or the server was restarted. "
    + "Reload it to go on. Your answers in the lessons are kept."));

  // Under a path that the server does not know of, no script loads and no socket is tried.
  addEventListener("DOMContentLoaded", () => {
    if (`${new URL(".", location).pathname}jupyter/` !== document.body.dataset.baseUrl) askWhy("");
  });
  // Back can restore a page from memory, but its tab on the server was closed when it was left.
  addEventListener("pageshow", event => event.persisted && location.reload());
})();
