// Pencil marks, and what a hint draws.

import { centre, endsOf, isUp, positionOf } from "../grid.js";
import { cellsOf } from "../moves.js";
import { liveMarks } from "../play/pencil.js";
import { view } from "../play/view.js";
import { assignment, clearing } from "../rules/index.js";
import { boardCells, lineOf, siteOf } from "../sites.js";
import { circle, label, moveArt, outlined, path, shaded } from "./shapes.js";

/** @import { Site } from "../sites.js" */
/** @import { Cell, Move, Pair, Way } from "../types.js" */

const LAYERS = ["outline", "line", "struck", "edge", "cell", "card", "point"];

/**
 * Values in one row or several, the smaller the more there are.
 * @param {string} style
 * @param {Pair} at
 * @param {string[]} values
 * @param {number} largest
 */
function written(style, [x, y], values, largest) {
  const across = Math.ceil(values.length / (values.length > 6 ? 3 : values.length > 2 ? 2 : 1));
  const rows = values.flatMap((_, i) => (i % across ? [] : [values.slice(i, i + across).join(" ")]));
  const size = Math.max(
    0.12,
    Math.min(largest, 0.42 / rows.length, 0.78 / Math.max(...rows.map((row) => row.length))),
  );
  return rows.map((row, i) => label(style, [x, y + (i - (rows.length - 1) / 2) * size], row, size)).join("");
}

/**
 * A wall along an edge, or a bond across it.
 * @param {string} style
 * @param {Site} site
 * @param {string} value
 */
function edgeMark(style, { cells, at }, value) {
  const share = value === "wall" ? 0.84 : 0.42;
  const ends = value === "wall" ? endsOf(cells).map(positionOf) : cells.map(centre);
  /** @type {Pair[]} */
  const run = ends.map(([x, y]) => [at[0] + (x - at[0]) * share, at[1] + (y - at[1]) * share]);
  return path(`casing ${value}`, [run]) + path(`${style} ${value}`, [run]);
}

/**
 * @param {string} style
 * @param {Site} site
 * @param {string[]} values
 * @param {Set<string>} keys Those of all the marks, since a cell that is filled twice shares its room.
 */
function cellMark(style, { type, cells: [cell], fillings: [filling], at: [x, y] }, values, keys) {
  const isShared = filling > 0 || keys.has(`${type}:${cell}:1`);
  const left = isShared ? x + 0.15 * (filling ? 1 : -1) : x;
  const towardsTip = isUp(cell) ? -1 : 1;
  if (type === "card") {
    /** @type {Pair} */
    const at = [x + (left - x) * 0.6, y + 0.27 * towardsTip];
    return circle(`${style} badge`, at, 0.095) + label("on-badge", at, values.join(""), 0.15);
  }
  if (isShared)
    return label(style, [left, y - 0.1 * towardsTip], values.join(""), values.length > 1 ? 0.16 : 0.26);
  // A starting tile's own number is in the middle.
  if (clearing?.numbers[cell]) return label(style, [x + 0.25, y - 0.16 * towardsTip], values.join(""), 0.2);
  return written(style, [x, y], values, 0.32);
}

/**
 * @param {string} style
 * @param {Site} site
 * @param {string[]} values
 * @param {Set<string>} keys
 */
function markArt(style, site, values, keys) {
  const { type, key, cells, at } = site;
  if (type === "outline") {
    const badge = cellMark(style, siteOf(`card:${cells[0]}`), values, keys);
    return outlined("casing plan", cells, 0.05) + outlined(`${style} plan`, cells, 0.05) + badge;
  }
  if (type === "line")
    return path(`${style} strip`, [lineOf(key)?.ends ?? []]) + written(style, at, values, 0.3);
  if (type === "struck") {
    const y = at[1] + (keys.has(key.replace("struck", "line")) ? 0.3 : 0);
    return label(`${style} struck`, [at[0], y], values.join(" "), 0.2);
  }
  if (type === "edge" && !assignment) return edgeMark(style, site, values[0]);
  if (type === "cell" || type === "card") return cellMark(style, site, values, keys);
  return (type === "point" ? circle("box", at, 0.24) : "") + written(style, at, values, 0.32);
}

