/** A board in its frame. One with small cells can be zoomed and moved, while the controls stay where they are. */

import { Grid } from "./grid.js";
import { clamp, distance } from "./strokes.js";

/** @import { Cell } from "./grid.js" */
/** @import { Point } from "./strokes.js" */

// These are sides of a cell in pixels: a board with smaller cells offers to zoom, up to the larger size.
const SMALL_CELL = 28;
const LARGEST_CELL = 72;
const ZOOM_STEP = 1.6;
/** @type {Record<string, number>} */
const ZOOM_KEYS = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP };

/** @type {(tag: string, className: string, text?: string) => HTMLElement} */
const newElement = (tag, className, text = "") =>
  Object.assign(document.createElement(tag), { className, textContent: text });

export class Viewport {
  /** The board with a margin around it. It takes the presses. */
  surface = newElement("div", "surface");
  #scroller = newElement("div", "scroller");
  #bar = newElement("div", "zoom-bar");
  #out = this.#button("−", "Zoom out", 1 / ZOOM_STEP);
  #in = this.#button("+", "Zoom in", ZOOM_STEP);
  #zoom = 1;
  #mostZoom = 1;
  #shape = "";

  /** @param {SVGSVGElement} svg Its parent is the frame, for which a page sets `--board` and `--height`. */
  constructor(svg) {
    this.grid = new Grid(svg);
    this.#bar.append(newElement("p", "muted", "Two fingers zoom and move the board."), this.#out, this.#in);
    this.#bar.hidden = true;
    svg.before(this.#bar, this.#scroller);
    this.#scroller.append(this.surface);
    this.#scroller.tabIndex = -1; // The arrow keys scroll it, by moving the cursor.
    this.surface.append(svg);
    new ResizeObserver(() => requestAnimationFrame(() => this.#measure())).observe(this.surface);
    this.#listenForPinches();
  }

  /** Shows the whole board, if its rows or columns have changed. */
  fitNewShape() {
    const shape = `${this.grid.height}x${this.grid.width}`;
    if (shape !== this.#shape) this.#setZoom(1);
    this.#shape = shape;
  }

  /**
   * @param {KeyboardEvent} event
   * @returns {boolean} Whether it was a key that zooms.
   */
  typed({ key, ctrlKey, metaKey }) {
    if (ctrlKey || metaKey || !(key in ZOOM_KEYS)) return false;
    this.#zoomBy(ZOOM_KEYS[key]);
    return true;
  }

  /**
   * Scrolls the board so that this cell and its neighbours can be seen.
   * @param {Cell} cell It may also be the top and the left of a cell that is no square.
   */
  reveal([row, col]) {
    const [board, view] = [this.grid.svg.getBoundingClientRect(), this.#scroller.getBoundingClientRect()];
    const side = board.width / this.grid.width;
    const [left, top] = [board.x - view.x + (col - 1) * side, board.y - view.y + (row - 1) * side];
    const { clientWidth, clientHeight } = this.#scroller;
    this.#scroller.scrollBy(
      clamp(0, left + 3 * side - clientWidth, left),
      clamp(0, top + 3 * side - clientHeight, top),
    );
  }

  /** @type {(text: string, label: string, factor: number) => HTMLElement} */
  #button(text, label, factor) {
    const button = newElement("button", "icon", text);
    button.setAttribute("aria-label", (button.title = label));
    button.addEventListener("click", () => this.#zoomBy(factor));
    return button;
  }

  #measure() {
    const side = this.grid.svg.getBoundingClientRect().width / this.grid.width;
    if (!side) return; // The board is hidden.
    const unzoomed = side / this.#zoom;
    this.grid.svg.style.setProperty("--cell", `${side}px`);
    this.#bar.hidden = unzoomed >= SMALL_CELL && this.#zoom === 1;
    this.#mostZoom = this.#bar.hidden ? 1 : LARGEST_CELL / unzoomed;
    this.#out.setAttribute("aria-disabled", String(this.#zoom === 1));
    this.#in.setAttribute("aria-disabled", String(this.#zoom > 0.99 * this.#mostZoom));
  }

  /** @param {number} zoom */
  #setZoom(zoom) {
    this.#zoom = zoom < 1.01 ? 1 : clamp(zoom, 1, this.#mostZoom);
    this.#scroller.classList.toggle("zoomed", this.#zoom > 1);
    this.surface.style.setProperty("--zoom", String(this.#zoom));
    this.#measure();
  }

  /** @param {number} factor */
  #zoomBy(factor) {
    const middle = () => {
      const { x, y, width, height } = this.#scroller.getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    };
    const held = this.#shareAt(middle());
    this.#setZoom(this.#zoom * factor);
    this.#bring(held, middle());
  }

  /**
   * Where a point of the window is on the board, as shares of the board's width and height.
   * @param {Point} point
   */
  #shareAt({ x, y }) {
    const box = this.grid.svg.getBoundingClientRect();
    return { x: (x - box.x) / box.width, y: (y - box.y) / box.height };
  }

  /**
   * Scrolls a result of `#shareAt` to a point of the window.
   * @param {Point} share
   * @param {Point} point
   */
  #bring(share, point) {
    const { x, y, width, height } = this.grid.svg.getBoundingClientRect();
    this.#scroller.scrollBy(x + share.x * width - point.x, y + share.y * height - point.y);
  }

  #listenForPinches() {
    /** @param {TouchEvent} event */
    const pinchOf = ({ touches }) => {
      if (touches.length !== 2) return null;
      const [one, other] = Array.from(touches, ({ clientX, clientY }) => ({ x: clientX, y: clientY }));
      return { span: distance(one, other), middle: { x: (one.x + other.x) / 2, y: (one.y + other.y) / 2 } };
    };
    /** @type {{spanPerZoom: number, held: Point} | null} */
    let start = null;
    document.addEventListener("touchstart", (event) => {
      const pinch = pinchOf(event);
      start = pinch && { spanPerZoom: pinch.span / this.#zoom, held: this.#shareAt(pinch.middle) };
    });
    /** @param {TouchEvent} event */
    const follow = (event) => {
      const pinch = pinchOf(event);
      if (!start || !pinch || this.#bar.hidden || !event.cancelable) return;
      const zoom = pinch.span / start.spanPerZoom;
      // Fingers that close on the whole board are left to the browser, which may have zoomed the page.
      if (this.#zoom === 1 && zoom < 1) return;
      event.preventDefault();
      this.#setZoom(zoom);
      this.#bring(start.held, pinch.middle);
    };
    this.surface.addEventListener("touchmove", follow, { passive: false });
  }
}
