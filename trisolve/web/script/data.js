// The page's data, and its words.

/** @import { Data } from "./types.js" */

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export function element(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/**
 * A large puzzle's data is gzipped, and stands as one string in base 64.
 * @param {string} text
 */
function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

const embedded = JSON.parse(element("data").textContent ?? "");

/** @type {Data} */
export const data = typeof embedded === "string" ? await unpack(embedded) : embedded;

/**
 * One of Python's messages, with its blanks filled.
 * @param {string} name
 * @param {Record<string, string | number>} values
 */
export function words(name, values = {}) {
  const form = data.words[name];
  const text = form.replace(/\{(\w+)\}/g, (_, key) =>
    values[key].toLocaleString(document.documentElement.lang),
  );
  // A sentence that starts with a blank needs a capital.
  return /^\{.*[.!?]$/.test(form) ? text[0].toUpperCase() + text.slice(1) : text;
}
