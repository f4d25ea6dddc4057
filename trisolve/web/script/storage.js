// The browser's storage, which may be blocked, full or damaged. A page works without it.

const FORMAT = 1;

/**
 * What is stored under a name, of which nothing can be assumed.
 * @param {string} name
 * @returns {Record<string, unknown>}
 */
export function stored(name) {
  try {
    const value = JSON.parse(localStorage.getItem(`trisolve:${name}`) ?? "{}");
    return value.format === FORMAT ? value : {};
  } catch {
    return {};
  }
}

/**
 * @param {string} name
 * @param {object} value
 */
export function store(name, value) {
  try {
    localStorage.setItem(`trisolve:${name}`, JSON.stringify({ format: FORMAT, ...value }));
  } catch {
    // Progress then lasts as long as the page is open.
  }
}
