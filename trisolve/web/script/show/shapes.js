// SVG as text. Whatever is not Python's own markup goes through `escaped`.

import { data } from "../data.js";
import { centre, corners, isUp, middleOf, positionOf, UNIT } from "../grid.js";
import { cellsOf, poseOf } from "../moves.js";
import { clearing } from "../rules/index.js";

/** @import { Cell, Move, Pair } from "../types.js" */

/** @type {WeakMap<Element, string>} */
const shown = new WeakMap();

/**
 * Replace an element's content only if it differs, so that animations and focus go on undisturbed.
 * @param {Element} target
 * @param {string} markup
 * @returns {boolean} Whether it did differ.
 */
export function fill(target, markup) {
  if (shown.get(target) === markup) return false;
  target.innerHTML = markup;
  shown.set(target, markup);
  return true;
}

/** @param {string | number} text */
export function escaped(text) {
  return String(text).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

/** @param {Pair} xy */
export function units([x, y]) {
  return `${(x * UNIT).toFixed(2)} ${(y * UNIT).toFixed(2)}`;
}

/**
 * @param {Pair} at
 * @param {string} markup
 */
export function placed(at, markup) {
  return `<g transform="translate(${units(at)})">${markup}</g>`;
}

/**
 * @param {string} style A class.
 * @param {Pair[][]} runs
 * @param {boolean} [closed]
 */
export function path(style, runs, closed = false) {
  const steps = runs.map((run) => `M${run.map(units).join("L")}${closed ? "Z" : ""}`);
  return runs.length ? `<path class="${style}" d="${steps.join("")}"/>` : "";
}

/**
 * @param {string} style
 * @param {Pair} at
 * @param {number} radius
 */
export function circle(style, at, radius) {
  return placed(at, `<circle class="${style}" r="${radius * UNIT}"/>`);
}

/**
 * @param {string} style
 * @param {Pair} at
 * @param {string} text
 * @param {number} size
 */
export function label(style, at, text, size) {
  const height = size * UNIT;
  return placed(
    at,
    `<text class="${style}" y="${0.36 * height}" font-size="${height}">${escaped(text)}</text>`,
  );
}

/**
 * @param {string} style
 * @param {Cell[]} cells
 */
export function shaded(style, cells) {
  return path(
    style,
    [...new Set(cells)].map((cell) => corners(cell).map(positionOf)),
    true,
  );
}

/**
 * The border of some cells, moved inwards by `gap`.
 * @param {string} style
 * @param {Cell[]} cells
 * @param {number} [gap]
 */
export function outlined(style, cells, gap = 0) {
  const sides = cells.flatMap((cell) => corners(cell).map((point, i, all) => [point, all[(i + 1) % 3]]));
  const inner = new Set(sides.map(([from, to]) => `${to} ${from}`));
  const border = sides.filter(([from, to]) => !inner.has(`${from} ${to}`));
  const loops = [];
  while (border.length) {
    const loop = [];
    for (let at = 0; at >= 0; ) {
      const [[from, to]] = border.splice(at, 1);
      loop.push(positionOf(from));
      at = border.findIndex(([start]) => start === to);
    }
    loops.push(shrunk(loop, gap));
  }
  return path(style, loops, true);
}

/**
 * @param {Pair[]} loop
 * @param {number} gap
 * @returns {Pair[]}
 */
function shrunk(loop, gap) {
  return loop.map(([x, y], i) => {
    const [before, after] = [loop[(i || loop.length) - 1], loop[(i + 1) % loop.length]];
    const [ax, ay, bx, by] = [before[1] - y, x - before[0], y - after[1], after[0] - x];
    const reach = gap / (1 + ax * bx + ay * by);
    return [x + (ax + bx) * reach, y + (ay + by) * reach];
  });
}

/**
 * A tile of a Clearing, round its own centre.
 * @param {Cell} cell
 * @param {number} colour
 */
export function tileArt(cell, colour) {
  return clearing?.tileArt[colour][isUp(cell) ? 0 : 1] ?? "";
}

/**
 * A move as its kind draws it.
 * @param {Move} move
 * @param {boolean} [isNamed] Whether a letter on the board names it already, in place of its one label.
 */
export function moveArt(move, isNamed = false) {
  const { art, turns, mirror } = poseOf(move);
  const cells = cellsOf(move);
  if (art === undefined) {
    const tiles = cells.map((cell) => placed(centre(cell), tileArt(cell, data.pieces[move[0]].colour ?? 0)));
    return shaded("backing", cells) + tiles.join("");
  }
  const [cos, sin] = [Math.cos((turns * Math.PI) / 3), Math.sin((turns * Math.PI) / 3)];
  const side = mirror ? -1 : 1;
  const { body, labels } = data.art[art];
  const upright = (isNamed && labels.length === 1 ? [] : labels).map(([x, y, text]) =>
    placed([side * x * cos - y * sin, side * x * sin + y * cos], text),
  );
  return placed(
    middleOf(cells),
    `<g transform="rotate(${60 * turns}) scale(${side} 1)">${body}</g>${upright.join("")}`,
  );
}
