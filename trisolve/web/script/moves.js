// What a move covers.

import { data } from "./data.js";

/** @import { Cell, Move } from "./types.js" */

/** @param {Move} move */
export function poseOf([piece, pose]) {
  return data.pieces[piece].poses[pose];
}

/**
 * @param {Move} move
 * @returns {Cell[]}
 */
export function cellsOf(move) {
  return poseOf(move).cells.map(([row, col]) => `${row + move[2]},${col + move[3]}`);
}

/**
 * The values that a move puts on points.
 * @param {Move} move
 * @returns {[Cell, string][]}
 */
export function cornersOf(move) {
  return (poseOf(move).corners ?? []).map(([row, col, value]) => [
    `${row + move[2]},${col + move[3]}`,
    value,
  ]);
}

/**
 * @param {Move} one
 * @param {Move} other
 */
export function isSame(one, other) {
  return one.every((number, place) => number === other[place]);
}

/**
 * How many copies of a piece are still to hand.
 * @param {Move[]} moves
 * @param {number} piece
 */
export function copiesLeft(moves, piece) {
  return (data.pieces[piece].most ?? Infinity) - moves.filter((move) => move[0] === piece).length;
}

/**
 * Whether the answer contradicts a wall or a bond. A wall may stand in a cell that is filled twice.
 * @param {Cell[]} cells
 * @param {string} value
 */
export function refutesEdge(cells, value) {
  const held = data.answer.map((move) => cellsOf(move).filter((cell) => cells.includes(cell)).length);
  return value === "bond" ? !held.includes(2) : held.includes(2) && !held.includes(1);
}

/**
 * A function of the moves that works its result out once for each list. No list is ever changed.
 * @template T
 * @param {(moves: Move[]) => T} work
 * @returns {(moves: Move[]) => T}
 */
export function memoised(work) {
  const results = new WeakMap();
  return (moves) => {
    if (!results.has(moves)) results.set(moves, work(moves));
    return results.get(moves);
  };
}
