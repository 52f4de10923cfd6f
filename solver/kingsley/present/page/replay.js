// Steps through frames that were worked out beforehand.

import { byId, cardsOf, chipOf, element, prose } from "./cards.js";
import { drawExplanation } from "./explanation.js";
import { Table } from "./table.js";
import { tr } from "./words.js";

const { layout, frames, note, explanation, ending } = JSON.parse(byId("replay").textContent);
const table = new Table(byId("table"), layout);
const last = frames.length - 1;
const PAUSE_MS = 900;
const FLIGHT_MS = 280;
const CAPTIONS_MEASURED = 12;

let current = 0;
let timer = null;
let addressTimer = null;

function describe(frame) {
  const [text, more] = frame.move ? [frame.text, frame.refill] : [tr("The starting position."), note];
  return [prose("span", "", text), prose("span", "refill", more)];
}

function show(number) {
  number = Math.max(0, Math.min(last, number));
  table.draw(frames[number], number === current + 1 ? FLIGHT_MS : 0);
  current = number;
  byId("order").disabled = !frames[number].piles.s;
  if (last > 0) showProgress();
  keepInAddress();
}

const moveInAddress = () => parseInt(location.hash.slice(1), 10) || 0;

/** For a reload. Browsers allow only a few changes a second, so one that follows closely has to wait. */
function keepInAddress() {
  if (addressTimer !== null || moveInAddress() === current) return;
  history.replaceState(null, "", `#${current}`);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    keepInAddress();
  }, 150);
}

function showStock() {
  setPlaying(false);
  const isNamed = (place) => frames[current].marks?.some(([pile, index]) => pile === "s" && index === place);
  const item = (card, place) => element("li", isNamed(place) ? "named" : "", chipOf(card));
  byId("cards").replaceChildren(...cardsOf(frames[current], "s").map(item).reverse());
  byId("stock").showModal();
}

function writeCaption(number) {
  byId("caption").replaceChildren(...describe(frames[number]), number === last ? element("span", "victory", ending) : "");
}

/** It gets the height of its longest text, so that none is cut and the table keeps its size. */
function fitCaption() {
  const caption = byId("caption");
  const lengthOf = (number) => (frames[number].text ?? "").length + (frames[number].refill ?? "").length;
  const longest = [...frames.keys()].sort((one, other) => lengthOf(other) - lengthOf(one)).slice(0, CAPTIONS_MEASURED);
  caption.style.minHeight = "";
  const heights = [0, last, ...longest].map((number) => {
    writeCaption(number);
    return caption.scrollHeight;
  });
  caption.style.minHeight = `${Math.max(...heights)}px`;
  writeCaption(current);
}

function showProgress() {
  writeCaption(current);
  byId("counter").textContent = `${current} / ${last}`;
  byId("slider").value = current;
  byId("back").disabled = current === 0;
  byId("step").disabled = current === last;
  byId("moves").querySelector("[aria-current]")?.removeAttribute("aria-current");
  const row = byId("moves").children[current].firstChild;
  row.setAttribute("aria-current", "step");
  // Unlike scrollIntoView, this never moves the page itself.
  const list = byId("moves").parentNode;
  list.scrollTop = row.offsetTop - (list.clientHeight - row.offsetHeight) / 2;
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = playing ? setInterval(advance, PAUSE_MS) : null;
  document.body.classList.toggle("playing", playing);
  byId("play").setAttribute("aria-label", playing ? tr("Pause") : tr("Play"));
  byId("caption").setAttribute("aria-live", playing ? "off" : "polite");
  if (playing) advance();
}

function advance() {
  show(current === last ? 0 : current + 1);
  if (current === last) setPlaying(false);
}

function goTo(number) {
  setPlaying(false);
  show(number);
}

function summarize(frame) {
  if (!frame.move) return [element("span"), tr("The start")];
  const refill = prose("span", "refill", frame.refill);
  const path = element("span", "", `${layout.titles[frame.source]} → ${layout.titles[frame.target]}`, refill);
  return [chipOf(cardsOf(frame, frame.target).at(-1)), path];
}

function buildControls() {
  frames.forEach((frame, number) => {
    const row = element("button", "", ...summarize(frame));
    row.dataset.number = number || "";
    row.onclick = () => goTo(number);
    byId("moves").append(element("li", "", row));
  });
  const back = () => goTo(current - 1);
  const step = () => goTo(current + 1);
  const play = () => setPlaying(timer === null);
  byId("back").onclick = back;
  byId("step").onclick = step;
  byId("play").onclick = play;
  byId("slider").max = last;
  byId("slider").oninput = (event) => goTo(event.target.valueAsNumber);
  const keys = { ArrowLeft: back, ArrowRight: step, Home: () => goTo(0), End: () => goTo(last), " ": play };
  // Space never presses the button that has the focus. Enter does.
  document.onkeydown = document.onkeyup = (event) => {
    if (!keys[event.key] || document.querySelector("dialog[open]") || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (event.type === "keydown") keys[event.key]();
  };
  onhashchange = () => goTo(moveInAddress());
  onresize = fitCaption;
  fitCaption();
}

byId("order").onclick = showStock;
if (explanation) byId(last > 0 ? "why" : "caption").prepend(drawExplanation(explanation, layout));
if (last > 0) buildControls();
else document.body.classList.add("still");
show(moveInAddress());
