/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

const READABLE = 0.75;

/** Pan and zoom: a point of the diagram is on the screen at `point * scale + (x, y)`. */
export class Viewport {
  x = 0;
  y = 0;
  scale = 1;
  /** Whether the last press of the pointer was a drag, and so no click. */
  dragged = false;

  /**
   * @param {HTMLElement} frame
   * @param {() => void} moved
   */
  constructor(frame, moved) {
    this.frame = frame;
    this.moved = moved;
    frame.addEventListener("pointerdown", (event) => this.#drag(event));
    frame.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(moved).observe(frame);
  }

  /** @returns {Rectangle} the part of the diagram that is in sight */
  visible() {
    const { x, y, scale, frame } = this;
    return { x: -x / scale, y: -y / scale, width: frame.clientWidth / scale, height: frame.clientHeight / scale };
  }

  /** @param {MouseEvent} event */
  pointOf(event) {
    const { left, top } = this.frame.getBoundingClientRect();
    return { x: (event.clientX - left - this.x) / this.scale, y: (event.clientY - top - this.y) / this.scale };
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  pan(dx, dy) {
    this.x += dx;
    this.y += dy;
    this.moved();
  }

  /**
   * @param {number} factor
   * @param {{x: number, y: number}} [fixed] the point of the diagram that stays put
   */
  zoom(factor, fixed = centre(this.visible())) {
    const change = Math.min(3, Math.max(0.002, this.scale * factor)) - this.scale;
    this.scale += change;
    this.pan(-fixed.x * change, -fixed.y * change);
  }

  /** @param {{width: number, height: number}} size */
  scaleToFit({ width, height }) {
    return Math.min(1.4, this.frame.clientWidth / width, this.frame.clientHeight / height);
  }

  /**
   * @param {Rectangle} area
   * @param {number} scale
   */
  centreOn(area, scale) {
    this.scale = scale;
    this.x = Math.round(this.frame.clientWidth / 2 - centre(area).x * scale);
    this.y = Math.round(this.frame.clientHeight / 2 - centre(area).y * scale);
    this.moved();
  }

  /**
   * Moves only if the area is out of sight or too small to read.
   * @param {Rectangle} area
   */
  reveal(area) {
    const { x, y, width, height } = this.visible();
    const inside = area.x >= x && area.y >= y && area.x + area.width <= x + width && area.y + area.height <= y + height;
    if (!inside || this.scale < READABLE) this.centreOn(area, Math.max(this.scale, READABLE));
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 30;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) return this.pan(-event.deltaX * pixels, 0);
    this.zoom(Math.exp(-event.deltaY * pixels * (event.ctrlKey ? 0.006 : 0.002)), this.pointOf(event));
  }

  /** @param {PointerEvent} press */
  #drag(press) {
    if (press.button !== 0 || !press.isPrimary) return;
    this.dragged = false;
    let last = press;
    const release = new AbortController();
    const { signal } = release;
    /** @param {PointerEvent} move */
    const follow = (move) => {
      const [dx, dy] = [move.clientX - last.clientX, move.clientY - last.clientY];
      if (!move.isPrimary || (!this.dragged && Math.hypot(dx, dy) < 5)) return;
      this.dragged = true;
      last = move;
      this.pan(dx, dy);
    };
    addEventListener("pointermove", follow, { signal });
    for (const end of ["pointerup", "pointercancel"]) addEventListener(end, () => release.abort(), { signal });
  }
}

/** @param {Rectangle} area */
export function centre({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}

/**
 * @param {Rectangle} a
 * @param {Rectangle} b
 */
export function overlap(a, b) {
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}
