// All that stands round the board: the clues, the message, the pencils, the buttons, the timer and the finish.

import { data, element, words } from "../data.js";
import { pencilCase } from "../play/actions.js";
import { game, isSolved } from "../play/game.js";
import { markName } from "../play/pencil.js";
import { view } from "../play/view.js";
import { positionAfter } from "../rules/clearing.js";
import { assignment, clearing } from "../rules/index.js";
import { escaped, fill } from "./shapes.js";

/** @import { Clearing, Pose } from "../types.js" */

const CONFETTI = 36;

/**
 * A plain single cell has an up pose and a down pose, between which it changes by itself.
 * @param {Pose[]} poses
 */
function canTurn(poses) {
  const isPlainCell = poses[0].cells.length === 1 && !poses[0].corners;
  return poses.length > (isPlainCell ? 2 : 1);
}

export function setUpPanels() {
  const buttons = pencilCase.map(({ on, value }, place) => {
    const name = value ? markName(on[0], value) : words("erase");
    return `<button data-pencil="${place}">${escaped(name)}</button>`;
  });
  element("pencils").innerHTML = buttons.join("");
  const poses = assignment ? [] : data.pieces.map((piece) => piece.poses);
  element("turn").hidden = !poses.some(canTurn);
  element("flip").hidden = !poses.some((some) => some.some((pose) => pose.mirror));
  element("release").hidden = Boolean(assignment);
  element("pencil").hidden = !data.pencils.length;
}

/**
 * Each move with the number of lines that it must clear, or else the score against its target.
 * @param {Clearing} problem
 */
function progressOf({ clears, target, lineCounts }) {
  const { moves } = game.state;
  if (target !== null) {
    const { score } = positionAfter(moves);
    const bar = `<progress max="${target}" value="${score}" aria-hidden="true"></progress>`;
    return `<p class="score">${escaped(words("score", { score, target }))}${bar}</p>`;
  }
  const items = (clears ?? []).map((count, place) => {
    const state =
      place < moves.length ? ' class="made"' : place === moves.length ? ' aria-current="step"' : "";
    const name = words(place < moves.length ? "cleared" : "mustClear", {
      move: place + 1,
      lines: lineCounts[count],
    });
    const seen = `<span aria-hidden="true"><small>${place + 1}</small><b>${count}</b></span>`;
    return `<li${state}>${seen}<span class="unseen">${escaped(name)}</span></li>`;
  });
  const heading = `<span aria-hidden="true"><small>${escaped(words("move"))}</small><b>${escaped(words("clears"))}</b></span>`;
  return items.length ? `${heading}<ol>${items.join("")}</ol>` : "";
}

/** A button for each way that a hint lists, which shows that way alone. */
function drawWays() {
  const ways = view.teaching?.stage === "why" ? view.teaching.hint.ways : [];
  const buttons = ways.map(({ label, crossed }, place) => {
    const name = words(crossed ? "crossedWay" : "way", { number: place + 1, label });
    const isDistinct = label && ways.filter((way) => way.label === label).length === 1;
    const text = `${escaped(isDistinct ? label : place + 1)}${crossed ? " ✕" : ""}`;
    const both = `<span aria-hidden="true">${text}</span><span class="unseen">${escaped(name)}</span>`;
    return `<button data-way="${place}" class="way-${place % 4}">${both}</button>`;
  });
  fill(element("ways"), ways.length > 1 ? buttons.join("") : "");
  pressOnly(element("ways"), view.teaching?.way ?? -1);
}

/**
 * @param {HTMLElement} group
 * @param {number} pressed
 */
function pressOnly(group, pressed) {
  for (const [place, button] of [...group.children].entries()) {
    button.setAttribute("aria-pressed", String(place === pressed));
  }
}

/** @param {number} seconds */
export function clockTime(seconds) {
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  return (parts[0] ? parts : parts.slice(1)).map((n, i) => String(n).padStart(i ? 2 : 1, "0")).join(":");
}

function drawFinish() {
  element("result").textContent = words(game.hints ? "withHints" : "withoutHints", { hints: game.hints });
  element("time").textContent = clockTime(game.seconds);
  const pieces = Array.from({ length: isSolved() && view.fresh ? CONFETTI : 0 }, (_, i) => {
    const style = `left:${(i * 37) % 100}%;--hue:${i * 47};--drift:${((i * 53) % 40) - 20}vw`;
    return `<i style="${style};animation-delay:${300 + ((i * i * 131) % 900)}ms"></i>`;
  });
  fill(element("confetti"), pieces.join(""));
}

export function drawPanels() {
  const { text, tone } = view.message;
  document.body.dataset.state = isSolved() ? "solved" : "playing";
  element("message").className = tone;
  fill(element("status"), escaped(text));
  fill(element("clues"), clearing ? progressOf(clearing) : "");
  drawWays();
  drawFinish();
  element("pencils").hidden = !view.pencil;
  element("pencil").setAttribute("aria-pressed", String(view.pencil !== null));
  pressOnly(element("pencils"), view.pencil ? pencilCase.indexOf(view.pencil) : -1);
  element("hint").dataset.stage = view.teaching?.stage ?? "";
  // An idle button is dimmed and not disabled, so that it keeps the focus and can say why it does nothing.
  const uses = { undo: game.past.length, redo: game.future.length, back: game.bookmark };
  for (const [id, use] of Object.entries(uses)) element(id).classList.toggle("idle", !use);
  for (const id of ["turn", "flip", "release"]) element(id).classList.toggle("idle", view.held === null);
}
