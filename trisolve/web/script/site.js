// A site's index: ticks for solved puzzles and, in a daily series, today's puzzle and yesterday's answer.

import { hideFuture, localDate } from "./dates.js";
import { stored } from "./storage.js";

/**
 * Show a day's entry in one of the two large cards.
 * @param {string} id
 * @param {string} date
 * @param {string} picture The attribute of the entry that names the picture to show.
 */
function feature(id, date, picture) {
  const card = document.getElementById(id);
  const entry = document.querySelector(`li[data-date="${date}"]`);
  const link = entry?.querySelector("a")?.cloneNode(true);
  if (!card || !entry || !(link instanceof HTMLElement)) return;
  link.querySelector("img")?.setAttribute("src", entry.getAttribute(picture) ?? "");
  card.append(link);
  card.hidden = false;
}

function tick() {
  for (const link of document.querySelectorAll("[data-name]")) {
    link.classList.toggle("solved", stored(link.getAttribute("data-name") ?? "").solved === true);
  }
}

hideFuture();
feature("today", localDate(), "data-picture");
feature("yesterday", localDate(1), "data-answer");
const days = [...document.querySelectorAll("li[data-date]")]
  .map((day) => day.getAttribute("data-date") ?? "")
  .sort();
document.getElementById("early")?.toggleAttribute("hidden", days[0] <= localDate());
document.getElementById("late")?.toggleAttribute("hidden", days[days.length - 1] >= localDate());
// This also runs when the reader comes back from a puzzle.
addEventListener("pageshow", tick);
addEventListener("storage", tick);
