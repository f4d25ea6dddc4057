// The board: the moves so far, the lines that clear, the piece in hand and the cursor.

import { data, element } from "../data.js";
import { centre, distance, middleOf, sum, UNIT } from "../grid.js";
import { cellsOf, cornersOf } from "../moves.js";
import { game, isSolved } from "../play/game.js";
import { liveMarks } from "../play/pencil.js";
import { view } from "../play/view.js";
import { positionAfter } from "../rules/clearing.js";
import { assignment, clearing, rules } from "../rules/index.js";
import { lineOf } from "../sites.js";
import { highlighted, hintArt, marksArt } from "./marks.js";
import { circle, fill, label, moveArt, outlined, path, placed, shaded, tileArt } from "./shapes.js";

/** @import { Position } from "../rules/clearing.js" */
/** @import { Cell, Clearing, Move, Pair } from "../types.js" */

// A cell's edge in pixels. A board that would have smaller cells scrolls.
const SMALLEST_EDGE = 24;
const LARGEST_EDGE = 150;

export const boardElement = /** @type {SVGSVGElement} */ (element("stage").querySelector("svg"));

export function setUpBoard() {
  element("over").innerHTML = data.board.over;
  boardElement.classList.toggle("on-edges", assignment?.on === "edge");
  new ResizeObserver(fitBoard).observe(element("stage"));
}

function fitBoard() {
  const stage = element("stage");
  const { width, height } = boardElement.viewBox.baseVal;
  const fitting = Math.min(stage.offsetWidth / width, stage.offsetHeight / height) * UNIT;
  const edge = Math.min(Math.max(fitting, SMALLEST_EDGE), LARGEST_EDGE);
  boardElement.style.width = `${Math.floor((edge * width) / UNIT)}px`;
  stage.classList.toggle("scrolls", fitting < edge);
}

/** A Clearing leaves room for the circles at its lines' ends only while they show. */
function frameBoard() {
  const hasCircles = isPlanning() || liveMarks().some(([key]) => lineOf(key));
  const box = (clearing && !hasCircles ? clearing.screen.box : data.board.box).join(" ");
  if (boardElement.getAttribute("viewBox") === box) return;
  boardElement.setAttribute("viewBox", box);
  fitBoard();
}

/**
 * @param {{clientX: number, clientY: number}} event
 * @returns {Pair}
 */
export function spotOf({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(boardElement.getScreenCTM()?.inverse());
  return [x / UNIT, y / UNIT];
}

/** Whether pencil work is going on, which is done on the starting board as it is printed. */
function isPlanning() {
  return view.pencil !== null || (view.teaching?.hint.keys.length ?? 0) > 0;
}

/** @param {Clearing} problem */
function lookOf(problem) {
  return isPlanning() ? problem.paper : problem.screen;
}

/**
 * @param {Clearing} problem
 * @param {Position} position
 * @param {Cell} cell
 */
function tileOn(problem, { first, tiles }, cell) {
  return first.has(cell) ? lookOf(problem).tiles[cell] : tileArt(cell, tiles.get(cell) ?? 0);
}

/** @param {Clearing} problem */
function tilesArt(problem) {
  const position = positionAfter(game.state.moves);
  const gone = isPlanning() ? Object.keys(problem.tiles).filter((cell) => !position.tiles.has(cell)) : [];
  const traces = gone.map((cell) => placed(centre(cell), problem.paper.tiles[cell]));
  const tiles = [...position.tiles.keys()].map((cell) =>
    placed(centre(cell), tileOn(problem, position, cell)),
  );
  return `<g class="traces">${traces.join("")}</g>${tiles.join("")}`;
}

/**
 * The tiles that the last move cleared, which vanish in a wave from its piece, and the lines that took them.
 * @param {Clearing} problem
 * @param {Move[]} moves
 */
function clearedArt(problem, moves) {
  const [before, after] = [moves.slice(0, -1), moves].map(positionAfter);
  const move = moves[moves.length - 1];
  const origin = middleOf(cellsOf(move));
  const cells = [...before.tiles.keys(), ...cellsOf(move)].filter((cell) => !after.tiles.has(cell));
  const tiles = cells.map((cell) => {
    const art = before.tiles.has(cell)
      ? tileOn(problem, before, cell)
      : tileArt(cell, data.pieces[move[0]].colour ?? 0);
    const delay = Math.round(260 + 70 * distance(origin, centre(cell)));
    return placed(centre(cell), `<g class="vanishing" style="animation-delay:${delay}ms">${art}</g>`);
  });
  const points =
    problem.target === null ? "" : label("points", origin, `+${after.score - before.score}`, 0.6);
  const beams = after.cleared.map((line) => line.ends);
  return tiles.join("") + path("beam", beams) + points;
}

function movesArt() {
  if (clearing) return tilesArt(clearing);
  const { moves } = game.state;
  const isWon = isSolved();
  const letters = data.problem.form === "cover" ? data.problem.letters : {};
  const pieces = moves.map((move, place) => {
    if (isWon && move[0] === assignment?.blank) return "";
    const isNamed = cellsOf(move).some((cell) => cell in letters && data.board.texts[cell]);
    const style = isWon ? "cheering" : moves === view.fresh && place === moves.length - 1 ? "landing" : "";
    const delay = isWon ? Math.round(70 * sum(middleOf(cellsOf(move)))) : 0;
    return `<g class="${style}" style="animation-delay:${delay}ms">${moveArt(move, isNamed)}</g>`;
  });
  return pieces.join("");
}

function ghostArt() {
  const { ghost } = view;
  if (!ghost) return "";
  const { moves } = game.state;
  const objection = rules.objection(moves, ghost);
  const lines = clearing && !objection ? positionAfter([...moves, ghost]).cleared : [];
  return [
    ...lines.map((line) => shaded("full", line.cells) + outlined("ring about-to-clear", line.cells)),
    `<g class="${objection ? "ghost refused" : "ghost"}">${moveArt(ghost)}</g>`,
    outlined(objection ? "ring wrong crossed" : "ring made", cellsOf(ghost)),
    objection ? highlighted("wrong", objection) : "",
  ].join("");
}

function cursorArt() {
  const { cursor, ghost } = view;
  if (!cursor || ghost) return "";
  return cursor.type === "cell" ? outlined("cursor", cursor.cells, 0.05) : circle("cursor", cursor.at, 0.24);
}

/**
 * Draw a layer, and scroll a large board to what is new in it.
 * @param {string} id
 * @param {string} markup
 */
function fillInView(id, markup) {
  if (fill(element(id), markup) && markup && element("stage").matches(".scrolls")) {
    element(id).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

export function drawBoard() {
  frameBoard();
  const trouble = rules.trouble(game.state.moves);
  const known = new Map(game.state.moves.flatMap(cornersOf));
  for (const mark of boardElement.querySelectorAll("[data-point]")) {
    mark.setAttribute("display", known.has(mark.getAttribute("data-point") ?? "") ? "none" : "inline");
  }
  boardElement.classList.toggle("slate", clearing !== null && !isPlanning());
  fill(element("under"), clearing ? lookOf(clearing).ground : data.board.under);
  fill(element("moves"), movesArt());
  fill(element("cleared"), clearing && view.fresh && !isPlanning() ? clearedArt(clearing, view.fresh) : "");
  fill(element("marks"), isSolved() ? "" : marksArt());
  fillInView(
    "taught",
    hintArt() + (trouble && (assignment || !view.ghost) ? highlighted("wrong", trouble) : ""),
  );
  fillInView("hand", ghostArt() + cursorArt());
}
