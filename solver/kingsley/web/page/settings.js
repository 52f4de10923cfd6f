// What she has chosen in this browser.

const DEFAULTS = { "hints when following": true, "hints when playing": false, finishing: true, "one tap": true };
const unkept = new Map();

/** A browser may refuse storage, or have no room. A value then lasts until the page is left. */
export function recall(storage, name) {
  try {
    return unkept.has(name) ? unkept.get(name) : JSON.parse(window[storage].getItem(name));
  } catch {
    return null;
  }
}

/** Returns whether the browser has kept it. */
export function keep(storage, name, value) {
  try {
    window[storage].setItem(name, JSON.stringify(value));
    unkept.delete(name);
  } catch {
    unkept.set(name, value);
  }
  return !unkept.has(name);
}

export const setting = (name) => recall("localStorage", name) ?? DEFAULTS[name];
export const keepSetting = (name, value) => keep("localStorage", name, value);
