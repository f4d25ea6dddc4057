// The timer, which runs while the page is in view and unsolved. Hiding it holds for every puzzle.

import { element } from "./data.js";
import { game, isSolved, save } from "./play/game.js";
import { clockTime } from "./show/panels.js";
import { store, stored } from "./storage.js";

export function startTimer() {
  const button = element("timer");
  let isShown = stored("settings").timer !== false;

  function drawTimer() {
    button.setAttribute("aria-pressed", String(isShown));
    element("clock").textContent = isShown ? clockTime(game.seconds) : "";
    element("time").hidden = !isShown;
  }

  button.addEventListener("click", () => {
    isShown = !isShown;
    store("settings", { timer: isShown });
    drawTimer();
  });
  setInterval(() => {
    if (!document.hidden && !isSolved()) game.seconds += 1;
    drawTimer();
  }, 1000);
  // A page that was only looked at must not overwrite what another tab has stored.
  document.addEventListener("visibilitychange", () => game.past.length && document.hidden && save());
  drawTimer();
}
