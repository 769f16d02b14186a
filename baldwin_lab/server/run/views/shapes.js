// Small things that the Hill and the Map draw. A point is [x, y].

export const mix = (from, to, share) => from + (to - from) * share;

export const allRows = (size) => Array.from({ length: size }, (_, row) => row);

export function circle(context, [x, y], radius) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
}

export function path(context, points) {
  context.beginPath();
  for (const [x, y] of points) context.lineTo(x, y);
}

export function clipTo(context, x, y, width, height) {
  context.beginPath();
  context.rect(x, y, width, height);
  context.clip();
}

// An arrow in the present pen, whose head is `head` long. One too short for its head is left out.
export function drawArrow(context, from, to, head) {
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  if (length < head) return;
  const [x, y] = [0, 1].map((axis) => ((to[axis] - from[axis]) / length) * head);
  const neck = [to[0] - x, to[1] - y];
  path(context, [from, neck]);
  context.stroke();
  const barb = (side) => [neck[0] - side * y, neck[1] + side * x];
  path(context, [to, barb(0.55), barb(-0.55)]);
  context.fill();
}
