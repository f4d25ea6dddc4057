// The triangular grid, as in geometry/grid.py. Lengths are in cell edges.

/** @import { Cell, Pair } from "./types.js" */

export const UNIT = 20;
export const ROW_HEIGHT = Math.sqrt(3) / 2;

/** @param {Cell} cell */
export function pairOf(cell) {
  return /** @type {Pair} */ (cell.split(",").map(Number));
}

/** @param {Cell} cell */
export function isUp(cell) {
  const [row, col] = pairOf(cell);
  return (row + col) % 2 === 0;
}

/**
 * @param {Cell} cell
 * @param {Pair[]} steps
 */
function stepsFrom(cell, ...steps) {
  const [row, col] = pairOf(cell);
  return steps.map(([down, right]) => `${row + down},${col + right}`);
}

/** @param {Cell} cell */
export function neighbours(cell) {
  return stepsFrom(cell, [0, -1], [0, 1], [isUp(cell) ? 1 : -1, 0]);
}

/**
 * Clockwise.
 * @param {Cell} cell
 */
export function corners(cell) {
  return isUp(cell) ? stepsFrom(cell, [0, 0], [1, 1], [1, -1]) : stepsFrom(cell, [0, -1], [0, 1], [1, 0]);
}

/** @param {Cell} point */
export function around(point) {
  return stepsFrom(point, [-1, -1], [-1, 0], [-1, 1], [0, 1], [0, 0], [0, -1]);
}

/**
 * The two ends of the edge between two cells.
 * @param {Cell[]} cells
 */
export function endsOf([one, other]) {
  return corners(one).filter((point) => corners(other).includes(point));
}

/**
 * @param {Cell} point
 * @returns {Pair}
 */
export function positionOf(point) {
  const [row, col] = pairOf(point);
  return [col / 2, row * ROW_HEIGHT];
}

/**
 * @param {Cell} cell
 * @returns {Pair}
 */
export function centre(cell) {
  const [row, col] = pairOf(cell);
  return [col / 2, (row + (isUp(cell) ? 2 : 1) / 3) * ROW_HEIGHT];
}

/**
 * @param {Cell[]} cells
 * @returns {Pair}
 */
export function middleOf(cells) {
  const centres = cells.map(centre);
  return [sum(centres.map(([x]) => x)) / cells.length, sum(centres.map(([, y]) => y)) / cells.length];
}

/** @param {Pair} xy */
export function cellAt(xy) {
  const [row, col] = [Math.floor(xy[1] / ROW_HEIGHT), Math.floor(2 * xy[0])];
  return least([`${row},${col}`, `${row},${col + 1}`], (cell) => distance(centre(cell), xy));
}

/**
 * @param {Pair} one
 * @param {Pair} other
 */
export function distance(one, other) {
  return Math.hypot(one[0] - other[0], one[1] - other[1]);
}

/** @param {Cell[]} cells */
export function sortedCells(cells) {
  return cells
    .map(pairOf)
    .sort((one, other) => one[0] - other[0] || one[1] - other[1])
    .map(String);
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, number) => total + number, 0);
}

/**
 * The first of the items, which may not be empty, that costs the least.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} cost
 */
export function least(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}
