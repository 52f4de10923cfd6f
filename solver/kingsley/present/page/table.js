// Draws the table, for the replay page and the playing page. Nothing here knows the rules.

// The variation selector keeps phones from drawing a suit as an emoji.
const SUITS = { C: "♣\ufe0e", S: "♠\ufe0e", H: "♥\ufe0e", D: "♦\ufe0e" };
const KINDS = { f: "foundation", r: "reserve", s: "stock", w: "waste", t: "tableau" };

// In widths of a card.
const ROW = 8.7; // Eight piles, as close as they go.
const WIDEST_ROW = 14;
const BETWEEN_COLUMNS = 0.4;
const GUTTER = 0.66; // For the label of a fan.
const CORNER = 0.44; // What must show of a card for its rank to be read.
const TALL = 1.38;
const SQUAT = 0.9;
const AIR = 0.14; // Between rows, where there is room.
const CARDS_IN_LINE = 1 + Math.floor((ROW - GUTTER - 1) / CORNER);
// In pixels.
const LABEL = 16;
const GAP = 5;
const FINGER = 44; // Cards turn squat sooner than get narrower than this.
const WIDEST_CARD = 120;
const ROOM_FOR_TWO_COLUMNS = 550; // With less, the corners are too narrow for the smallest ranks.

export const byId = (id) => document.getElementById(id);
export const cardsOf = (frame, name) => frame.piles[name].split(" ").filter(Boolean);
export const movesSmoothly = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;
const colorOf = (card) => (/[HD]$/.test(card) ? "red" : "black");
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function element(tag, className = "", ...children) {
  const node = document.createElement(tag);
  node.className = className;
  node.append(...children);
  return node;
}

/** One of our own sentences, with "TH" as "10♥". */
export const withFaces = (text) =>
  text.replace(/\b([2-9TJQKA])([CSHD]?)\b/g, (_, rank, suit) => rank.replace("T", "10") + (SUITS[suit] ?? ""));

export const chipOf = (card) => element("span", `chip ${colorOf(card)}`, withFaces(card));

/** Why a game is lost, and the cards that this names, each with its number in its pile. */
export function drawExplanation({ heading, text, cards, titles }) {
  const rows = Object.entries(titles).map(([name, title]) => {
    const chips = cards.filter(({ pile }) => pile === name).map(({ card, index }) =>
      element("span", "named", element("small", "", `${index + 1}`), chipOf(card)));
    return chips.length ? element("div", "named-cards", element("small", "", title), ...chips) : "";
  });
  return element("div", "explanation", element("b", "", heading), ...rows, element("p", "", withFaces(text)));
}

function drawCard(card, isFaceDown) {
  if (isFaceDown) return element("div", "card back");
  const rank = element("b", card[0] === "T" ? "ten" : "", withFaces(card[0]));
  const node = element("div", `card ${colorOf(card)}`, rank);
  Object.assign(node.dataset, { card, suit: SUITS[card[1]] ?? "" });
  return node;
}

/** The largest cards with which these columns of rows fit. */
function cardSize(columns, width, height) {
  const free = (rows) => height - sum(rows.map((row) => (row.isFan ? 0 : LABEL) + GAP * row.lines));
  const line = Math.min(...columns.map((rows) => free(rows) / sum(rows.map((row) => row.lines))));
  const across = width / (columns.length * (ROW + BETWEEN_COLUMNS) - BETWEEN_COLUMNS);
  const w = Math.min(across, WIDEST_CARD, Math.max(line / (TALL + AIR), Math.min(FINGER, line / SQUAT)));
  return { columns, w, h: Math.min(line, w * TALL) };
}

function place(node, left, top, width, height) {
  for (const [side, pixels] of Object.entries({ left, top, width, height })) node.style[side] = `${pixels}px`;
}

export class Table {
  constructor(root, { titles, sequences, builds }) {
    Object.assign(this, { root, builds, piles: {} });
    for (const [letter, kind] of Object.entries(KINDS)) {
      Object.keys(titles).filter((name) => name[0] === letter).forEach((name, index) => {
        const label = element("div", "label", "sw".includes(letter) ? kind : name);
        const cards = element("div", "cards");
        const node = element("div", `pile ${kind}${this.isFan(name) ? " fan" : ""}`, label, cards);
        node.dataset.pile = name;
        node.title = titles[name];
        if (letter === "f") {
          const [base, direction] = sequences[index].split(" ");
          cards.dataset.base = base;
          label.append(element("i", "", direction === "up" ? "↑" : "↓"));
          node.title += `: ${sequences[index]}`;
        }
        this.piles[name] = { node, cards };
      });
    }
    root.replaceChildren(...Object.values(this.piles).map((pile) => pile.node));
    root.watcher?.disconnect();
    root.watcher = new ResizeObserver(() => this.frame && this.arrange());
    root.watcher.observe(root);
  }

  isFan(name) {
    return name[0] === "r" || (name[0] === "t" && this.builds);
  }

  topOf(name) {
    return this.piles[name].cards.lastElementChild;
  }

