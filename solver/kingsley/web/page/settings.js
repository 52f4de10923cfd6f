// What she has chosen in this browser.

const DEFAULTS = { "hints when following": true, "hints when playing": false, finishing: true };
const YEAR_SECONDS = 365 * 24 * 3600;

export const setting = (name) => JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
export const keepSetting = (name, value) => localStorage.setItem(name, JSON.stringify(value));

/** In a cookie, since the server writes the page. */
export function switchLanguage(language) {
  document.cookie = `kingsley-language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  location.reload();
}
