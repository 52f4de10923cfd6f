// Requests to the application that knows the rules. host.js says how they travel.

import { send } from "./host.js";
import { language, tr } from "./words.js";

/** A POST if there is a body. A refusal is thrown, as a sentence. `version` is that of the game on the page. */
export async function request(path, body, version) {
  const isFile = body instanceof Blob;
  const type = isFile ? "application/octet-stream" : "application/json";
  const headers = { "Content-Type": type, "Accept-Language": language };
  if (version) headers["If-Match"] = `"${version}"`;
  const options = { headers, ...(body && { method: "POST", body: isFile ? body : JSON.stringify(body) }) };
  const response = await send(`api/${path}`, options);
  if (response.status === 413) throw new Error(tr("That is too large to be a game."));
  if (response.headers.get("Content-Type") !== "application/json") throw new Error(await response.text());
  const reply = await response.json();
  if (response.ok) return reply;
  const sentence = reply.error.replace(/^./, (letter) => letter.toUpperCase()).replace(/([^.?])$/, "$1.");
  throw Object.assign(new Error(sentence), { isOutdated: response.status === 412 });
}

/** For the solver's work. Once `signal` is aborted, the answer is null and no failure matters. */
export async function answerTo(path, body, signal, showProgress, version) {
  try {
    let news = await request(path, body, version);
    while (news.task && !signal.aborted) {
      showProgress(news.progress);
      news = await request(`tasks/${news.task}`);
    }
    if (news.task) await request(`tasks/${news.task}/cancel`, {});
    return signal.aborted ? null : news.answer;
  } catch (error) {
    if (signal.aborted) return null;
    throw error;
  }
}
