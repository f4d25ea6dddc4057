// Making a move, and saying what it did.

import { data, words } from "../data.js";
import { positionAfter } from "../rules/clearing.js";
import { clearing, rules } from "../rules/index.js";
import { commit, game, isSolved } from "./game.js";
import { say, view } from "./view.js";

/** @import { Move } from "../types.js" */

/**
 * @param {Move[]} moves All the moves after the change.
 * @param {string} text What to say, unless the moves win or are plainly wrong.
 * @param {boolean} [amend]
 */
export function play(moves, text, amend = false) {
  const isLonger = moves.length > game.state.moves.length;
  commit({ moves }, amend);
  view.teaching = null;
  view.fresh = isLonger ? moves : null;
  report(text);
}

/** @param {string} text What to say, unless the game is won or plainly wrong. */
export function report(text) {
  const trouble = rules.trouble(game.state.moves);
  if (isSolved()) say(words("solved"), "good");
  else if (trouble) say(trouble.text, "bad");
  else say(text);
}

/**
 * What the last of the moves did.
 * @param {Move[]} moves
 */
export function effectOf(moves) {
  if (!clearing) return words("placed", { piece: data.pieces[moves[moves.length - 1][0]].name });
  const { cleared, score } = positionAfter(moves);
  const effect = words("cleared", { move: moves.length, lines: clearing.lineCounts[cleared.length] });
  const { target } = clearing;
  return `${effect} ${target === null ? nextClue(moves) : words("scored", { score, target })}`.trim();
}

/**
 * How many lines the next move must clear, if a clue says.
 * @param {Move[]} moves
 */
export function nextClue(moves) {
  const count = clearing?.clears?.[moves.length];
  if (!clearing || count === undefined) return "";
  return words("mustClear", { move: moves.length + 1, lines: clearing.lineCounts[count] });
}
