import { drawBackdrop } from "./backdrop.js";
import { BoxView } from "./box.js";
import { centre, overlap, Viewport } from "./viewport.js";

/**
 * @typedef {import("./api.js").Box} Box
 * @typedef {{toggle: (box: Box, state: string) => void, select: (name: string) => void}} GraphActions
 */

/** With more in sight, boxes are only sketched. So a redraw costs the same however large the network is. */
const MOST_BOXES = 160;

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The picture. It is one stop for the Tab key; the arrow keys move a cursor within it. */
export class Graph {
  /** @type {import("./api.js").Diagram} */
  diagram = { width: 1, height: 1, boxes: [], arcs: [] };
  /** @type {import("./box.js").Beliefs} */
  #beliefs = { given: new Map(), selected: "", contradiction: [] };
  /** @type {Map<Box, BoxView>} */
  #views = new Map();
  /** @type {Box[]} */
  #readingOrder = [];
  #cursor = { box: 0, row: 0 };
  #frame = 0;
  #far = false;

  /**
   * @param {HTMLElement} root
   * @param {GraphActions} actions
   */
  constructor(root, actions) {
    this.root = root;
    this.actions = actions;
    this.canvas = /** @type {HTMLCanvasElement} */ (root.querySelector("canvas"));
    this.world = /** @type {HTMLElement} */ (root.querySelector(".world"));
    this.viewport = new Viewport(root, () => (this.#frame ||= requestAnimationFrame(() => this.#draw())));
    root.addEventListener("click", (event) => this.#click(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("focusin", (event) => {
      const byKeyboard = event.target instanceof Element && event.target.matches(":focus-visible");
      if (byKeyboard && event.relatedTarget) this.viewport.reveal(this.#readingOrder[this.#cursor.box]);
    });
  }

  /**
   * @param {import("./api.js").Diagram} diagram
   * @param {boolean} keepPlace
   */
  setDiagram(diagram, keepPlace) {
    const name = this.#readingOrder[this.#cursor.box]?.name;
    const focused = this.root.contains(document.activeElement);
    const sameSize = diagram.width === this.diagram.width && diagram.height === this.diagram.height;
    const fitted = this.viewport.scale === this.viewport.scaleToFit(this.diagram);
    this.diagram = diagram;
    this.#views.clear();
    this.world.replaceChildren();
    /** @param {Box} box */
    const band = (box) => Math.round(centre(box).y / 20);
    this.#readingOrder = [...diagram.boxes].sort((a, b) => band(a) - band(b) || a.x - b.x);
    this.#cursor = { box: Math.max(0, this.#readingOrder.findIndex((box) => box.name === name)), row: 0 };
    if (!keepPlace || (fitted && !sameSize)) this.#openingView();
    this.#draw();
    if (focused) this.#cursorButton()?.focus({ preventScroll: true });
  }

  /** @param {import("./box.js").Beliefs} beliefs */
  show(beliefs) {
    const sameBackdrop = !this.#far && beliefs.selected === this.#beliefs.selected;
    this.#beliefs = beliefs;
    for (const view of this.#views.values()) view.update(beliefs);
    if (!sameBackdrop) this.#draw();
  }

  fit() {
    this.viewport.centreOn({ x: 0, y: 0, ...this.diagram }, this.viewport.scaleToFit(this.diagram));
  }

  /** @param {string} name */
  goTo(name, focus = true) {
    const index = this.#readingOrder.findIndex((box) => box.name === name);
    if (index >= 0) this.#moveCursor(index, 0, focus);
  }

  /** The whole network or, if that would be a blur, the surroundings of its best connected variable. */
  #openingView() {
    const { boxes, arcs } = this.diagram;
    if (this.viewport.scaleToFit(this.diagram) > 0.15) return this.fit();
    const degrees = boxes.map(() => 0);
    for (const end of arcs.flatMap((arc) => [arc.from, arc.to])) ++degrees[end];
    const hub = boxes[degrees.indexOf(Math.max(...degrees))];
    this.#cursor.box = this.#readingOrder.indexOf(hub);
    this.viewport.centreOn(hub, 0.75);
  }

  #draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = 0;
    const { x, y, scale } = this.viewport;
    const sight = this.viewport.visible();
    const visible = this.diagram.boxes.filter((box) => overlap(box, sight));
    const far = (this.#far = visible.length > MOST_BOXES);
    this.#keepViews(new Set([...(far ? [] : visible), ...this.#readingOrder.slice(this.#cursor.box, this.#cursor.box + 1)]));
    this.world.style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
    drawBackdrop(this.canvas, this.viewport, this.diagram, far ? visible : [], this.#beliefs);
    this.#markCursor();
  }

  #markCursor() {
    this.world.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
    this.#cursorButton()?.setAttribute("tabindex", "0");
  }

  /** @param {Set<Box>} wanted */
  #keepViews(wanted) {
    for (const [box, view] of this.#views) {
      if (wanted.delete(box)) continue;
      view.element.remove();
      this.#views.delete(box);
    }
    for (const box of wanted) {
      const view = new BoxView(box);
      view.update(this.#beliefs);
      this.#views.set(box, view);
      this.world.append(view.element);
    }
  }

  #cursorButton() {
    return this.#views.get(this.#readingOrder[this.#cursor.box])?.buttons[this.#cursor.row];
  }

  /**
   * @param {number} box
   * @param {number} row
   */
  #moveCursor(box, row, focus = true) {
    this.#cursor = { box, row };
    this.viewport.reveal(this.#readingOrder[box]);
    this.#draw();
    if (focus) this.#cursorButton()?.focus({ preventScroll: true });
  }

  /** @param {MouseEvent} event */
  #click(event) {
    if (this.viewport.dragged && event.detail > 0) return;
    const target = /** @type {Node} */ (event.target);
    for (const [box, view] of this.#views) {
      const row = view.buttons.findIndex((control) => control.contains(target));
      if (row < 0) continue;
      this.#cursor = { box: this.#readingOrder.indexOf(box), row };
      this.#markCursor();
      return row === 0 || box.histogram ? this.actions.select(box.name) : this.actions.toggle(box, box.states[row - 1]);
    }
    const point = { ...this.viewport.pointOf(event), width: 0, height: 0 };
    const sketch = this.diagram.boxes.find((box) => overlap(box, point));
    if (sketch && !this.#views.has(sketch)) this.goTo(sketch.name);
    this.actions.select(sketch?.name ?? "");
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [dx, dy] = ARROWS[event.key] ?? [0, 0];
    const { box, row } = this.#cursor;
    const boxes = this.#readingOrder.length;
    const rows = this.#views.get(this.#readingOrder[box])?.buttons.length ?? 1;
    if ((dx || dy) && event.shiftKey) this.viewport.pan(-120 * dx, -120 * dy);
    else if (dx) this.#moveCursor((box + dx + boxes) % boxes, 0);
    else if (dy) this.#moveCursor(box, (row + dy + rows) % rows);
    else if (event.key === "+" || event.key === "=") this.viewport.zoom(1.25);
    else if (event.key === "-") this.viewport.zoom(0.8);
    else if (event.key === "0") this.fit();
    else return;
    event.preventDefault();
  }
}
