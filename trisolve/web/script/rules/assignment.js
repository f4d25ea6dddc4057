// The rules of an Assignment: each site gets a value. A move may break a rule, which then shows as trouble.

import { data, words } from "../data.js";
import { endsOf, sum } from "../grid.js";
import { cellsOf, memoised } from "../moves.js";
import { boardCells, siteOf } from "../sites.js";

/** @import { Assignment, Cell, Constraint, Move, Objection, Rules } from "../types.js" */

/** @typedef {(number | null)[]} Values The value of each site, or null while it has none. */

/**
 * @param {Assignment} problem
 * @returns {Rules}
 */
export function assignmentRules({ sites, rules, blank, on }) {
  const { answer, pieces } = data;
  const byPlace = new Map(sites.map((site, index) => [String(site.place), index]));
  const byKey = new Map(sites.map((site, index) => [site.key, index]));
  const indexOf = (/** @type {Move} */ move) => byPlace.get(String(move.slice(1))) ?? -1;
  const cellsAt = (/** @type {number} */ site) => siteOf(sites[site].key).cells;
  const valuesAfter = memoised((moves) => {
    /** @type {Values} */
    const values = sites.map((site) => site.given ?? null);
    for (const move of moves) values[indexOf(move)] = move[0];
    return values;
  });
  const truth = valuesAfter(answer).map((value) => value ?? blank);
  const isRight = (/** @type {Move} */ move) => truth[indexOf(move)] === move[0];
  const isNew = (/** @type {Move[]} */ moves, /** @type {Move} */ move) =>
    valuesAfter(moves)[indexOf(move)] === null;

  /**
   * @param {Values} values
   * @param {number} value
   */
  function having(values, value) {
    return [...values.keys()].filter((site) => values[site] === value);
  }

  /**
   * How many of the edges meet at each point.
   * @param {number[]} edges
   */
  function degrees(edges) {
    /** @type {Map<Cell, number>} */
    const counts = new Map();
    for (const point of edges.flatMap((edge) => endsOf(cellsAt(edge))))
      counts.set(point, (counts.get(point) ?? 0) + 1);
    return counts;
  }

  /** @param {number[]} members */
  function isOneGroup(members) {
    const all = new Set(members);
    const reached = new Set(members.slice(0, 1));
    for (const site of reached)
      for (const other of sites[site].beside) if (all.has(other)) reached.add(other);
    return reached.size === all.size;
  }

  /**
   * How a rule is broken, whatever the sites without a value come to hold.
   * @param {Constraint} rule
   * @param {Values} values
   * @returns {Objection | null}
   */
  function breach(rule, values) {
    if (rule.type === "total") {
      const weights = rule.sites.map((site) =>
        values[site] === null ? rule.weights : [rule.weights[values[site]]],
      );
      const [low, high] = [Math.min, Math.max].map((pick) => sum(weights.map((some) => pick(...some))));
      if (rule.totals.some((total) => low <= total && total <= high)) return null;
      return { text: words("clueBroken"), cells: rule.at.length ? rule.at : rule.sites.flatMap(cellsAt) };
    }
    if (rule.type === "different") {
      const set = rule.sites.filter((site) => values[site] !== null && values[site] !== blank);
      const twins = set.filter((site) =>
        set.some((other) => other !== site && values[other] === values[site]),
      );
      return twins.length ? { text: words("repeated"), cells: twins.flatMap(cellsAt) } : null;
    }
    const members = having(values, rule.value);
    const counts = rule.type === "loop" ? [...degrees(members)] : [];
    const forks = counts.filter(([, count]) => count > 2).map(([point]) => point);
    if (forks.length) return { text: words("branches"), cells: [], points: forks };
    if (values.includes(null)) return null;
    if (rule.type === "group") return isOneGroup(members) ? null : { text: words("notJoined"), cells: [] };
    const isLoop = members.length && counts.every(([, count]) => count === 2) && isOneGroup(members);
    return isLoop ? null : { text: words("notOneLoop"), cells: [] };
  }

  /** @type {Rules["trouble"]} */
  function trouble(moves) {
    const found = rules.flatMap((rule) => breach(rule, valuesAfter(moves)) ?? []);
    if (!found.length) return null;
    const cells = found.flatMap((one) => one.cells).filter((cell) => boardCells.has(cell));
    return { text: found[0].text, cells, points: found.flatMap((one) => one.points ?? []) };
  }

  /** @type {Rules["won"]} */
  function won(moves) {
    const values = valuesAfter(moves).map((value) => value ?? blank);
    return !values.includes(null) && !rules.some((rule) => breach(rule, values));
  }

  return {
    trouble,
    won,
    objection: (moves, move) => (isNew(moves, move) ? null : { text: words("taken"), cells: cellsOf(move) }),
    strays: (moves) => moves.flatMap((move, place) => (isRight(move) ? [] : [place])),
    next: (moves) => answer.find((move) => isNew(moves, move)),
    follows: (moves, move) => isRight(move) && isNew(moves, move),
    settles: (moves, key) => valuesAfter(moves)[byKey.get(key) ?? -1] !== null,
    refutes: (key, values) =>
      pieces.length > 2 &&
      key.startsWith(on) &&
      !values.includes(pieces[truth[byKey.get(key) ?? -1] ?? 0].label),
  };
}