  /** With `flightMs`, the frame's move is seen to follow from the frame before. */
  draw(frame, flightMs = 0) {
    const origin = flightMs && frame.move && movesSmoothly() && this.topOf(frame.source)?.getBoundingClientRect();
    this.frame = frame;
    for (const name in this.piles) this.drawPile(name);
    this.root.classList.toggle("won", frame.won);
    this.markCards(frame.marks ?? []);
    this.arrange();
    if (origin) this.fly(frame.target, origin, flightMs, 0);
    if (origin && frame.refilled) {
      this.fly(frame.refilled, this.piles.s.cards.getBoundingClientRect(), flightMs, flightMs / 2);
    }
  }

  /** Each mark is a pile and an index in it. A pile shows that it has one even if that card is out of sight. */
  markCards(marks) {
    for (const [name, { node, cards }] of Object.entries(this.piles)) {
      const indexes = marks.filter(([pile]) => pile === name).map(([, index]) => index);
      node.classList.toggle("has-named", indexes.length > 0);
      for (const card of cards.children) card.classList.toggle("named", indexes.includes(Number(card.dataset.index)));
    }
  }

  drawPile(name) {
    const { node, cards } = this.piles[name];
    const all = cardsOf(this.frame, name);
    // A squared pile shows two cards, since the top one may be in the air.
    const first = this.isFan(name) ? 0 : Math.max(0, all.length - 2);
    cards.replaceChildren(...all.slice(first).map((card, index) => {
      const drawn = drawCard(card, name === "s");
      drawn.dataset.index = first + index;
      return drawn;
    }));
    node.dataset.count = all.length;
    node.classList.toggle("source", name === this.frame.source);
    node.classList.toggle("target", name === this.frame.target);
    if (name === this.frame.target) this.topOf(name).classList.add("moved");
    if (name === this.frame.refilled) this.topOf(name).classList.add("refilled");
  }

  fly(name, from, duration, delay) {
    const to = this.topOf(name).getBoundingClientRect();
    const transform = [`translate(${from.x - to.x}px, ${from.y - to.y}px)`, "none"];
    this.topOf(name).animate({ transform, zIndex: [9, 9] }, { duration, delay, easing: "ease-out", fill: "backwards" });
  }

  /** A row is eight places for squared piles, or one fan, which takes as many lines as it needs. */
  rows() {
    const names = Object.keys(this.piles);
    const squared = (letter) => names.filter((name) => name[0] === letter && !this.isFan(name));
    const [foundations, cells] = [squared("f"), squared("t")];
    const fans = names.filter((name) => this.isFan(name)).map((name) => {
      const lines = Math.ceil(this.piles[name].cards.children.length / CARDS_IN_LINE);
      return { names: [name], isFan: true, lines: Math.max(1, lines) };
    });
    const homes = [foundations.slice(0, 8), foundations.slice(8)].filter((row) => row.length);
    const last = { names: ["s", "w", ...Array(6 - cells.length), ...cells], lines: 1 };
    return [...homes.map((row) => ({ names: row, lines: 1 })), ...fans, last];
  }

  arrange() {
    const { clientWidth: width, clientHeight: height } = this.root;
    const rows = this.rows();
    const cuts = width < ROOM_FOR_TWO_COLUMNS ? [0] : [...rows.keys()];
    const ways = cuts.map((cut) => (cut ? [rows.slice(0, cut), rows.slice(cut)] : [rows]));
    const { columns, w, h } = ways.map((way) => cardSize(way, width, height))
      .reduce((best, size) => (size.w * size.h > best.w * best.h ? size : best));
    this.root.style.setProperty("--w", `${w}px`);
    this.root.style.setProperty("--h", `${h}px`);
    this.root.classList.toggle("squat", h < 1.2 * w);
    const between = BETWEEN_COLUMNS * w;
    const across = Math.min(WIDEST_ROW * Math.max(w, FINGER), (width + between) / columns.length - between);
    const heightOf = (row) => row.lines * (h + GAP) + (row.isFan ? -GAP : LABEL - GAP);
    columns.forEach((column, number) => {
      const left = (width + between) / 2 + (number - columns.length / 2) * (across + between);
      const used = sum(column.map(heightOf));
      const gap = Math.min(0.6 * w, (height - used) / column.length);
      let top = (height - used - gap * (column.length - 1)) / 2;
      for (const row of column) {
        row.names.forEach((name, index) => {
          const { node, cards } = this.piles[name] ?? {};
          if (node) place(node, left + (index * (across - w)) / 7, top, row.isFan ? across : w, heightOf(row));
          if (row.isFan) spread([...cards.children], across - (GUTTER + 1) * w, w, h);
        });
        top += heightOf(row) + gap;
      }
    });
  }
}

function spread(cards, room, w, h) {
  const step = room / (Math.min(Math.max(cards.length, 13), CARDS_IN_LINE) - 1);
  cards.forEach((card, index) => {
    place(card, (index % CARDS_IN_LINE) * step, Math.floor(index / CARDS_IN_LINE) * (h + GAP), w, h);
  });
}
