// Giving values to the sites of an Assignment.

import { data, words } from "../data.js";
import { assignment } from "../rules/index.js";
import { siteName } from "../sites.js";
import { game } from "./game.js";
import { play } from "./moving.js";
import { view } from "./view.js";

/** @import { Site } from "../sites.js" */

const places = new Map(assignment?.sites.map((site) => [site.key, site.place]));

/**
 * @param {Site} site
 * @returns {number | null}
 */
export function valueAt(site) {
  return game.state.moves.find((move) => String(move.slice(1)) === String(places.get(site.key)))?.[0] ?? null;
}

/**
 * What a tap gives a site: the value in hand, or else the next in turn, with the blank last.
 * @param {Site} site
 * @param {number | null} held
 */
export function nextValue(site, held = view.held) {
  const now = valueAt(site);
  if (held !== null) return now === held ? null : held;
  const blank = assignment?.blank ?? null;
  const order = [null, ...[...data.pieces.keys()].filter((value) => value !== blank), blank];
  return order[order.indexOf(now) + 1] ?? null;
}

/**
 * @param {Site} site
 * @param {number | null} value
 * @param {boolean} [amend]
 */
export function setValue(site, value, amend = false) {
  const place = places.get(site.key);
  if (!place || valueAt(site) === value) return;
  const moves = game.state.moves.filter((move) => String(move.slice(1)) !== String(place));
  if (value !== null) moves.push([value, ...place]);
  play(moves, described(site, value === null ? [] : [data.pieces[value].name]), amend);
}

/**
 * A site and what it holds, for a screen reader.
 * @param {Site} site
 * @param {string[]} contents
 */
export function described(site, contents) {
  return words("holds", { site: siteName(site), contents: contents.join(", ") || words("nothing") });
}
