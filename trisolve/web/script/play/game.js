// The game so far, with its history, and how it survives a reload.

import { data } from "../data.js";
import { rules } from "../rules/index.js";
import { store, stored } from "../storage.js";

/** @import { Move, State } from "../types.js" */

/** @type {State} */
export const START = { moves: [], marks: {}, taken: 0 };

// States kept in storage for undo. While the page is open there is no limit.
const MOST_STORED = 30;
const MARK_KEY =
  /^(cell|card|point|edge|line|struck|outline|excluded):-?\d+,-?\d+(;-?\d+,-?\d+)*(:\d+(,\d+)*)?$/;

export const game = {
  state: START,
  /** @type {State[]} */
  past: [],
  /** @type {State[]} */
  future: [],
  /** @type {State | null} */
  bookmark: null,
  seconds: 0,
  hints: 0,
  /** Whether it has ever been solved, which a site's index shows as a tick. */
  solved: false,
};

// States from storage. Replaying them all would delay the start, so each is checked when undo reaches it.
let unchecked = new Set();

export function isSolved() {
  return rules.won(game.state.moves);
}

/**
 * @param {Partial<State>} change
 * @param {boolean} [amend] Whether one undo takes back both this change and the last.
 */
export function commit(change, amend = false) {
  if (!amend) game.past.push(game.state);
  game.future = [];
  game.state = { ...game.state, ...change };
  game.solved ||= isSolved();
  save();
}

/**
 * Undo or redo, if there is a state to go to.
 * @param {State[]} from
 * @param {State[]} to
 */
export function undoOrRedo(from, to) {
  const state = from.pop();
  if (!state || (unchecked.has(state) && !isState(state))) return false;
  to.push(game.state);
  game.state = state;
  save();
  return true;
}

export function save() {
  const [past, future] = [game.past, game.future].map((states) => states.slice(-MOST_STORED));
  store(data.name, { ...game, past, future, stamps: data.stamps });
}

export function restore() {
  const saved = stored(data.name);
  game.solved = saved.solved === true;
  const { moves, steps } = Object(saved.stamps);
  if (moves !== data.stamps.moves || !isState(saved.state)) return;
  // A page that was built again may have other steps, and Hint then goes through them from the first.
  const renewed = (/** @type {State} */ state) =>
    steps === data.stamps.steps ? state : { ...state, taken: 0 };
  game.state = renewed(saved.state);
  game.past = Array.isArray(saved.past) ? saved.past.map(renewed) : [];
  game.future = Array.isArray(saved.future) ? saved.future.map(renewed) : [];
  unchecked = new Set([...game.past, ...game.future]);
  game.bookmark = isState(saved.bookmark) ? renewed(saved.bookmark) : null;
  game.seconds = isCount(saved.seconds) ? saved.seconds : 0;
  game.hints = isCount(saved.hints) ? saved.hints : 0;
}

/**
 * @param {unknown} value
 * @returns {value is number}
 */
function isCount(value) {
  return Number.isSafeInteger(value) && Number(value) >= 0;
}

/**
 * @param {unknown} move
 * @returns {move is Move}
 */
function isMove(move) {
  if (!Array.isArray(move) || move.length !== 4 || !move.every(Number.isInteger)) return false;
  return Boolean(data.pieces[move[0]]?.poses[move[1]]) && (move[2] + move[3]) % 2 === 0;
}

/**
 * Whether something from storage is a state that play could have reached.
 * @param {unknown} state
 * @returns {state is State}
 */
function isState(state) {
  const { moves, marks, taken } = Object(state);
  if (!isCount(taken) || !Array.isArray(moves) || !marks || typeof marks !== "object") return false;
  const isMark = (/** @type {[string, unknown]} */ [key, values]) =>
    MARK_KEY.test(key) && Array.isArray(values) && values.every((value) => typeof value === "string");
  return (
    Object.entries(marks).every(isMark) &&
    moves.every((move, place) => isMove(move) && !rules.objection(moves.slice(0, place), move))
  );
}
