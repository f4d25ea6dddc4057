// The rules of a Clearing: cards are played in time, and full lines lose their tiles.

import { data, words } from "../data.js";
import { neighbours } from "../grid.js";
import { cellsOf, isSame, memoised, refutesEdge } from "../moves.js";
import { boardCells, siteOf } from "../sites.js";

/** @import { Cell, Clearing, Line, Move, Objection, Rules } from "../types.js" */

/**
 * @typedef {object} Position
 * @property {Move[]} moves
 * @property {Map<Cell, number>} tiles The colour of each tile.
 * @property {Set<Cell>} first The cells that still hold their starting tiles.
 * @property {number} score
 * @property {Line[]} cleared The lines that the last move cleared.
 */

// Positions that a search through the orders of the answer may visit.
const MOST_POSITIONS = 5000;

/**
 * @param {Clearing} problem
 * @param {Position} position
 * @param {Move} move
 * @returns {Position}
 */
export function played(problem, position, move) {
  const { cell: perCell, lines: perLines, further_line: further, bond: perBond } = problem.scoring;
  const cells = cellsOf(move);
  const colour = data.pieces[move[0]].colour ?? 0;
  const bonds = cells.flatMap(neighbours).filter((cell) => position.tiles.get(cell) === colour).length;
  const tiles = new Map(position.tiles);
  for (const cell of cells) tiles.set(cell, colour);
  const cleared = problem.lines.filter((line) =>
    line.cells.every((c) => tiles.has(c) || problem.stones.includes(c)),
  );
  for (const cell of cleared.flatMap((line) => line.cells)) tiles.delete(cell);
  const listed = Math.min(cleared.length, perLines.length - 1);
  const points =
    perCell * cells.length + perLines[listed] + further * (cleared.length - listed) + perBond * bonds;
  const first = new Set([...position.first].filter((cell) => tiles.has(cell)));
  return { moves: [...position.moves, move], tiles, first, score: position.score + points, cleared };
}

/** The position after some legal moves of the page's puzzle, which must be a Clearing. */
export const positionAfter = memoised((moves) => {
  const problem = /** @type {Clearing} */ (data.problem);
  const tiles = new Map(Object.entries(problem.tiles));
  /** @type {Position} */
  const start = { moves: [], tiles, first: new Set(tiles.keys()), score: 0, cleared: [] };
  return moves.reduce((position, move) => played(problem, position, move), start);
});

/**
 * The cards that may be played next.
 * @param {Clearing} problem
 * @param {Move[]} moves
 */
export function standOf({ stand }, moves) {
  const first = Math.floor(moves.length / stand) * stand;
  return [...data.pieces.keys()]
    .slice(first, first + stand)
    .filter((card) => !moves.some((m) => m[0] === card));
}

/**
 * @param {Clearing} problem
 * @returns {Rules}
 */
