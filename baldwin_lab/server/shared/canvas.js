// Small steps of drawing on a canvas.

// Adds a rectangle with round corners to the path. iOS 15 lacks the context's own `roundRect`.
export function roundedRectangle(context, x, y, width, height, radius) {
  const corner = Math.min(radius, width / 2, height / 2);
  context.moveTo(x + corner, y);
  context.arcTo(x + width, y, x + width, y + height, corner);
  context.arcTo(x + width, y + height, x, y + height, corner);
  context.arcTo(x, y + height, x, y, corner);
  context.arcTo(x, y, x + width, y, corner);
  context.closePath();
}

// Breaks a text at spaces, into rows that fit the width in the context's font.
export function wrapText(context, text, width) {
  const rows = [];
  for (const word of text.split(" ")) {
    const longer = `${rows[rows.length - 1]} ${word}`;
    if (rows.length && context.measureText(longer).width <= width) rows[rows.length - 1] = longer;
    else rows.push(word);
  }
  return rows;
}

// Sets the colour, width, alpha and dash of what is drawn next.
export function setPen(context, { colour, width = 2, alpha = 1, dash }) {
  context.strokeStyle = colour;
  context.fillStyle = colour;
  context.lineWidth = width;
  context.globalAlpha = alpha;
  context.setLineDash(dash || []);
}

export function strokeBetween(context, [fromX, fromY], [toX, toY]) {
  context.beginPath();
  context.moveTo(fromX, fromY);
  context.lineTo(toX, toY);
  context.stroke();
}

export function write(context, text, [x, y], align, colour) {
  Object.assign(context, { textAlign: align, fillStyle: colour, globalAlpha: 1 });
  context.fillText(text, x, y);
}
