// Mouse, pen and touch: dragging and tapping.

import { element } from "../data.js";
import { cellAt, distance, least, middleOf, UNIT } from "../grid.js";
import { cellsOf, copiesLeft } from "../moves.js";
import { activeSites, choosePiece, isWriting, write } from "../play/actions.js";
import { game, isSolved } from "../play/game.js";
import { aim, drop, hover, isSingle, lift, placedOn, putBack, take, turn } from "../play/hand.js";
import { toggleMark } from "../play/pencil.js";
import { nextValue, setValue, valueAt } from "../play/values.js";
import { view } from "../play/view.js";
import { assignment, rules } from "../rules/index.js";
import { boardElement, spotOf } from "../show/board.js";
import { redraw, redrawing } from "../show/index.js";
import { fill, moveArt, placed } from "../show/shapes.js";
import { tray } from "../show/tray.js";

/** @import { Site } from "../sites.js" */
/** @import { Move, Pair } from "../types.js" */

// In pixels: how far a press moves before it is a drag, and how far above a finger a dragged piece floats.
const DRAG_START = 7;
const ABOVE_FINGER = 56;
// In cell edges: how near a tap must be to a site, and how near a stroke must pass to write on one.
const TAP_REACH = 0.6;
const STROKE_REACH = 0.22;

/**
 * @typedef {object} Press
 * @property {PointerEvent} start
 * @property {number | null} piece The piece of the tray that it began on.
 * @property {Pair | null} grip From the pointer to the middle of the piece, once that is being dragged.
 * @property {Site | null} first The first site of a stroke that writes.
 */

/** @type {Press | null} */
let press = null;

/**
 * @param {Pair} spot
 * @param {number} reach
 */
function siteNear(spot, reach) {
  const sites = activeSites();
  const own = sites.find((site) => site.key === `cell:${cellAt(spot)}`);
  const isOnlyCells = sites.every((site) => site.type === "cell");
  const nearest = isOnlyCells ? own : least(sites, (site) => distance(site.at, spot));
  return nearest && distance(nearest.at, spot) < reach ? nearest : null;
}

/** @param {PointerEvent} event */
function begin(event) {
  if (event.button !== 0 || !event.isPrimary || !(event.target instanceof Element)) return;
  const piece = event.target.closest("[data-piece]")?.getAttribute("data-piece");
  if (piece ? assignment : event.target !== boardElement || isSolved()) return;
  press = { start: event, piece: piece ? Number(piece) : null, grip: null, first: null };
}

/**
 * Take hold of what a drag began on, if it is a piece.
 * @param {Press} from
 * @returns {Pair | null}
 */
function gripOf({ start, piece }) {
  const spot = spotOf(start);
  const clientY = start.clientY - (start.pointerType === "touch" ? ABOVE_FINGER : 0);
  /** @type {Pair} */
  const above = [0, spotOf({ clientX: start.clientX, clientY })[1] - spot[1]];
  if (piece !== null) {
    if (copiesLeft(game.state.moves, piece) <= 0) return null;
    if (view.held !== piece) take(piece);
    return above;
  }

  const under = placedOn(cellAt(spot));
  if (under && !isAimedAt(spot)) lift(under);
  if (!view.ghost || !isAimedAt(spot)) return view.held === null ? null : above;
  const [x, y] = middleOf(cellsOf(view.ghost));
  return [x - spot[0], y - spot[1]];
}

/**
 * A stroke gives each site that it passes what it gave the first, and one undo takes it all back.
 * @param {Press} stroke
 * @param {PointerEvent} event
 */
function continueStroke(stroke, event) {
  const site = siteNear(spotOf(event), STROKE_REACH);
  if (!site || isSolved()) return;
  const { first } = stroke;
  const has = (/** @type {Site} */ one) =>
    game.state.marks[one.key]?.includes(view.pencil?.value ?? "") ?? false;
  if (!first || view.pencil?.value === "") {
    stroke.first = site;
    write(site);
  } else if (!view.pencil) setValue(site, valueAt(first), true);
  else if (has(site) !== has(first)) toggleMark(site, view.pencil.value, true);
}

