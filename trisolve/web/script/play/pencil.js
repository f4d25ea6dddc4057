// The player's pencil marks.

import { words } from "../data.js";
import { rules } from "../rules/index.js";
import { commit, game } from "./game.js";
import { described } from "./values.js";
import { say, view } from "./view.js";

/** @import { Site } from "../sites.js" */

/** The marks that no move has made needless. Undoing the move brings the others back. */
export function liveMarks() {
  const { moves, marks } = game.state;
  return Object.entries(marks).filter(([key, values]) => !rules.settles(moves, key, values));
}

/**
 * What a pencil's value is called.
 * @param {string} type
 * @param {string} value
 */
export function markName(type, value) {
  return type === "edge" && (value === "wall" || value === "bond") ? words(value) : value;
}

/**
 * Write a value on a site, or rub it out if it is there. A wall and a bond replace each other.
 * @param {Site} site
 * @param {string} value
 * @param {boolean} [amend]
 */
export function toggleMark(site, value, amend = false) {
  const old = game.state.marks[site.key] ?? [];
  const others = value === "wall" || value === "bond" ? [] : old.filter((other) => other !== value);
  const values = old.includes(value) ? others : [...others, value];
  values.sort((one, other) => one.localeCompare(other, "en", { numeric: true }));
  const { [site.key]: _, ...marks } = game.state.marks;
  commit({ marks: values.length ? { ...marks, [site.key]: values } : marks }, amend);
  view.teaching = null;
  say(
    described(
      site,
      values.map((one) => markName(site.type, one)),
    ),
  );
}

/**
 * Rub out all that is on a site, whoever wrote it.
 * @param {Site} site
 */
export function erase(site) {
  const place = site.key.split(":")[1];
  const isHere = (/** @type {string} */ key) => {
    const [type, places] = key.split(":");
    if (site.type !== "cell") return type === site.type && places === place;
    return ["cell", "card", "outline"].includes(type) && places.split(";").includes(place);
  };
  const kept = Object.entries(game.state.marks).filter(([key]) => !isHere(key));
  if (kept.length < Object.keys(game.state.marks).length) commit({ marks: Object.fromEntries(kept) });
  say(described(site, []));
}
