// The keyboard: a cursor on the board, and a key for each button.

import { data } from "../data.js";
import { distance, least, middleOf } from "../grid.js";
import { cellsOf } from "../moves.js";
import { ACTIONS, activeSites, choosePiece, isWriting, write } from "../play/actions.js";
import { game, isSolved } from "../play/game.js";
import { aim, drop, isSingle, lift, placedOn, putBack, slide, turn } from "../play/hand.js";
import { erase, markName, toggleMark } from "../play/pencil.js";
import { described, nextValue, setValue, valueAt } from "../play/values.js";
import { say, view } from "../play/view.js";
import { positionAfter } from "../rules/clearing.js";
import { assignment, clearing } from "../rules/index.js";
import { boardElement } from "../show/board.js";
import { redraw } from "../show/index.js";
import { tray } from "../show/tray.js";

/** @import { Site } from "../sites.js" */
/** @import { Pair } from "../types.js" */

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  r: ACTIONS.turn,
  R: () => turn(-1),
  f: ACTIONS.flip,
  h: ACTIONS.hint,
  c: ACTIONS.check,
  p: ACTIONS.pencil,
  z: ACTIONS.undo,
  y: ACTIONS.redo,
  Z: ACTIONS.redo,
};

let lastSpot = middleOf(data.problem.board);

/** The cursor, which starts where it last was, on a site that the tool in hand can reach. */
function cursorSite() {
  view.cursor ??= least(activeSites(), (site) => distance(site.at, lastSpot)) ?? null;
  return view.cursor;
}

/**
 * The nearest site in a direction, keeping as straight as the grid allows.
 * @param {Site} from
 * @param {Pair} direction
 */
function siteTowards(from, [dx, dy]) {
  const ahead = activeSites().flatMap((site) => {
    const [x, y] = [site.at[0] - from.at[0], site.at[1] - from.at[1]];
    const [along, across] = [x * dx + y * dy, Math.abs(x * dy - y * dx)];
    return along > 0.01 ? [{ site, cost: along + 1.5 * across + (along > 0.6 * across ? 0 : 10) }] : [];
  });
  return ahead.length ? least(ahead, ({ cost }) => cost).site : from;
}

/**
 * What is on a site, for a screen reader.
 * @param {Site} site
 */
function contentsOf(site) {
  const marks = (game.state.marks[site.key] ?? []).map((value) => markName(site.type, value));
  const [cell] = site.cells;
  const piece = assignment ? valueAt(site) : site.type === "cell" ? placedOn(cell)?.[0] : null;
  const contents = piece === null || piece === undefined ? [] : [data.pieces[piece].name];
  if (clearing && site.type === "cell") {
    if (clearing.stones.includes(cell)) contents.push(data.words.stone);
    if (positionAfter(game.state.moves).tiles.has(cell)) contents.push(data.words.tile);
  }
  return [...contents, ...site.cells.flatMap((own) => data.board.texts[own] ?? []), ...marks];
}

/** @param {Pair} direction */
function step(direction) {
  const { ghost, held } = view;
  if (ghost && !isSingle(ghost[0])) return slide(ghost, direction);
  if (ghost) {
    lastSpot = middleOf(cellsOf(ghost));
    view.cursor = null;
  }
  const from = cursorSite();
  if (!from) return;
  view.cursor = siteTowards(from, direction);
  lastSpot = view.cursor.at;
  if (held !== null && !isWriting()) aim(lastSpot, false);
  else say(described(view.cursor, contentsOf(view.cursor)));
}

function enter() {
  const site = cursorSite();
  if (!site) return;
  const under = placedOn(site.cells[0]);
  if (isWriting()) write(site);
  else if (view.ghost) drop();
  else if (view.held !== null) aim(site.at, false);
  else if (under) lift(under);
  else [...tray.querySelectorAll("button")].find((button) => button.matches(".ready"))?.focus();
}

function remove() {
  const site = cursorSite();
  if (!site) return;
  if (view.pencil) return erase(site);
  if (assignment) return setValue(site, null);
  const under = view.held === null && placedOn(site.cells[0]);
  if (under) lift(under);
  putBack();
}

/**
 * A digit is a pencil mark, a value, or the number of a piece in the tray.
 * @param {string} digit
 */
function type(digit) {
  const site = cursorSite();
  if (!site) return;
  if (view.pencil) {
    if (data.pencils.some(({ on, value }) => value === digit && on.includes(site.type)))
      toggleMark(site, digit);
    return;
  }
  const named = data.pieces.findIndex((piece) => piece.label === digit);
  if (assignment) return named < 0 ? undefined : setValue(site, nextValue(site, named));
  const piece = named < 0 ? Number(digit) - 1 : named;
  if (data.pieces[piece]) chooseByKey(piece);
}

/**
 * Pick a piece and carry it to the board.
 * @param {number} piece
 */
export function chooseByKey(piece) {
  choosePiece(piece);
  boardElement.focus();
  const site = cursorSite();
  if (site && !assignment && !view.ghost) aim(site.at, false);
}

/**
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, ctrlKey, metaKey, altKey, target }) {
  if (altKey) return undefined;
  if (ctrlKey || metaKey) return "zZy".includes(key) ? SHORTCUTS[key] : undefined;
  if (key === "Escape") return view.pencil ? ACTIONS.pencil : putBack;
  if (Object.hasOwn(SHORTCUTS, key)) return SHORTCUTS[key];
  if (isSolved()) return undefined;
  if (/^\d$/.test(key)) return () => type(key);
  if (target !== boardElement) return undefined;
  if (Object.hasOwn(ARROWS, key)) return () => step(ARROWS[key]);
  if (key === "Enter" || key === " ") return enter;
  return key === "Delete" || key === "Backspace" ? remove : undefined;
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    const action = document.querySelector("dialog[open]") ? undefined : actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
    redraw();
  });
  boardElement.addEventListener("focus", () => {
    if (!boardElement.matches(":focus-visible")) return;
    cursorSite();
    redraw();
  });
}