/**
 * The dragged piece follows the pointer smoothly, over the place where it would land.
 * @param {Pair | null} spot
 */
function float(spot) {
  const floating = element("floating");
  if (!spot || view.held === null) return fill(floating, "");
  /** @type {Move} */
  const move = [view.held, view.poses[view.held], 0, 0];
  const [x, y] = middleOf(cellsOf(move));
  const at = new DOMPoint(spot[0] * UNIT, spot[1] * UNIT).matrixTransform(
    boardElement.getScreenCTM() ?? undefined,
  );
  floating.style.transform = `translate(${at.x}px, ${at.y}px) scale(${boardElement.getScreenCTM()?.a})`;
  fill(floating, placed([-x, -y], moveArt(move)));
}

/** @param {PointerEvent} event */
function follow(event) {
  if (!press) return event.target === boardElement && !isSolved() ? preview(event) : undefined;
  if (event.pointerId !== press.start.pointerId) return;
  const moved = distance([event.clientX, event.clientY], [press.start.clientX, press.start.clientY]);
  if (!press.grip && !press.first && moved < DRAG_START) return;
  if (press.piece === null && isWriting()) {
    if (!press.first) continueStroke(press, press.start);
    continueStroke(press, event);
  } else {
    press.grip ??= gripOf(press);
    if (!press.grip) return;
    const [x, y] = spotOf(event);
    /** @type {Pair} */
    const spot = [x + press.grip[0], y + press.grip[1]];
    aim(spot, true);
    float(spot);
  }
  redraw();
}

/**
 * A mouse shows what a click would do.
 * @param {PointerEvent} event
 */
function preview(event) {
  const spot = spotOf(event);
  if (isWriting()) view.cursor = siteNear(spot, TAP_REACH);
  else if (placedOn(cellAt(spot))) hover(null);
  else if (!isAimedAt(spot) || !view.lifted) aim(spot, false);
  redraw();
}

/** @param {Pair} spot */
function isAimedAt(spot) {
  return view.ghost !== null && cellsOf(view.ghost).includes(cellAt(spot));
}

/** @param {Pair} spot */
function tap(spot) {
  if (isWriting()) {
    const site = siteNear(spot, TAP_REACH);
    return site ? write(site) : undefined;
  }
  const { held } = view;
  const under = placedOn(cellAt(spot));
  if (under) {
    lift(under);
    // Another digit takes the place of the one that was there.
    if (held === null || !isSingle(held) || copiesLeft(game.state.moves, held) < Infinity) return;
    if (held === under[0]) return hover(null);
    Object.assign(view, { held, ghost: null });
  }
  if (!view.ghost || !isAimedAt(spot) || rules.objection(game.state.moves, view.ghost)) aim(spot, false);
  drop();
}

/** @param {PointerEvent} event */
function end(event) {
  if (!press || event.pointerId !== press.start.pointerId) return;
  const { piece, grip, first } = press;
  press = null;
  float(null);
  if (event.type === "pointercancel" || first) return;
  if (grip) return view.ghost ? drop() : putBack();
  if (piece === null) tap(spotOf(event));
  else choosePiece(piece);
}

/**
 * The other button turns the piece in hand, or marks a site as blank.
 * @param {MouseEvent} event
 */
function otherButton(event) {
  event.preventDefault();
  if (press?.start.pointerType === "touch" || isSolved()) return;
  const site = assignment && !view.pencil ? siteNear(spotOf(event), TAP_REACH) : null;
  if (site) setValue(site, nextValue(site, assignment?.blank ?? null));
  else if (!isWriting()) turn();
}

export function listenToPointer() {
  for (const surface of [boardElement, tray]) {
    surface.addEventListener("pointerdown", (event) => begin(/** @type {PointerEvent} */ (event)));
  }
  boardElement.addEventListener("contextmenu", redrawing(otherButton));
  boardElement.addEventListener(
    "pointerleave",
    redrawing(() => Object.assign(view, { cursor: null })),
  );
  addEventListener("pointermove", follow);
  addEventListener("pointerup", (event) => press && redrawing(end)(event));
  addEventListener("pointercancel", redrawing(end));
}
