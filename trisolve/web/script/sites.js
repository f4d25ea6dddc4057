// Sites: the places that take a pencil mark or a value.
//
// A key is "type:cells" or "type:cells:fillings", such as "edge:0,1;0,2". A cell, a point, an edge and a line
// are sites. Hints also write a "card" on a cell, the "outline" of a card, the moves "struck" off a line,
// and a way that is "excluded".
// The fillings say which time is meant, from 0, for cells that are filled more than once.

import { data, words } from "./data.js";
import { around, corners, isUp, middleOf, neighbours, pairOf, sortedCells } from "./grid.js";

/** @import { Cell, Pair } from "./types.js" */

/** @typedef {{key: string, type: string, cells: Cell[], fillings: number[], at: Pair}} Site */

export const boardCells = new Set(data.problem.board);
const strips = data.problem.form === "clearing" ? data.problem.lines : [];

/**
 * @param {string} key
 * @returns {Site}
 */
export function siteOf(key) {
  const [type, places, fillings] = key.split(":");
  const cells = type === "point" ? around(places) : places.split(";");
  return {
    key,
    type,
    cells,
    fillings: fillings ? fillings.split(",").map(Number) : cells.map(() => 0),
    at: lineOf(key)?.box ?? middleOf(cells),
  };
}

/** @param {string} key */
export function lineOf(key) {
  return strips.find((line) => line.key === key.replace("struck", "line"));
}

/** @returns {string[]} */
function siteKeys() {
  const { problem } = data;
  if (problem.form === "assignment")
    return problem.sites.filter((site) => site.place).map((site) => site.key);
  const cells = problem.form === "cover" ? problem.cells : problem.board;
  const open = new Set(cells);
  const edges = cells.flatMap((cell) =>
    neighbours(cell)
      .filter((other) => isUp(cell) && open.has(other))
      .map((other) => sortedCells([cell, other]).join(";")),
  );
  return [
    ...cells.map((cell) => `cell:${cell}`),
    ...edges.map((edge) => `edge:${edge}`),
    ...[...new Set(cells.flatMap(corners))].map((point) => `point:${point}`),
    ...strips.map((line) => line.key),
  ];
}

export const allSites = siteKeys().map(siteOf);

/** @param {Cell} cell */
export function cellName(cell) {
  const [row, col] = pairOf(cell);
  const pairs = data.problem.board.map(pairOf);
  const place = pairs.filter((other) => other[0] === row && other[1] <= col).length;
  return words("cell", { place, row: new Set(pairs.map(([r]) => r).filter((r) => r <= row)).size });
}

/**
 * A site as a screen reader calls it.
 * @param {Site} site
 */
export function siteName({ key, type, cells, at }) {
  const cell = cells.find((one) => boardCells.has(one)) ?? cells[0];
  if (type === "line") return lineOf(key)?.name ?? "";
  if (type !== "edge" && type !== "point") return cellName(cell);
  const [x, y] = middleOf([cell]);
  const side = Math.abs(at[0] - x) > 0.1 ? (at[0] < x ? "Left" : "Right") : at[1] < y ? "Top" : "Bottom";
  return words(type + side, { cell: cellName(cell) });
}
