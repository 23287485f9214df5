/**
 * A board in SVG. Lengths are in cells: cell [row, col] spans x from col to col + 1, and y from row to row + 1.
 * The functions make elements, which `Grid.draw` shows. Their classes are styled in theme.css.
 */

/** @typedef {[row: number, col: number]} Cell */
/** @typedef {[Cell, Cell]} Edge Two neighbours, of which the first is to the left of the second or above it. */

// Browsers round very small fonts, so text is set at this size and then scaled down.
const FONT_SIZE = 20;

export class Grid {
  rows = 0;
  cols = 0;
  /** The room that the board takes. It differs from the columns and rows if its cells are not squares. */
  width = 0;
  height = 0;
  /** Whether the board goes on across its rim, as a cylinder does. */
  wraps = false;
  /** @type {Cell[]} The cells of the board in reading order, without its holes. */
  cells = [];
  /** @type {Edge[]} The edges between those cells. */
  edges = [];
  /** @type {Edge[]} The edges between the board and a hole or the outside. */
  rim = [];
  /** @type {(cell: Cell) => boolean} */
  #isHole = () => false;

  /** @param {SVGSVGElement} svg */
  constructor(svg) {
    this.svg = svg;
    svg.classList.add("grid");
  }

  /**
   * @param {number} rows
   * @param {number} cols
   * @param {(cell: Cell) => boolean} [isHole]
   * @param {{x: number, y: number}} [extent]
   */
  reshape(rows, cols, isHole = () => false, extent = { x: cols, y: rows }) {
    [this.width, this.height] = [extent.x, extent.y];
    this.rows = rows;
    this.cols = cols;
    this.#isHole = isHole;
    this.cells = [];
    this.edges = [];
    this.rim = [];
    for (let row = -1; row < rows; row++) {
      for (let col = -1; col < cols; col++) {
        if (this.has([row, col])) this.cells.push([row, col]);
        for (const edge of [edgeRightOf([row, col]), edgeBelow([row, col])]) {
          const sides = edge.filter((cell) => this.has(cell)).length;
          if (sides) (sides === 2 ? this.edges : this.rim).push(edge);
        }
      }
    }
    this.svg.setAttribute("viewBox", `0 0 ${this.width} ${this.height}`);
  }

  /**
   * Whether the cell is in the rectangle, even if it is a hole.
   * @param {Cell} cell
   */
  spans([row, col]) {
    return row >= 0 && row < this.rows && col >= 0 && col < this.cols;
  }

  /**
   * Whether the cell is on the board.
   * @param {Cell} cell
   */
  has(cell) {
    return this.spans(cell) && !this.#isHole(cell);
  }

  /**
   * Shows these elements in place of the earlier ones, each over those before it.
   * @param {SVGElement[]} elements
   */
  draw(elements) {
    this.svg.replaceChildren(...elements);
  }
}

/** @type {(cell: Cell) => Edge} */
export const edgeRightOf = (cell) => [cell, [cell[0], cell[1] + 1]];

/** @type {(cell: Cell) => Edge} */
export const edgeBelow = (cell) => [cell, [cell[0] + 1, cell[1]]];

/**
 * The edge between two neighbours, in either order.
 * @type {(one: Cell, other: Cell) => Edge}
 */
export const edgeBetween = (one, other) =>
  (one[0] - other[0] || one[1] - other[1]) < 0 ? [one, other] : [other, one];

/** @type {Record<string, Cell>} The step that each arrow key makes. */
export const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * The four neighbours of a cell in reading order, whether or not they are on the board.
 * @type {(cell: Cell) => Cell[]}
 */
export const cellsBeside = ([row, col]) => [
  [row - 1, col],
  [row, col - 1],
  [row, col + 1],
  [row + 1, col],
];

/**
 * A name such as r2c3, counted from 1 as in Tilery's messages. It also serves as a key.
 * @param {Cell} cell
 */
export const cellName = ([row, col]) => `r${row + 1}c${col + 1}`;

/**
 * A name such as r2c3-r2c4.
 * @param {Edge} edge
 */
export const edgeName = (edge) => edge.map(cellName).join("-");

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 */
export function svgElement(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * The squares of these cells, as one shape.
 * @param {Cell[]} cells
 * @param {string} className
 * @param {string} [colour] Any CSS colour, such as `var(--fill-0)`, in place of the class's.
 */
export function drawCells(cells, className, colour = "") {
  const d = cells.map(([row, col]) => `M${col} ${row}h1v1h-1z`).join("");
  const path = svgElement("path", { class: className, d });
  path.style.fill = colour;
  return path;
}

/**
 * A line along each of these edges.
 * @param {Edge[]} edges
 * @param {string} className Such as `lines` or `walls`.
 * @param {string} [colour]
 */
export function drawEdges(edges, className, colour = "") {
  const d = edges.map(([[first], [row, col]]) => `M${col} ${row}${first === row ? "v" : "h"}1`).join("");
  const path = svgElement("path", { class: className, d });
  path.style.stroke = colour;
  return path;
}

/**
 * Text with its middle at a point. The middle of cell [row, col] is x = col + 0.5, y = row + 0.5.
 * @param {string | number} text
 * @param {number} x
 * @param {number} y
 * @param {number} size The height of the font, in cells.
 * @param {string} [className]
 */
export function drawText(text, x, y, size, className = "") {
  const transform = `translate(${x} ${y}) scale(${size / FONT_SIZE})`;
  const element = svgElement("text", { class: className, transform, "font-size": FONT_SIZE, dy: "0.36em" });
  element.textContent = String(text);
  return element;
}
