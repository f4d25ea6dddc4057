// Hint and Check. Hint names a mistake first; otherwise it shows where to look, then why, then makes the step.

import { data, words } from "../data.js";
import { cellsOf } from "../moves.js";
import { assignment, clearing, rules } from "../rules/index.js";
import { siteName, siteOf } from "../sites.js";
import { commit, game, isSolved } from "./game.js";
import { effectOf, report } from "./moving.js";
import { liveMarks } from "./pencil.js";
import { emptyHand, say, view } from "./view.js";

/** @import { Cell, Move, State, Step, Way } from "../types.js" */

/**
 * @typedef {object} Hint
 * @property {string} look Empty if there is nothing to find, so that the reason comes at once.
 * @property {string} reason
 * @property {string} done
 * @property {Cell[]} cells
 * @property {Cell[]} points
 * @property {Way[]} ways
 * @property {string[]} keys The marks that it writes or rubs out.
 * @property {Move[]} moves The moves that it makes or takes back.
 * @property {boolean} isMistake
 * @property {Partial<State>} change
 */

const PLAIN = { look: "", cells: [], points: [], ways: [], keys: [], moves: [], isMistake: false };

/** Whether to leave the stored answer is proved to be a mistake. */
function isStrict() {
  return data.unique && (rules.isSure?.() ?? true);
}

/** @returns {Hint | undefined} */
function strayMoves() {
  const { moves } = game.state;
  const strays = rules.strays(moves);
  if (!strays.length) return undefined;
  const undone = isStrict() && !clearing ? strays.slice(0, 1) : strays;
  const first = moves[strays[0]];
  const mistake = clearing
    ? words("wrongMove", { move: strays[0] + 1 })
    : words(assignment ? "wrongValue" : "wrongPiece", { piece: data.pieces[first[0]].name });
  return {
    ...PLAIN,
    reason: isStrict() ? mistake : `${words("leftAnswer")} ${words("backToAnswer")}`,
    done: words("takenBack"),
    moves: clearing ? [first] : undone.map((place) => moves[place]),
    isMistake: isStrict(),
    change: { moves: moves.filter((_, place) => !undone.includes(place)) },
  };
}

/** @returns {Hint | undefined} */
function wrongMark() {
  // Only what a pencil could have written is checked. Any other mark is Hint's own.
  const isOwn = (/** @type {string} */ key, /** @type {string[]} */ values) =>
    key.split(":").length === 2 &&
    values.every((value) => data.pencils.some((p) => p.value === value && p.on.includes(key.split(":")[0])));
  const [key] = (data.unique && liveMarks().find((mark) => isOwn(...mark) && rules.refutes(...mark))) || [];
  if (!key) return undefined;
  const { [key]: _, ...marks } = game.state.marks;
  const reason = words("wrongMark", { site: siteName(siteOf(key)) });
  return { ...PLAIN, reason, done: words("rubbedOut"), keys: [key], isMistake: true, change: { marks } };
}

/**
 * Whether the board already shows what a mark would say.
 * @param {[string, string[]]} mark
 */
function isKnown([key, values]) {
  const { moves, marks } = game.state;
  if (rules.settles(moves, key, values)) return true;
  const written = marks[key];
  if (!written) return false;
  // A line's marks all hold, while elsewhere they are candidates, of which fewer say more.
  const [fewer, more] = /^(line|struck)/.test(key) ? [values, written] : [written, values];
  return fewer.every((value) => more.includes(value));
}

/**
 * @param {Move} move
 * @returns {Way}
 */
function wayOf(move) {
  return { cells: cellsOf(move), label: "", crossed: false, fails: [], move };
}

/**
 * What is left to do of a step. Hint writes no mark twice, even if the player has rubbed it out.
 * @param {Step} step
 * @param {number} place
 * @returns {Hint | undefined}
 */
function restOf(step, place) {
  const { moves, marks, taken } = game.state;
  let after = moves;
  for (const move of step.moves) if (rules.follows(after, move)) after = [...after, move];
  const written = place < taken ? [] : step.marks.filter((mark) => !isKnown(mark));
  const made = after.slice(moves.length);
  if (!made.length && !written.length) return undefined;
  const change = {
    moves: after,
    marks: { ...marks, ...Object.fromEntries(written) },
    taken: Math.max(taken, place + 1),
  };
  const look = step.look || words("lookHere");
  const ways = step.ways.length || made.length !== 1 ? step.ways : [wayOf(made[0])];
  return {
    ...step,
    look,
    ways,
    done: step.reason,
    keys: written.map(([key]) => key),
    moves: made,
    isMistake: false,
    change,
  };
}

/** @returns {Hint | undefined} */
function nextStep() {
  for (const [place, step] of data.steps.entries()) {
    const hint = restOf(step, place);
    if (hint) return hint;
  }
  return undefined;
}

/**
 * A move of the answer, when no step is left to explain it.
 * @returns {Hint | undefined}
 */
function nextMove() {
  const move = rules.next(game.state.moves);
  if (!move) return undefined;
  const moves = [...game.state.moves, move];
  const cells = cellsOf(move);
  const isPlanned = `outline:${cells.join(";")}` in game.state.marks;
  const piece = data.pieces[move[0]].name;
  return {
    ...PLAIN,
    look: words("lookHere"),
    reason: words(isPlanned ? "asPlanned" : "asInAnswer", { piece, move: moves.length }),
    done: effectOf(moves),
    cells,
    ways: [wayOf(move)],
    moves: [move],
    change: { moves },
  };
}

export function pressHint() {
  emptyHand();
  const { teaching } = view;
  if (teaching?.stage === "look") return teach(teaching.hint, "why");
  if (teaching?.stage === "why") return makeStep(teaching.hint);
  const hint = isSolved() ? undefined : (strayMoves() ?? wrongMark() ?? nextStep() ?? nextMove());
  if (!hint) return report("");
  game.hints += 1;
  teach(hint, hint.look ? "look" : "why");
}

/**
 * @param {Hint} hint
 * @param {"look" | "why"} stage
 */
function teach(hint, stage) {
  view.teaching = { hint, stage, way: null };
  view.fresh = null;
  say(stage === "look" ? hint.look : hint.reason, hint.isMistake ? "bad" : "hint");
}

/** @param {Hint} hint */
function makeStep(hint) {
  const count = game.state.moves.length;
  commit(hint.change);
  const { moves } = game.state;
  view.fresh = moves.length > count ? moves : null;
  view.teaching = isSolved() ? null : { hint, stage: "done", way: null };
  report(
    hint.done === hint.reason
      ? `${words(hint.moves.length ? "stepMade" : "stepPencilled")} ${hint.done}`
      : hint.done,
  );
}

export function check() {
  view.teaching = null;
  const { moves } = game.state;
  const hasStrayed = rules.strays(moves).length > 0;
  if (isSolved() || rules.trouble(moves)) report("");
  else if (hasStrayed && isStrict()) say(words("someMoveWrong"), "bad");
  else if (hasStrayed) say(words("leftAnswer"));
  else if (wrongMark()) say(words("someMarkWrong"), "bad");
  else say(words("allRight"), "good");
}
