// The token outlives the tab, because a guest is given theirs once and tables meet weekly.
const KEY = "scribe.token";

/** Stands in where the browser forbids storage. @type {string | null} */
let inMemory = null;

export function savedToken() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return inMemory;
  }
}

/** @param {string | null} token */
export function saveToken(token) {
  try {
    if (token) localStorage.setItem(KEY, token);
    else localStorage.removeItem(KEY);
  } catch {
    inMemory = token;
  }
}

/** @param {() => void} listener Called when another tab signs in or out. */
export function watchToken(listener) {
  addEventListener("storage", ({ key }) => (key === KEY || key === null) && listener());
}
