// What is on the screen and is not part of the game, so that undo and storage leave it alone.

/** @import { Move, Pencil } from "../types.js" */
/** @import { Site } from "../sites.js" */
/** @import { Hint } from "./hints.js" */

import { data } from "../data.js";

export const view = {
  /** @type {number | null} The piece or value in hand. */
  held: null,
  /** The pose in which each piece lies in the tray or the hand. */
  poses: data.pieces.map((piece) => piece.start),
  /** @type {Move | null} Where the piece in hand would land. */
  ghost: null,
  /** Whether the piece in hand has just come off the board, so that one undo puts it back where it was. */
  lifted: false,
  /** @type {Pencil | null} */
  pencil: null,
  /** @type {Site | null} The site under the keyboard's cursor or the mouse. */
  cursor: null,
  /** @type {{hint: Hint, stage: "look" | "why" | "done", way: number | null} | null} */
  teaching: null,
  /** @type {Move[] | null} The moves, if the last of them has only just been made. */
  fresh: null,
  message: { text: "", tone: "" },
};

/**
 * @param {string} text
 * @param {"" | "good" | "bad" | "hint"} [tone]
 */
export function say(text, tone = "") {
  view.message = { text, tone };
}

export function emptyHand() {
  Object.assign(view, { held: null, ghost: null, lifted: false });
}
