// Moves drawn on the table as arrows. Each of several has its number and, where there is room, its card.

import { byId, chipOf, element } from "./cards.js";
import { table } from "./game.js";

const MOST_DRAWN = 4; // Of more, the first few and the last.
const HEAD_PIXELS = 11;
const [WIDE_TAG, SMALL_TAG] = [{ width: 66, height: 24 }, { width: 16, height: 16 }]; // The small one has no card.
const TAG_SPOTS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9]; // Along an arrow, best first.
const NUDGES = [[0, 0], ...[5, 10, 15, 20].flatMap((far) => [[0, far], [far, far], [far, 0], [0, -far], [-far, far]])];

let drawn = { steps: [], className: "", first: 1 };

const overlap = (one, other) => (
  one.left < other.right && other.left < one.right && one.top < other.bottom && other.top < one.bottom);

/** Where the ranks are that can be read, as seen from the table's corner. */
function rankBoxes() {
  const { x, y } = table.root.getBoundingClientRect();
  const ranks = [...table.root.querySelectorAll(".fan .card b, .card:last-child b")].map((rank) => rank.getBoundingClientRect());
  return ranks.map(({ left, right, top, bottom }) => ({ left: left - x, right: right - x, top: top - y, bottom: bottom - y }));
}

/** A tag goes on its arrow, or just beside it, where it hides no rank and no other tag. It may have to be small. */
function placeForTag(spots, taken) {
  const boxesOf = (size, nudges) => nudges.flatMap(([right, down]) => spots.map(({ x, y }) => {
    const [left, top] = [x + right - size.width / 2, y + down - size.height / 2];
    return { left, top, right: left + size.width, bottom: top + size.height, isSmall: size === SMALL_TAG };
  }));
  const isClear = (box) => box.left >= 0 && box.right <= table.root.clientWidth && !taken.some((other) => overlap(box, other));
  const small = boxesOf(SMALL_TAG, NUDGES);
  return [...boxesOf(WIDE_TAG, NUDGES.slice(0, 1)), ...small].find(isClear) ?? small[0];
}

export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

/** `first` is the number of the first step, if the steps have numbers. */
export function drawArrows(steps = [], className = "", first = 0) {
  drawn = { steps, className, first };
  byId("arrows")?.remove();
  const shown = [...steps.entries()].filter(([index]) => index < MOST_DRAWN - 1 || index === steps.length - 1);
  if (!shown.length) return;
  const [picture, layer] = [shape("svg", {}), Object.assign(element("div", className), { id: "arrows", ariaHidden: true })];
  layer.append(picture);
  const taken = rankBoxes();
  const holes = taken.map(({ left, right, top, bottom }) => `M${left} ${top}H${right}V${bottom}H${left}Z`);
  picture.style.clipPath = `path(evenodd, "M-99 -99H9999V9999H-99Z${holes.join("")}")`; // Arrows pass under the ranks.
  shown.forEach(([index, { source, target, card }], level) => {
    const { path, spots } = curve(spotOf(source), spotOf(target), level);
    picture.prepend(shape("path", { d: path, class: index ? "later" : "" }));
    if (!first) return;
    const box = placeForTag(spots, taken);
    taken.push(box);
    const chip = card && !box.isSmall ? chipOf(card) : "";
    const tag = element("span", index ? "tag later" : "tag", element("b", "", first + index), chip);
    tag.classList.toggle("small", box.isSmall);
    Object.assign(tag.style, { left: `${(box.left + box.right) / 2}px`, top: `${(box.top + box.bottom) / 2}px` });
    layer.append(tag);
  });
  byId("table").append(layer);
}
byId("table").addEventListener("arranged", () => drawArrows(drawn.steps, drawn.className, drawn.first));
byId("table").addEventListener("moving", () => drawArrows());

/** Low on a pile's top card, clear of its rank. */
function spotOf(name) {
  const { node, cards } = table.piles[name];
  const [w, h] = ["--w", "--h"].map((size) => parseFloat(table.root.style.getPropertyValue(size)));
  const { offsetLeft = 0, offsetTop = 0 } = table.topOf(name) ?? {};
  const [x, y] = [node.offsetLeft + cards.offsetLeft + offsetLeft, node.offsetTop + cards.offsetTop + offsetTop];
  return { x: x + w / 2, y: y + 0.7 * h, h };
}

/** Within a row, each level bows further out of it. */
function curve(from, to, level) {
  const isInRow = Math.abs(from.y - to.y) < from.h / 2;
  const side = from.y > table.root.clientHeight - 1.5 * from.h ? -1 : 1;
  const depth = side * (0.5 * from.h + 20 + 50 * level);
  const bend = isInRow ? { x: 0, y: depth } : { x: 0.12 * (to.y - from.y), y: 0.12 * (from.x - to.x) };
  const pull = { x: (from.x + to.x) / 2 + bend.x, y: (from.y + to.y) / 2 + bend.y };
  const back = Math.atan2(pull.y - to.y, pull.x - to.x);
  const along = (axis, t) => (1 - t) ** 2 * from[axis] + 2 * t * (1 - t) * pull[axis] + t ** 2 * to[axis];
  const barb = (turn) => `${to.x + HEAD_PIXELS * Math.cos(back + turn)} ${to.y + HEAD_PIXELS * Math.sin(back + turn)}`;
  return {
    path: `M${from.x} ${from.y}Q${pull.x} ${pull.y} ${to.x} ${to.y}M${barb(0.5)}L${to.x} ${to.y}L${barb(-0.5)}`,
    spots: TAG_SPOTS.map((share) => ({ x: along("x", share), y: along("y", share) })),
  };
}
