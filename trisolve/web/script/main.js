// The playable page.

import { data, element, words } from "./data.js";
import { hideFuture } from "./dates.js";
import { chooseByKey, listenToKeyboard } from "./input/keyboard.js";
import { listenToPointer } from "./input/pointer.js";
import { ACTIONS, choosePencil, choosePiece, pencilCase } from "./play/actions.js";
import { game, restore } from "./play/game.js";
import { nextClue, report } from "./play/moving.js";
import { view } from "./play/view.js";
import { assignment } from "./rules/index.js";
import { boardElement, setUpBoard } from "./show/board.js";
import { redraw, redrawing } from "./show/index.js";
import { setUpPanels } from "./show/panels.js";
import { setUpTray } from "./show/tray.js";
import { startTimer } from "./timer.js";

/** @param {MouseEvent} event */
function click({ target, detail }) {
  const button = target instanceof Element ? target.closest("button") : null;
  if (!button) return;
  const { piece, pencil, way } = button.dataset;
  const isByKey = detail === 0;
  if (Object.hasOwn(ACTIONS, button.id)) ACTIONS[button.id]();
  else if (button.id === "help") document.querySelector("dialog")?.showModal();
  else if (way && view.teaching) view.teaching.way = view.teaching.way === Number(way) ? null : Number(way);
  else if (piece && isByKey) chooseByKey(Number(piece));
  // A pointer on a piece may be the start of a drag, so input/pointer.js sees to that.
  else if (piece && assignment) choosePiece(Number(piece));
  else if (pencil) {
    choosePencil(pencilCase[Number(pencil)]);
    if (isByKey) boardElement.focus();
  }
}

restore();
hideFuture();
setUpPanels();
setUpBoard();
setUpTray();
const welcome = [data.goal, nextClue(game.state.moves), words(assignment ? "howToWrite" : "howToMove")];
report(game.past.length ? words("resumed") : welcome.filter(Boolean).join(" "));
redraw();
startTimer();
listenToPointer();
listenToKeyboard();
addEventListener("click", redrawing(click));
element("game").inert = false;
