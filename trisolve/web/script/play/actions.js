// What each button does, and what a tap on the board does.

import { data, words } from "../data.js";
import { copiesLeft } from "../moves.js";
import { assignment, clearing } from "../rules/index.js";
import { allSites } from "../sites.js";
import { commit, game, isSolved, START, save, undoOrRedo } from "./game.js";
import { flip, lift, putBack, take, turn } from "./hand.js";
import { check, pressHint } from "./hints.js";
import { report } from "./moving.js";
import { erase, toggleMark } from "./pencil.js";
import { nextValue, setValue } from "./values.js";
import { emptyHand, say, view } from "./view.js";

/** @import { Site } from "../sites.js" */
/** @import { Pencil } from "../types.js" */

/** @type {Pencil} */
const ERASER = { on: [...new Set(data.pencils.flatMap((pencil) => pencil.on))], value: "" };
export const pencilCase = [...data.pencils, ERASER];
let lastPencil = pencilCase[0];

/** The sites that a tap or the cursor can reach with the tool in hand. */
export function activeSites() {
  const types = view.pencil?.on ?? [assignment?.on ?? "cell"];
  return allSites.filter((site) => types.includes(site.type));
}

/** Whether a tap writes on a site, and does not move a piece. */
export function isWriting() {
  return Boolean(view.pencil || assignment);
}

/** @param {Site} site */
export function write(site) {
  if (view.pencil === ERASER) erase(site);
  else if (view.pencil) toggleMark(site, view.pencil.value);
  else setValue(site, nextValue(site));
}

/** @param {Pencil | null} pencil */
export function choosePencil(pencil) {
  emptyHand();
  Object.assign(view, { pencil, cursor: null, fresh: null });
  lastPencil = pencil ?? lastPencil;
  if (view.teaching) return;
  if (!pencil) say(words(assignment ? "howToWrite" : "howToMove"));
  else if (pencil === ERASER) say(words("howToErase"));
  else if (["wall", "bond"].includes(pencil.value))
    say(words(pencil.value === "wall" ? "howToWall" : "howToBond"));
  else say(words(clearing ? "howToNumber" : "howToPencil", { value: pencil.value }));
}

/**
 * A tap on a piece in the tray picks it up, from the board if need be, and another turns it.
 * @param {number} piece
 */
export function choosePiece(piece) {
  if (assignment) {
    const held = view.held === piece ? null : piece;
    Object.assign(view, { held, pencil: null });
    return say(
      held === null ? words("howToWrite") : words("howToPencil", { value: data.pieces[piece].name }),
    );
  }
  if (view.held === piece) return turn();
  if (copiesLeft(game.state.moves, piece) > 0) return take(piece);
  const placed = game.state.moves.findLast((move) => move[0] === piece);
  if (placed && !clearing) lift(placed);
  else say(words("usedUp"));
}

/**
 * Go to another state, leaving nothing of this one in hand or on show.
 * @param {string} text
 */
function showNewState(text) {
  if (!assignment) emptyHand();
  Object.assign(view, { teaching: null, fresh: null });
  report(text);
}

function restart() {
  if (isSolved()) Object.assign(game, { seconds: 0, hints: 0 });
  if (game.state.moves.length || Object.keys(game.state.marks).length || game.state.taken) commit(START);
  showNewState(words("restarted"));
}

function setBookmark() {
  game.bookmark = game.state;
  save();
  say(words("bookmarked"));
}

function goBack() {
  if (!game.bookmark) return say(words("noBookmark"));
  commit(game.bookmark);
  showNewState(words("returned"));
}

/** @type {Record<string, () => void>} By the id of the button. */
export const ACTIONS = {
  hint: pressHint,
  check,
  restart,
  flip,
  turn: () => turn(),
  release: putBack,
  bookmark: setBookmark,
  back: goBack,
  pencil: () => choosePencil(view.pencil ? null : lastPencil),
  undo: () => showNewState(words(undoOrRedo(game.past, game.future) ? "undone" : "nothingToUndo")),
  redo: () => showNewState(words(undoOrRedo(game.future, game.past) ? "redone" : "nothingToRedo")),
};
