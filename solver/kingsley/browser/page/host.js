// What is particular to the page on the site. It takes the place of the host.js of `kingsley play`.

import { element } from "./cards.js";
import { keepDownloads, keepForOffline } from "./offline.js";
import { ENGINE_PART, PYTHON_PARTS, part } from "./parts.js";
import { PythonWorker } from "./python-worker.js";
import { keepSetting } from "./settings.js";
import { isPreparing, outcomeOf, startSolver } from "./solvers.js";
import { sentenceFor, showLoading, showWhetherKept } from "./status.js";

const WAIT_MS = 250; // A request waits this long for the solver's answer, as it does in the server.
const DOWNLOAD_MS = 60_000;

const table = new PythonWorker("table-worker.js");
const jobs = new Map();

keepDownloads();
const started = table.start();
showLoading(started);
// The table's parts come first, since she can play without the solver.
Promise.all(PYTHON_PARTS.map(part)).then(() => part(ENGINE_PART)).then(keepForOffline, () => {});
started.then(startSolver, () => {});

async function callTable(action, ...values) {
  const reply = await started.then(() => table.call(action, ...values)).catch((error) => {
    throw new Error(sentenceFor(error));
  });
  for (const name of reply.stopped) jobs.get(name)?.controller.abort();
  for (const [name, job] of Object.entries(reply.started)) startJob(name, job);
  showWhetherKept(reply.isKept, reply.hasChanges);
  return reply;
}

function startJob(name, job) {
  const controller = new AbortController();
  const finished = outcomeOf({ job }, controller.signal)
    .catch((error) => ({ error: sentenceFor(error) }))
    .then((outcome) => callTable("finish", name, outcome))
    .catch(() => {}) // The next request says what is wrong with the table.
    .finally(() => jobs.delete(name));
  jobs.set(name, { controller, finished });
}

function endsSoon({ finished }) {
  return Promise.race([finished.then(() => true), new Promise((resolve) => setTimeout(resolve, WAIT_MS, false))]);
}

/** As `fetch`, but a failure is a sentence. */
export async function send(path, { method = "GET", headers = {}, body } = {}) {
  const reply = await callTable("respond", { path: `/${path}`, method, headers, isPreparing: isPreparing() }, body);
  if (jobs.has(reply.task) && (await endsSoon(jobs.get(reply.task)))) return send(`api/tasks/${reply.task}`, { headers });
  return new Response(reply.text, { status: reply.status, headers: reply.headers });
}

export async function download(path) {
  const response = await send(path, { headers: { "Accept-Language": document.documentElement.lang } });
  if (!response.ok) throw new Error((await response.json()).error);
  const name = response.headers.get("Content-Disposition").split(/filename(?:\*=UTF-8''|=)/).at(-1);
  const href = URL.createObjectURL(await response.blob());
  Object.assign(element("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}

/** start.js reads it. Where storage is refused, the address has to carry it. */
export function keepLanguage(language) {
  const address = new URL(location);
  if (keepSetting("kingsley language", language)) address.searchParams.delete("language");
  else address.searchParams.set("language", language);
  history.replaceState(history.state, "", address);
}
