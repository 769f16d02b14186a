// Runs in a page, for test_accessibility.py.
/* global document, getComputedStyle, NodeFilter */

const SLACK = 2; // px

const ancestors = (element) => (element ? [element, ...ancestors(element.parentElement)] : []);
const width = (box) => box.right - box.left;
const height = (box) => box.bottom - box.top;
const overlap = (a, b) => ({
  left: Math.max(a.left, b.left),
  right: Math.min(a.right, b.right),
  top: Math.max(a.top, b.top),
  bottom: Math.min(a.bottom, b.bottom),
});

// A dialog, say, is meant to hide what is under it.
function isCover(element) {
  const { position, backgroundColor } = getComputedStyle(element);
  return !["static", "relative"].includes(position) && backgroundColor !== "rgba(0, 0, 0, 0)";
}

// One line of a text: the part that is in sight, and whether any is out of reach.
function lineOf(node, box) {
  const around = ancestors(node.parentElement);
  const line = { node, box, text: node.data.trim().slice(0, 40), layer: around.find(isCover) };
  for (const element of around) {
    const { overflow, display, position } = getComputedStyle(element);
    const inside = overlap(box, element.getBoundingClientRect());
    if (/auto|scroll/.test(overflow)) return { ...line, box: inside };
    const holds = element.matches("button") || (overflow !== "visible" && display !== "inline");
    const isCut = width(inside) < width(box) - SLACK || height(inside) < 0.8 * height(box);
    if (holds && isCut) return { ...line, isCut };
    if (position === "fixed") break;
  }
  return line;
}

function* shownLines() {
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const isShown = node.parentElement.checkVisibility({ visibilityProperty: true });
    if (!node.data.trim() || !isShown || node.parentElement.closest(".unseen, [role=img]"))
      continue;
    const range = document.createRange();
    range.selectNode(node);
    for (const box of range.getClientRects()) yield lineOf(node, box);
  }
}

function collide(one, other) {
  if (one.layer !== other.layer || one.node === other.node) return false;
  const shared = overlap(one.box, other.box);
  return width(shared) > SLACK && height(shared) > Math.max(SLACK, height(one.box) / 3);
}

// The text that is cut off, spills out of its button, or lies on other text.
export function spoiltText() {
  const lines = [...shownLines()];
  return lines.flatMap((line, place) => {
    if (line.isCut) return [`cut off: ${line.text}`];
    const others = lines.slice(0, place).filter((other) => collide(line, other));
    return others.map((other) => `overlapping: ${line.text} / ${other.text}`);
  });
}
