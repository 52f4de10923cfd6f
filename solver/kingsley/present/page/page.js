"use strict";
// Draws positions that were worked out beforehand. Nothing here knows the rules.

const byId = (id) => document.getElementById(id);
const { titles, sequences, faces, frames } = JSON.parse(byId("replay").textContent);
const last = frames.length - 1;
const PAUSE_MS = 900;
const FLIGHT_MS = 280;
const KINDS = { f: "foundation", r: "reserve", s: "stock", w: "waste", t: "tableau" }; // In the order of the layout.

const piles = {};
let current = 0;
let timer = null;

function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

const cardsOf = (frame, name) => frame.piles[name].split(" ").filter(Boolean);
const topOf = (name) => piles[name].cards.lastElementChild;
const colorOf = (face) => (/[♥♦]/.test(face) ? "red" : "black");
const namesOf = (letter) => Object.keys(titles).filter((name) => name[0] === letter);

function buildTable() {
  for (const [letter, kind] of Object.entries(KINDS)) {
    namesOf(letter).forEach((name, index, names) => {
      const title = titles[name][0].toUpperCase() + titles[name].slice(1);
      const cards = element("div", "cards");
      // Piles that share a row have room only for their short names.
      const label = element("div", "label", "ft".includes(letter) ? name.toUpperCase() : title);
      const node = element("div", `pile ${kind}`, label, cards);
      node.dataset.pile = name;
      node.title = title;
      if (letter === "t") node.style.gridColumn = index - names.length - 1;
      if (letter === "f") {
        const sequence = sequences[Math.floor((index * sequences.length) / names.length)];
        const [base, direction] = sequence.split(" ");
        cards.dataset.base = base;
        label.append(element("i", "", direction === "up" ? "↑" : "↓"));
        node.title += `: ${sequence}`;
      }
      piles[name] = { node, cards };
      byId("table").append(node);
    });
  }
  // Room is kept for the deepest tableau pile of the game, so that the table never jumps.
  const deepest = frames.flatMap((frame) => namesOf("t").map((name) => cardsOf(frame, name).length))
    .reduce((a, b) => Math.max(a, b), 1);
  byId("table").style.setProperty("--drop", Math.min(0.42 * (deepest - 1), 4.6));
  byId("table").classList.toggle("built", deepest > 1);
  byId("table").style.setProperty("--rows", namesOf("f").length / 8 + namesOf("r").length + 1);
}

function drawCard(card, index) {
  const [, rank, suit] = faces[card].match(/^(\w+)(.*)$/);
  const node = element("div", `card ${colorOf(suit)}`, rank);
  Object.assign(node.dataset, { card, suit });
  node.style.setProperty("--index", index);
  return node;
}

function drawPile(name, frame) {
  const { node, cards } = piles[name];
  const all = cardsOf(frame, name);
  // A squared pile shows its top card, and the one below while the top one is landing.
  const shown = "rt".includes(name[0]) ? all : all.slice(name === frame.target ? -2 : -1);
  cards.replaceChildren(...shown.map(name === "s" ? () => element("div", "card back") : drawCard));
  cards.style.setProperty("--gaps", Math.max(1, all.length - 1));
  node.dataset.count = all.length;
  node.classList.toggle("source", name === frame.source);
  node.classList.toggle("target", name === frame.target);
  if (name === frame.target) topOf(name).classList.add("moved");
  if (name === frame.refilled) topOf(name).classList.add("refilled");
}

function fly(card, from, delay) {
  const to = card.getBoundingClientRect();
  const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
  card.animate({ transform }, { duration: FLIGHT_MS, delay, easing: "ease-out", fill: "backwards" });
}

function describe(frame) {
  const [text, more] = frame.move ? [frame.text, frame.refill] : ["The starting position.", frame.note];
  return more ? [text, element("span", "refill", more)] : [text];
}

function show(number) {
  number = Math.max(0, Math.min(last, number));
  const frame = frames[number];
  const animated = number === current + 1 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  const origin = animated && topOf(frame.source).getBoundingClientRect();
  current = number;
  for (const name in piles) drawPile(name, frame);
  if (animated) fly(topOf(frame.target), origin, 0);
  if (animated && frame.refilled) fly(topOf(frame.refilled), piles.s.cards.getBoundingClientRect(), FLIGHT_MS / 2);
  document.body.classList.toggle("won", frame.won);
  if (last > 0) showProgress(frame);
}

function showProgress(frame) {
  const ending = frame.won ? [element("span", "victory", "Won: every card is on a foundation.")] : [];
  byId("caption").replaceChildren(...describe(frame), ...ending);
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
  byId("play").setAttribute("aria-label", playing ? "Pause" : "Play");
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
  if (!frame.move) return [element("span"), "Start"];
  const face = faces[cardsOf(frame, frame.target).at(-1)];
  const refill = frame.refill ? [element("span", "refill", frame.refill)] : [];
  const path = element("span", "", `${titles[frame.source]} → ${titles[frame.target]}`, ...refill);
  return [element("span", `chip ${colorOf(face)}`, face), path];
}

function buildControls() {
  frames.forEach((frame, number) => {
    const row = element("button", "", ...summarize(frame));
    row.dataset.number = number || "";
    row.title = frame.move ?? "";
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
  document.onkeydown = (event) => {
    const pressesButton = event.key === " " && event.target.matches("button");
    if (!keys[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    keys[event.key]();
  };
}

buildTable();
if (last > 0) buildControls();
else document.body.classList.add("still");
show(0);
