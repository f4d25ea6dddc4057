// The rules of a Cover: pieces cover each cell once.

import { data, words } from "../data.js";
import { sum } from "../grid.js";
import { cellsOf, copiesLeft, cornersOf, isSame, memoised, poseOf, refutesEdge } from "../moves.js";
import { siteOf } from "../sites.js";

/** @import { Cover, Move, Objection, Rules } from "../types.js" */

/**
 * @param {Cover} problem
 * @returns {Rules}
 */
export function coverRules(problem) {
  const { answer, pieces } = data;
  const open = new Set(problem.cells);
  const optional = new Set(problem.optional);
  const owners = memoised((moves) => new Map(moves.flatMap((m) => cellsOf(m).map((cell) => [cell, m]))));
  const marked = memoised((moves) => new Map(moves.flatMap(marksOf)));
  const isFull = (/** @type {Move[]} */ moves) =>
    problem.cells.every((cell) => optional.has(cell) || owners(moves).has(cell));
  const isRight = (/** @type {Move} */ move) => answer.some((other) => isSame(move, other));
  const isNew = (/** @type {Move[]} */ moves, /** @type {Move} */ move) =>
    !owners(moves).has(cellsOf(move)[0]);
  // A total that no move lowers is broken as soon as it is too high.
  const rising = problem.linear.filter((rule) => Object.values(rule.weights).every((weight) => weight >= 0));

  /**
   * @param {Move} move
   * @returns {[string | number, string | number][]}
   */
  function marksOf(move) {
    return problem.marks[String(move)] ?? cornersOf(move);
  }

  /**
   * @param {Cover["linear"][0]} rule
   * @param {Move[]} moves
   */
  function totalOf(rule, moves) {
    return sum(moves.map((move) => rule.weights[String(move)] ?? 0));
  }

  /**
   * @param {Move} move
   * @returns {Objection | null}
   */
  function againstLetters(move) {
    const cells = cellsOf(move);
    for (const [cell, piece] of Object.entries(problem.letters)) {
      const isLeftOut = piece === move[0] && pieces[piece].most === 1 && !cells.includes(cell);
      if (isLeftOut || (piece !== move[0] && cells.includes(cell))) {
        return { text: words("letter", { letter: pieces[piece].label }), cells: [cell] };
      }
    }
    return null;
  }

  /** @type {Rules["objection"]} */
  function objection(moves, move) {
    const cells = cellsOf(move);
    const outside = cells.filter((cell) => !open.has(cell));
    if (outside.length) return { text: words("outside"), cells: outside };
    const taken = cells.filter((cell) => owners(moves).has(cell));
    if (taken.length) return { text: words("taken"), cells: taken };
    if (copiesLeft(moves, move[0]) <= 0) return { text: words("usedUp"), cells };
    const letter = againstLetters(move);
    if (letter) return letter;
    const clashes = marksOf(move).filter(([key, value]) => (marked(moves).get(key) ?? value) !== value);
    const { only, barred, corners } = poseOf(move);
    const shift = String(move.slice(2));
    if (clashes.length || (only ? !only.includes(shift) : barred?.includes(shift))) {
      if (!corners) return { text: words("barred"), cells };
      return { text: words("mismatch"), cells, points: clashes.map(([point]) => String(point)) };
    }
    const broken = rising.find(
      (rule) => rule.weights[String(move)] && totalOf(rule, [...moves, move]) > rule.high,
    );
    return broken ? { text: words("breaks", { rule: broken.name }), cells } : null;
  }

  /** @type {Rules["trouble"]} */
  function trouble(moves) {
    if (!isFull(moves)) return null;
    const broken = problem.linear.find((r) => totalOf(r, moves) < r.low || totalOf(r, moves) > r.high);
    if (broken) return { text: words("unmet", { rule: broken.name }), cells: [] };
    const short = pieces.find(
      (piece, index) => moves.filter((move) => move[0] === index).length < piece.least,
    );
    if (short) return { text: words("unused", { piece: short.name }), cells: [] };
    const bare = Object.keys(problem.letters).find((cell) => !owners(moves).has(cell));
    if (bare)
      return { text: words("letter", { letter: pieces[problem.letters[bare]].label }), cells: [bare] };
    if (!problem.raw || (moves.length === answer.length && moves.every(isRight))) return null;
    return { text: words(data.unique ? "fullButWrong" : "fullButUnknown"), cells: [] };
  }

  /** @type {Rules["refutes"]} */
  function refutes(key, values) {
    const { type, cells } = siteOf(key);
    if (type === "edge") return refutesEdge(cells, values[0]);
    const owner = owners(answer).get(cells[0]);
    const truth = type === "point" ? marked(answer).get(key.split(":")[1]) : owner && pieces[owner[0]].label;
    return truth !== undefined && !values.includes(String(truth));
  }

  return {
    objection,
    trouble,
    refutes,
    won: (moves) => isFull(moves) && !trouble(moves),
    strays: (moves) => moves.flatMap((move, place) => (isRight(move) ? [] : [place])),
    next: (moves) => answer.find((move) => isNew(moves, move)),
    follows: (moves, move) => isRight(move) && isNew(moves, move),
    settles: (moves, key) => siteOf(key).cells.some((cell) => owners(moves).has(cell)),
  };
}
