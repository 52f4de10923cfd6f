// Draws the table, for the replay page and the playing page. Nothing here knows the rules.

import { RANK_FACES, cardsOf, drawCard, element, written } from "./cards.js";
import { arrangement, leastHeight } from "./layout.js";

const KINDS = { f: "foundation", r: "reserve", s: "stock", w: "waste", t: "tableau" };
const ruler = document.createElement("canvas").getContext("2d");

export const movesSmoothly = () => !matchMedia("(prefers-reduced-motion: reduce)").matches;

function place(node, { left, top, width, height }) {
  for (const [side, pixels] of Object.entries({ left, top, width, height })) node.style[side] = `${pixels}px`;
}

export class Table {
  constructor(root, { titles, short_titles: shortTitles, sequences, bases, rising, builds }) {
    Object.assign(this, { root, builds, piles: {} });
    for (const [letter, kind] of Object.entries(KINDS)) {
      Object.keys(titles).filter((name) => name[0] === letter).forEach((name, index) => {
        const [label, cards] = [element("div", "label"), element("div", "cards")];
        const node = element("div", `pile ${kind}${this.isFan(name) ? " fan" : ""}`, label, cards);
        let labels = [titles[name], shortTitles[name] ?? name.toUpperCase()];
        node.dataset.pile = name;
        node.title = titles[name];
        if (letter === "f") {
          cards.dataset.base = RANK_FACES[bases[index]];
          labels = labels.map((text) => `${text}\u2009${rising[index] ? "↑" : "↓"}`);
          node.title += `, ${written(sequences[index])}`;
        }
        this.piles[name] = { node, cards, label, labels };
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
      node.classList.toggle("has-buried", !this.isFan(name) && indexes.some((index) => index < node.dataset.count - 1));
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
    const inFlight = { transform, zIndex: [9, 9], pointerEvents: ["none", "none"] }; // Taps are for what lies below.
    this.topOf(name).animate(inFlight, { duration, delay, easing: "ease-out", fill: "backwards" });
  }

  arrange() {
    if (!this.root.clientWidth) return; // It is in a dialog that is closed.
    const piles = Object.entries(this.piles);
    const sizes = Object.fromEntries(piles.map(([name, { cards }]) => [name, cards.children.length]));
    const screen = this.root.closest("dialog, body"); // Its grid keeps this much room for the table.
    screen.style.setProperty("--least-table", `${leastHeight(sizes, (name) => this.isFan(name))}px`);
    const { w, h, boxes } = arrangement(sizes, (name) => this.isFan(name), this.root.clientWidth, this.root.clientHeight);
    this.root.style.setProperty("--w", `${w}px`);
    this.root.style.setProperty("--h", `${h}px`);
    this.root.classList.toggle("squat", h < 1.2 * w);
    for (const [name, { node, cards }] of piles) {
      place(node, boxes[name]);
      node.classList.toggle("downward", Boolean(boxes[name].isDownward));
      boxes[name].offsets?.forEach(([left, top], index) => place(cards.children[index], { left, top, width: w, height: h }));
    }
    this.writeLabels(boxes);
    this.root.dispatchEvent(new Event("arranged"));
  }

  /** The piles of a kind have their whole names if all of those fit. Beside a fan, a name may take two lines. */
  writeLabels(boxes) {
    const { fontSize, fontFamily } = getComputedStyle(this.piles.s.label);
    ruler.font = `bold ${fontSize} ${fontFamily}`;
    const fits = (name) => {
      const [title] = this.piles[name].labels;
      const lines = this.isFan(name) && !boxes[name].isDownward ? title.split(" ") : [title];
      return lines.every((line) => ruler.measureText(line).width <= boxes[name].room);
    };
    const cramped = new Set(Object.keys(boxes).filter((name) => !fits(name)).map((name) => name[0]));
    for (const [name, { label, labels }] of Object.entries(this.piles)) {
      label.textContent = labels[Number(cramped.has(name[0]))];
    }
  }
}