/**
 * Once a card is outlined, its walls, bonds and badges only clutter the board.
 * @param {[string, string[]][]} marks
 */
function uncluttered(marks) {
  const outlines = marks.filter(([key]) => key.startsWith("outline"));
  return marks.filter(([key, [value]]) => {
    const { type, cells } = siteOf(key);
    return !outlines.some(([outline, [card]]) => {
      const inside = cells.filter((cell) => siteOf(outline).cells.includes(cell)).length;
      if (type === "card") return inside && value === card;
      return type === "edge" && inside === (value === "bond" ? 2 : 1);
    });
  });
}

export function marksArt() {
  const marks = uncluttered(liveMarks());
  const keys = new Set(marks.map(([key]) => key));
  const { hint } = view.teaching ?? {};
  const styleOf = (/** @type {string} */ key) => {
    if (!hint?.keys.includes(key)) return "pencil";
    return hint.isMistake ? "pencil wrong" : view.teaching?.stage === "done" ? "pencil new" : "pencil";
  };
  const hasBoxes = clearing && (view.pencil?.on.includes("line") ?? false);
  const boxes = clearing?.lines.filter((line) => hasBoxes || keys.has(line.key)) ?? [];
  const layers = LAYERS.flatMap((type) => marks.filter(([key]) => key.startsWith(type)));
  return (
    boxes.map((line) => circle("box", line.box, 0.2)).join("") +
    layers.map(([key, values]) => markArt(styleOf(key), siteOf(key), values, keys)).join("")
  );
}

/**
 * The cells and points that a message is about.
 * @param {string} style
 * @param {{cells: Cell[], points?: Cell[]}} place
 */
export function highlighted(style, { cells, points = [] }) {
  const rings = points.map((point) => circle(`ring ${style}`, positionOf(point), 0.3));
  return (
    shaded(`wash ${style}`, cells) + outlined(`ring ${style}`, [...new Set(cells)], 0.03) + rings.join("")
  );
}

/**
 * @param {string} style
 * @param {Move} move
 */
function ringed(style, move) {
  const cells = cellsOf(move);
  if (!assignment || assignment.on === "cell") return highlighted(style, { cells });
  return circle(`ring ${style}`, siteOf(`cell:${cells.join(";")}`).at, 0.3);
}

/**
 * @param {Way} way
 * @param {number} place
 * @param {boolean} isAlone
 */
function wayArt({ cells, move, crossed, fails }, place, isAlone) {
  const style = `way way-${place % 4}${crossed ? " crossed" : ""}`;
  const own = cells.filter((cell) => boardCells.has(cell));
  const art = move && isAlone ? `<g class="trial">${moveArt(move)}</g>` : "";
  const gap = isAlone ? 0.03 : 0.03 + 0.062 * (place % 4);
  const border = assignment ? "" : outlined("casing way", own, gap) + outlined(style, own, gap);
  const crosses = isAlone ? fails.map((cell) => label("pencil wrong", centre(cell), "✕", 0.42)) : [];
  return (isAlone && !move ? shaded(`wash ${style}`, own) : art) + border + crosses.join("");
}

export function hintArt() {
  if (!view.teaching) return "";
  const { hint, stage, way } = view.teaching;
  if (!hint.look) {
    const style = hint.isMistake ? "wrong" : "focus";
    const rings = hint.keys.map((key) => circle("ring wrong", siteOf(key).at, 0.32));
    return stage === "done" ? "" : [...hint.moves.map((move) => ringed(style, move)), ...rings].join("");
  }
  if (stage === "done") return clearing ? "" : hint.moves.map((move) => ringed("made", move)).join("");
  const focus = highlighted("focus", hint);
  if (stage === "look") return focus;
  // Outlines cannot tell apart ways that lie on the same cells, so those show only one at a time.
  if (way === null && hint.ways.length > 1 && new Set(hint.ways.map((one) => String(one.cells))).size === 1)
    return focus;
  const ways = hint.ways.map((one, place) =>
    way === null || way === place ? wayArt(one, place, way !== null || hint.ways.length === 1) : "",
  );
  const lines = hint.ways.length ? [] : hint.keys.flatMap((key) => lineOf(key)?.cells ?? []);
  return focus + highlighted("chosen-line", { cells: lines }) + ways.join("");
}
