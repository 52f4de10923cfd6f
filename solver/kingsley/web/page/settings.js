// What she has chosen in this browser.

const DEFAULTS = { "hints when following": true, "hints when playing": false, finishing: true, "one tap": true };
const YEAR_SECONDS = 365 * 24 * 3600;

export const setting = (name) => JSON.parse(localStorage.getItem(name)) ?? DEFAULTS[name];
export const keepSetting = (name, value) => localStorage.setItem(name, JSON.stringify(value));

/** Whether the page came by the link for other devices. */
export const isShared = "shared" in document.body.dataset;

/** With it, the plain address leads here too. Unlike a cookie, it is not sent to other servers on this machine. */
export const keepSecret = () => isShared || localStorage.setItem("secret", location.pathname.split("/")[1]);

/** In a cookie, since the server writes the page. */
export function switchLanguage(language) {
  document.cookie = `kingsley-language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
  location.reload();
}
