// What a page says when it cannot go on. Both routes use this.

const STYLE = `position: fixed; inset: 0; z-index: 200000; padding: 4rem max(1rem, 50% - 16rem);
  font: 1.2rem/1.4 system-ui, sans-serif; background: white; color: black; overflow-wrap: anywhere;
  overflow-y: auto`;

// Covers the page with this text, and a button that reloads it.
export function showNotice(text) {
  if (document.querySelector("#lab-notice p")?.textContent === text) return;
  removeNotice();
  const notice = document.createElement("div");
  notice.id = "lab-notice";
  notice.setAttribute("role", "alert");
  notice.style = STYLE;
  notice.innerHTML = `<p></p><button style="all: revert; font: inherit; padding: 0.5em 1em">Reload</button>`;
  notice.firstChild.textContent = text;
  notice.lastChild.onclick = () => location.reload();
  document.documentElement.append(notice);
  document.body.style.visibility = "hidden"; // or Tab and a screen reader would go on behind it
}

export function removeNotice() {
  document.getElementById("lab-notice")?.remove();
  document.body.style.visibility = "";
}

// A browser does not say why a websocket was refused, so ask the server. Returns the reason that
// it shows, "" if the server has none, and null if the server is out of reach.
export async function showRefusal(query = {}) {
  const address = new URL(".", location).href;
  const answer = await fetch(`refusal?${new URLSearchParams({ address, ...query })}`).catch(
    () => null,
  );
  const reason = answer?.ok ? await answer.text() : null;
  if (reason) showNotice(reason);
  return reason;
}

// Back can restore a page from memory, but its tab on the server was closed when it was left.
addEventListener("pageshow", (event) => event.persisted && location.reload());
