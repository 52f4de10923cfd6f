// What is particular to the page as `kingsley play` serves it. The site has its own host.js, with the same exports.

import { element } from "./cards.js";
import { tr } from "./words.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const isShared = "shared" in document.body.dataset; // The page came by the link for other devices.

/** As `fetch`, but a failure is a sentence. */
export const send = (path, options) => fetch(path, options).catch(() => {
  throw new Error(isShared
    ? tr("The server does not answer. If it has ended, run kingsley play --share again and scan its new code: the game is kept.")
    : tr("The server does not answer. Run kingsley play again, and go on here: the game is kept."));
});

export const download = (path) => Object.assign(element("a"), { href: path, download: "" }).click();

/** In a cookie, since the server writes the page. */
export function keepLanguage(language) {
  document.cookie = `kingsley-language=${language}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
}

// With the secret, the plain address leads here too. Unlike a cookie, it is not sent to other servers on this machine.
try {
  if (!isShared) localStorage.setItem("secret", location.pathname.split("/")[1]);
} catch {
  // Where storage is refused, only the whole address leads here.
}