export function clearingRules(problem) {
  const { answer, pieces } = data;

  /** @param {Position} position */
  function isWon({ tiles, score }) {
    return tiles.size === 0 || (problem.target !== null && score >= problem.target);
  }

  /**
   * @param {Position} position
   * @param {Move} move
   * @returns {Objection | null}
   */
  function objectionAt(position, move) {
    const cells = cellsOf(move);
    if (!position.tiles.size) return { text: words("over"), cells };
    if (!standOf(problem, position.moves).includes(move[0])) return { text: words("notYet"), cells };
    const outside = cells.filter((cell) => !boardCells.has(cell));
    if (outside.length) return { text: words("outside"), cells: outside };
    const taken = cells.filter((cell) => position.tiles.has(cell) || problem.stones.includes(cell));
    if (taken.length) return { text: words("taken"), cells: taken };
    return againstClues(position, played(problem, position, move), cells);
  }

  /**
   * @param {Position} before
   * @param {Position} after
   * @param {Cell[]} cells
   * @returns {Objection | null}
   */
  function againstClues(before, after, cells) {
    const { clears, lineCounts } = problem;
    const move = after.moves.length;
    if (clears && clears[move - 1] !== after.cleared.length) {
      const counts = { wanted: lineCounts[clears[move - 1]], cleared: lineCounts[after.cleared.length] };
      return { text: words("wrongCount", { move, ...counts }), cells };
    }
    if (clears && !after.tiles.size && move < clears.length) return { text: words("tooSoon"), cells };
    for (const [cell, number] of Object.entries(problem.numbers)) {
      const leaves = before.first.has(cell) && !after.first.has(cell);
      if (leaves !== (number === move)) return { text: words("numbered", { move: number }), cells: [cell] };
    }
    return null;
  }

  /**
   * The move that lays a card on the same cells as another move, if the card has that shape.
   * @param {number} card
   * @param {Move} move
   * @returns {Move[]}
   */
  function withCard(card, [piece, pose, rows, cols]) {
    const shape = String(pieces[piece].poses[pose].cells);
    const found = pieces[card].poses.findIndex((other) => String(other.cells) === shape);
    return found < 0 ? [] : [[card, found, rows, cols]];
  }

  /**
   * Each way to win by playing what is left of the answer in some order, with the answer's own order first.
   * @param {Position} position
   * @param {Move[]} left
   * @param {{positions: number}} budget
   * @returns {Generator<Move[]>}
   */
  function* orders(position, left, budget) {
    if (isWon(position)) {
      yield position.moves;
      return;
    }
    const stand = standOf(problem, position.moves);
    for (const planned of left) {
      const cards = stand.includes(planned[0]) ? new Set([planned[0], ...stand]) : stand;
      for (const move of [...cards].flatMap((card) => withCard(card, planned))) {
        if (objectionAt(position, move)) continue;
        if (--budget.positions < 0) return;
        const rest = left.filter((other) => other !== planned);
        yield* orders(played(problem, position, move), rest, budget);
      }
    }
  }

  let hasGivenUp = false;

  /** A win that starts with the moves and uses only the answer's places, or null. */
  const winFrom = memoised((moves) => {
    const left = [...answer];
    for (const move of moves) {
      const place = left.findIndex((other) => String(cellsOf(other)) === String(cellsOf(move)));
      if (place < 0) return null;
      left.splice(place, 1);
    }
    const budget = { positions: MOST_POSITIONS };
    const [win] = orders(positionAfter(moves), left, budget);
    hasGivenUp ||= budget.positions < 0;
    return win ?? null;
  });

  /** @type {Map<string, Set<string>> | null | undefined} */
  let possibleMoves;

  /** For each cell and line, the moves that fill or clear it in some winning order; null if there are too many. */
  function movesBySite() {
    const budget = { positions: MOST_POSITIONS };
    const times = new Map();
    for (const moves of orders(positionAfter([]), answer, budget)) {
      let position = positionAfter([]);
      for (const [place, move] of moves.entries()) {
        position = played(problem, position, move);
        for (const key of [
          ...cellsOf(move).map((c) => `cell:${c}`),
          ...position.cleared.map((line) => line.key),
        ]) {
          times.set(key, (times.get(key) ?? new Set()).add(String(place + 1)));
        }
      }
    }
    return budget.positions < 0 ? null : times;
  }

  /** @type {Rules["refutes"]} */
  function refutes(key, values) {
    const { type, cells } = siteOf(key);
    if (type === "edge") return refutesEdge(cells, values[0]);
    if (possibleMoves === undefined) possibleMoves = movesBySite();
    if (!possibleMoves) return false;
    const times = possibleMoves.get(key) ?? new Set();
    return type === "line"
      ? values.some((move) => !times.has(move))
      : !values.some((move) => times.has(move));
  }

  /** @type {Rules["settles"]} */
  function settles(moves, key, values) {
    const { type, cells, fillings } = siteOf(key);
    if (["line", "struck", "cell"].includes(type))
      return values.every((move) => Number(move) <= moves.length);
    if (type === "outline") return moves.some((move) => cellsOf(move).join(";") === cells.join(";"));
    return cells.some(
      (cell, place) => moves.filter((m) => cellsOf(m).includes(cell)).length > fillings[place],
    );
  }

  /** @type {Rules["strays"]} */
  function strays(moves) {
    if (winFrom(moves)) return [];
    const first = moves.findIndex((_, place) => !winFrom(moves.slice(0, place + 1)));
    return [...moves.keys()].slice(first);
  }

  return {
    refutes,
    settles,
    strays,
    isSure: () => !hasGivenUp,
    objection: (moves, move) => objectionAt(positionAfter(moves), move),
    won: (moves) => isWon(positionAfter(moves)),
    trouble: (moves) =>
      moves.length === pieces.length && !isWon(positionAfter(moves))
        ? { text: words("noCards"), cells: [] }
        : null,
    next: (moves) => winFrom(moves)?.[moves.length],
    // A step's reason holds only in the answer's own order.
    follows: (moves, move) =>
      [...moves, move].every((one, place) => answer[place] && isSame(one, answer[place])),
  };
}
