// Keeps the keyboard's place, and so a screen reader's, when the page changes under it.

// A component may know a better place, so it gets this long to move the focus itself. The second
// press of a double press is then over too.
const PATIENCE = 600; // ms

// A button that is gone, hidden or disabled does not.
function takesFocus(button) {
  button.focus({ preventScroll: true });
  return document.activeElement === button && !button.disabled;
}

// A page comes after the browser has finished loading, and a click may replace all of it. Unless
// the focus is in use, the new heading takes it, so that a screen reader reads it, and the Tab key
// goes on from there.
// Returns the observer, which the caller disconnects.
export function followHeading(page, onHeading) {
  let last = null;
  const observer = new MutationObserver(() => {
    const heading = page.querySelector("h1");
    if (!heading) return;
    onHeading(heading.textContent.trim());
    if (heading === last) return;
    if (document.hasFocus() && document.activeElement === document.body) {
      heading.tabIndex = -1;
      heading.focus({ preventScroll: true });
    }
    last = heading;
  });
  observer.observe(page, { childList: true, subtree: true });
  return observer;
}

// If the button that has the focus is removed or disabled, the next one takes it, or else the one
// before. Returns the observer, which the caller disconnects.
export function passFocusOn(page) {
  let focused = null;
  let neighbours = [];

  page.addEventListener("focusin", ({ target }) => {
    const buttons = [...page.querySelectorAll("button")];
    const place = buttons.indexOf(target);
    focused = place >= 0 ? target : null;
    neighbours = [...buttons.slice(place + 1), ...buttons.slice(0, place).reverse()];
  });

  function passOn(lost) {
    const isNowhere = [document.body, lost].includes(document.activeElement);
    if (isNowhere && document.hasFocus()) [lost, ...neighbours].some(takesFocus);
  }

  const observer = new MutationObserver(() => {
    if (!focused || (focused.isConnected && !focused.disabled)) return;
    setTimeout(passOn, PATIENCE, focused);
    focused = null;
  });
  observer.observe(page, { childList: true, subtree: true, attributeFilter: ["disabled"] });
  return observer;
}
