// Dates of a daily series, written YYYY-MM-DD.

/**
 * The date where the reader is.
 * @param {number} daysAgo
 */
export function localDate(daysAgo = 0) {
  const now = new Date();
  return new Date(Date.UTC(now.getFullYear(), now.getMonth(), now.getDate() - daysAgo))
    .toISOString()
    .slice(0, 10);
}

/** Hide whatever is dated later than today. */
export function hideFuture() {
  for (const dated of document.querySelectorAll("[data-date]")) {
    dated.toggleAttribute("hidden", (dated.getAttribute("data-date") ?? "") > localDate());
  }
}
