// The language of the page. Its HTML brings the translations of what the scripts say.

const WORDS = JSON.parse(document.getElementById("words").textContent);

export const language = document.documentElement.lang;

/** The message in that language, with its {names} filled in. */
export function tr(message, values = {}) {
  return (WORDS[message] ?? message).replace(/\{(\w+)\}/g, (_, name) => values[name]);
}

export const listed = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);
