// An id for an element that another one points to. A notebook may hold several copies of this
// script, so a counter would repeat itself.
export function newId() {
  return `lab-${Math.random().toString(36).slice(2)}`;
}
