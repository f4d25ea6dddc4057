// The tray of pieces, cards or values. Each keeps its place when it is used, so that nothing jumps.

import { data, element, words } from "../data.js";
import { corners, middleOf, positionOf, sum, UNIT } from "../grid.js";
import { cellsOf, copiesLeft } from "../moves.js";
import { game } from "../play/game.js";
import { view } from "../play/view.js";
import { standOf } from "../rules/clearing.js";
import { assignment, clearing } from "../rules/index.js";
import { escaped, fill, moveArt } from "./shapes.js";

/** @import { Move } from "../types.js" */

// A cell's edge in the tray, in pixels. Past the smallest, the tray grows taller, and then scrolls.
const TRAY_EDGES = [72, 64, 58, 52, 47, 43, 39, 36, 33, 30, 27, 24, 22, 20, 18, 16];
const SMALLEST_TILE = 36;

export const tray = element("tray");

/**
 * The middle, width and height of a move, in cell edges.
 * @param {Move} move
 */
function extentOf(move) {
  const points = cellsOf(move).flatMap(corners).map(positionOf);
  const [xs, ys] = [0, 1].map((axis) => points.map((point) => point[axis]));
  const ranges = [xs, ys].map((all) => [Math.min(...all), Math.max(...all)]);
  const [x, y] = assignment ? middleOf(cellsOf(move)) : ranges.map((range) => sum(range) / 2);
  const [width, height] = assignment ? [1.1, 0.5] : ranges.map(([low, high]) => high - low);
  return { x, y, width: width + 0.08, height: height + 0.08 };
}

/**
 * A piece in its present pose, no larger than in the pose that sizes its place.
 * @param {number} piece
 */
function pictureOf(piece) {
  /** @type {Move} */
  const move = [piece, view.poses[piece], 0, 0];
  const [now, usual] = [extentOf(move), extentOf([piece, data.pieces[piece].start, 0, 0])];
  const [width, height] = [Math.max(now.width, usual.width), Math.max(now.height, usual.height)];
  const box = [now.x - width / 2, now.y - height / 2, width, height].map((length) => length * UNIT);
  return `<svg class="art" viewBox="${box.join(" ")}">${moveArt(move)}</svg>`;
}

export function setUpTray() {
  const sizes = data.pieces.map((piece, index) => extentOf([index, piece.start, 0, 0]));
  // There is room for a flat piece to stand up, if it shrinks a little.
  const tallest = Math.max(...sizes.map((size) => size.height));
  const buttons = data.pieces.map((piece, index) => {
    const size = `--width:${sizes[index].width};--height:${Math.max(sizes[index].height, Math.min(tallest, 1.8))}`;
    const caption = piece.caption ? `<small>${escaped(piece.caption)}</small>` : "";
    const seen = `<span aria-hidden="true"><span class="picture"></span>${caption}<b></b></span>`;
    return `<button data-piece="${index}" style="${size}">${seen}<span class="unseen"></span></button>`;
  });
  const stand = clearing?.stand ?? buttons.length;
  const groups = buttons.flatMap((_, i) =>
    i % stand ? [] : [`<div>${buttons.slice(i, i + stand).join("")}</div>`],
  );
  tray.innerHTML = groups.join("");
  tray.classList.toggle("values", assignment !== null);
  tray.classList.toggle("cards", clearing !== null);
  drawTray();
  fitTray();
  addEventListener("resize", fitTray);
}

function fitTray() {
  const areTiles = assignment || data.pieces.every((piece) => piece.poses[0].cells.length === 1);
  tray.classList.toggle("tiles", Boolean(areTiles));
  const edges = TRAY_EDGES.filter((edge) => (areTiles ? edge >= SMALLEST_TILE : edge <= 43));
  tray.classList.remove("tall", "scrolls");
  if (edges.some(fitsTray)) return;
  tray.classList.add("tall");
  tray.classList.toggle("scrolls", !fitsTray(Math.min(...edges)));
}

/**
 * Draw the tray at a size, and tell whether all of it shows.
 * @param {number} edge
 */
function fitsTray(edge) {
  tray.style.setProperty("--edge", `${edge}px`);
  return tray.scrollHeight <= tray.clientHeight && tray.scrollWidth <= tray.clientWidth;
}

export function drawTray() {
  const { moves } = game.state;
  const stand = clearing && standOf(clearing, moves);
  const { hint, stage } = view.teaching ?? {};
  // A step with no place on the board is about a piece.
  const isAboutPiece = hint?.look && stage !== "done" && !hint.cells.length && !hint.points.length;
  const hinted = isAboutPiece ? (hint.ways[0]?.move ?? hint.moves[0])?.[0] : undefined;
  for (const [index, button] of tray.querySelectorAll("button").entries()) {
    const { name, most } = data.pieces[index];
    const left = copiesLeft(moves, index);
    const isWaiting = stand && !stand.includes(index);
    const state = left <= 0 ? "used" : isWaiting ? "waiting" : "ready";
    const hasCopies = most !== null && most > 1 && left > 0;
    button.className = index === hinted ? `${state} hinted` : state;
    button.setAttribute("aria-pressed", String(view.held === index));
    const [picture, count, spoken] = button.querySelectorAll(".picture, b, .unseen");
    fill(picture, pictureOf(index));
    fill(count, hasCopies ? `×${left}` : "");
    fill(spoken, escaped(words(hasCopies ? "copies" : state, { piece: name, left })));
  }
}
