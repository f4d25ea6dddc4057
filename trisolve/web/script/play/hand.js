// The piece in hand: picking it up, aiming it, turning it and putting it down.

import { data, words } from "../data.js";
import { cellAt, distance, isUp, least, middleOf, pairOf, UNIT } from "../grid.js";
import { cellsOf, copiesLeft } from "../moves.js";
import { clearing, rules } from "../rules/index.js";
import { boardCells, cellName } from "../sites.js";
import { game } from "./game.js";
import { effectOf, play } from "./moving.js";
import { emptyHand, say, view } from "./view.js";

/** @import { Cell, Move, Pair } from "../types.js" */

// How far, in cell edges, a dragged piece is drawn towards a place where it may lie.
const PULL = 0.62;

/** @param {Move} move */
function isLegal(move) {
  return !rules.objection(game.state.moves, move);
}

/** @param {number} piece */
export function isSingle(piece) {
  return data.pieces[piece].poses[0].cells.length === 1;
}

/**
 * The poses that turning a piece goes through, from the one in which it lies.
 * @param {number} piece
 */
function turnsOf(piece) {
  const { poses } = data.pieces[piece];
  const now = view.poses[piece];
  const all = [...poses.keys()].filter((pose) => poses[pose].mirror === poses[now].mirror);
  return [...all.slice(all.indexOf(now)), ...all.slice(0, all.indexOf(now))];
}

/**
 * Every way in which a pose covers a cell.
 * @param {number} piece
 * @param {number} pose
 * @param {Cell} cell
 * @returns {Move[]}
 */
function covering(piece, pose, cell) {
  const [row, col] = pairOf(cell);
  const alike = data.pieces[piece].poses[pose].cells.filter((own) => isUp(String(own)) === isUp(cell));
  return alike.map(([r, c]) => [piece, pose, row - r, col - c]);
}

/**
 * The places for a pose that have its middle near a spot.
 * @param {number} piece
 * @param {Pair} spot
 * @returns {Move[]}
 */
function placesNear(piece, spot) {
  const pose = view.poses[piece];
  const [x, y] = middleOf(cellsOf([piece, pose, 0, 0]));
  const [row, col] = pairOf(cellAt([spot[0] - x, spot[1] - y]));
  const shifts = [-1, 0, 1, 2].flatMap((down) => [-2, -1, 0, 1, 2].map((right) => [row + down, col + right]));
  return shifts.filter(([r, c]) => (r + c) % 2 === 0).map(([r, c]) => [piece, pose, r, c]);
}

/**
 * Show where the piece in hand would land, and why it may not.
 * @param {Move | null} move
 */
export function hover(move) {
  if (String(move) === String(view.ghost)) return;
  view.ghost = move;
  if (move) view.poses[move[0]] = move[1];
  // A hint stays in view while the player tries to follow it.
  if (view.teaching || view.held === null) return;
  const objection = move && rules.objection(game.state.moves, move);
  const piece = data.pieces[view.held].name;
  if (objection) say(objection.text, "bad");
  else say(move ? words("fits", { piece, cell: cellName(cellsOf(move)[0]) }) : words("holding", { piece }));
}

/**
 * Aim the piece in hand at a spot. A dragged piece has its middle there; otherwise it need only cover it.
 * @param {Pair} spot
 * @param {boolean} isDragged
 */
export function aim(spot, isDragged) {
  const piece = view.held;
  if (piece === null) return;
  const cell = cellAt(spot);
  const gap = (/** @type {Move} */ move) => distance(middleOf(cellsOf(move)), spot);
  let move;
  if (isSingle(piece)) {
    // A tile turns by itself to suit the cell, and to fit if it can.
    const turns = turnsOf(piece).flatMap((pose) => covering(piece, pose, cell));
    move = turns.find(isLegal) ?? turns[0];
  } else {
    const near = placesNear(piece, spot);
    const options = isDragged
      ? near.filter((one) => gap(one) < PULL)
      : covering(piece, view.poses[piece], cell);
    const legal = options.filter(isLegal);
    move = least(legal.length ? legal : near, gap);
  }
  hover(move && cellsOf(move).some((own) => boardCells.has(own)) ? move : null);
}

/**
 * Slide the piece in hand by one step, as an arrow key does.
 * @param {Move} ghost
 * @param {Pair} direction
 */
export function slide([piece, pose, rows, cols], [right, down]) {
  /** @type {Move} */
  const move = [piece, pose, rows + down, cols + (down ? (rows % 2 ? -1 : 1) : 2 * right)];
  const [x, y] = middleOf(cellsOf(move)).map((length) => length * UNIT);
  const [left, top, width, height] = data.board.box;
  if (left < x && x < left + width && top < y && y < top + height) hover(move);
}

/** @param {number} piece */
export function take(piece) {
  emptyHand();
  Object.assign(view, { held: piece, pencil: null });
  if (!view.teaching) say(words("holding", { piece: data.pieces[piece].name }));
}

/**
 * The placed piece on a cell, if it can be picked up again.
 * @param {Cell} cell
 */
export function placedOn(cell) {
  return clearing ? undefined : game.state.moves.find((move) => cellsOf(move).includes(cell));
}

/** @param {Move} move */
export function lift(move) {
  const rest = game.state.moves.filter((other) => other !== move);
  play(rest, "");
  take(move[0]);
  view.poses[move[0]] = move[1];
  Object.assign(view, { ghost: move, lifted: true });
  say(words("lifted", { piece: data.pieces[move[0]].name }));
}

export function drop() {
  const move = view.ghost;
  if (!move) return;
  const objection = rules.objection(game.state.moves, move);
  if (objection) {
    view.teaching = null;
    say(objection.text, "bad");
    return;
  }
  const moves = [...game.state.moves, move];
  play(moves, effectOf(moves), view.lifted);
  emptyHand();
  // A digit stays in hand, to be written again.
  if (isSingle(move[0]) && copiesLeft(moves, move[0]) > 0) view.held = move[0];
}

export function putBack() {
  if (view.held !== null) say(words("putBack", { piece: data.pieces[view.held].name }));
  emptyHand();
}

/** @param {1 | -1} direction Clockwise, or the other way. */
export function turn(direction = 1) {
  changePose((piece) => {
    const [now, ...others] = turnsOf(piece);
    return [...(direction > 0 ? others : others.reverse()), now];
  });
}

export function flip() {
  changePose((piece) => [data.pieces[piece].poses[view.poses[piece]].flipped ?? view.poses[piece]]);
}

/** @param {(piece: number) => number[]} choices The poses to change to, best first. */
function changePose(choices) {
  const { held: piece, ghost } = view;
  if (piece === null) return say(words("pickFirst"));
  const poses = choices(piece);
  view.poses[piece] = poses[0];
  if (!ghost) return;
  if (isSingle(piece))
    return hover(poses.flatMap((pose) => covering(piece, pose, cellsOf(ghost)[0]))[0] ?? ghost);
  aim(middleOf(cellsOf(ghost)), true);
}
