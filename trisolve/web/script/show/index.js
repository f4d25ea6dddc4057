// Drawing the whole page from the game and the view.

import { drawBoard } from "./board.js";
import { drawPanels } from "./panels.js";
import { drawTray } from "./tray.js";

export function redraw() {
  drawBoard();
  drawTray();
  drawPanels();
}

/**
 * A listener after which the page is drawn again.
 * @template E
 * @param {(event: E) => void} listener
 * @returns {(event: E) => void}
 */
export function redrawing(listener) {
  return (event) => {
    listener(event);
    redraw();
  };
}
