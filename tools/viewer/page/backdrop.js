// The canvas behind the boxes: all arcs, and a sketch of each box when too many are in sight to be read.

import { entry } from "./api.js";

/**
 * @typedef {import("./api.js").Arc} Arc
 * @typedef {import("./api.js").Box} Box
 * @typedef {import("./box.js").Beliefs} Beliefs
 */

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Arc[]} arcs
 * @param {string} colour
 * @param {number} width
 */
function drawArcs(pen, arcs, colour, width) {
  pen.strokeStyle = pen.fillStyle = colour;
  pen.lineWidth = width;
  for (const { curve: c, tip } of arcs) {
    pen.beginPath();
    pen.moveTo(c[0], c[1]);
    for (let i = 2; i < c.length; i += 6) pen.bezierCurveTo(c[i], c[i + 1], c[i + 2], c[i + 3], c[i + 4], c[i + 5]);
    pen.stroke();
    const [x, y] = c.slice(-2);
    const [dx, dy] = [0.42 * (tip[1] - y), 0.42 * (x - tip[0])];
    pen.beginPath();
    pen.moveTo(tip[0], tip[1]);
    pen.lineTo(x + dx, y + dy);
    pen.lineTo(x - dx, y - dy);
    pen.fill();
  }
}

/**
 * @param {CanvasRenderingContext2D} pen
 * @param {Box} box
 * @param {Beliefs} beliefs
 */
function sketchBox(pen, box, beliefs) {
  const observed = beliefs.given.has(box.name);
  pen.fillStyle = observed ? "#27374a" : "#fff";
  pen.fillRect(box.x, box.y, box.width, box.height);
  pen.strokeRect(box.x, box.y, box.width, box.height);
  const marginal = entry(beliefs.posterior?.marginals, box.name);
  if (!marginal || observed) return;
  pen.fillStyle = "#2b86c5";
  box.labels.forEach((_, i) => pen.fillRect(box.x + 8, box.y + 32 + 18 * i, (box.width - 16) * marginal[box.states[i]], 14));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {import("./viewport.js").Viewport} viewport
 * @param {import("./api.js").Diagram} diagram
 * @param {Box[]} sketched
 * @param {Beliefs} beliefs
 */
export function drawBackdrop(canvas, viewport, diagram, sketched, beliefs) {
  const { x, y, scale, frame } = viewport;
  const density = devicePixelRatio;
  canvas.width = frame.clientWidth * density;
  canvas.height = frame.clientHeight * density;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(scale * density, 0, 0, scale * density, x * density, y * density);
  const hairline = Math.max(1.3, 0.4 / scale);
  const selected = diagram.boxes.findIndex((box) => box.name === beliefs.selected);
  drawArcs(pen, diagram.arcs, "#7b8a9a", hairline);
  drawArcs(pen, diagram.arcs.filter((arc) => arc.from === selected || arc.to === selected), "#0b62a4", 2 * hairline);
  pen.strokeStyle = "#8a99a8";
  pen.lineWidth = hairline;
  for (const box of sketched) sketchBox(pen, box, beliefs);
}
