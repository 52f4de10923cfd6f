// Where the piles and their cards go on a table of any size. Of several arrangements, that with the largest cards wins.

// In widths of a card.
const ROW = 8.7; // Eight piles, as close as they go.
const WIDEST_ROW = 14;
const BETWEEN_COLUMNS = 0.4;
const GUTTER = 0.66; // For the label of a fan.
const CORNER = 0.44; // What must show of a card for its rank to be read.
const BAND = 0.5; // The same, in a fan that runs downward.
const PITCH = 1.12; // From one such fan to the next.
const TALL = 1.38;
const SQUAT = 0.9;
const AIR = 0.14; // Between rows, where there is room.
const RESERVE = 13;
const BETWEEN_FANS = 0.15;
// In pixels.
const LABEL = 16;
const GAP = 5;
const LEAST_LINE = 25; // A lower card would be too small to tap.
const FINGER = 44; // Cards turn squat sooner than get narrower than this.
const NARROWEST_DOWNWARD = 32;
const WIDEST_CARD = 120;
const ROOM_FOR_TWO_COLUMNS = 550; // With less, the corners are too narrow for the smallest ranks.

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const cardsInLine = (fans) => 1 + Math.floor(((ROW + BETWEEN_FANS) / fans - BETWEEN_FANS - GUTTER - 1) / CORNER);
const widthFor = (line) => Math.min(WIDEST_CARD, Math.max(line / (TALL + AIR), Math.min(FINGER, line / SQUAT)));

/**
 * `sizes` has each pile's number of cards, by name. Returns the cards' `w` and `h`, and `boxes`: for each pile its
 * place, the `room` for its label, and for a fan the `offsets` of its cards.
 */
export function arrangement(sizes, isFan, width, height) {
  const rows = rowsOf(sizes, isFan);
  const cuts = width < ROOM_FOR_TWO_COLUMNS ? [0] : [...rows.keys()];
  const ways = cuts.map((cut) => inColumns(cut ? [rows.slice(0, cut), rows.slice(cut)] : [rows], sizes, width, height));
  if (isFan("t1")) {
    ways.push(withTableauDownward(rows, sizes, width, height), inColumns([rowsOf(sizes, isFan, 2)], sizes, width, height));
  }
  return ways.filter(Boolean).reduce((best, way) => (way.w * way.h > best.w * best.h ? way : best));
}

/** The height that a table in one column needs for its cards to be tapped. */
export function leastHeight(sizes, isFan) {
  const heightOf = (rows) => sum(rows.map((row) => (row.isFan ? 0 : LABEL) + (GAP + LEAST_LINE) * row.lines));
  return Math.min(...[1, 2].map((builtInRow) => heightOf(rowsOf(sizes, isFan, builtInRow))));
}

/** A row is eight places for squared piles, or else fans, which take as many lines as they need. */
function rowsOf(sizes, isFan, builtInRow = 1) {
  const names = Object.keys(sizes);
  const squared = (letter) => names.filter((name) => name[0] === letter && !isFan(name));
  const [foundations, cells] = [squared("f"), squared("t")];
  const fansOf = (letter, inRow) => {
    const all = names.filter((name) => name[0] === letter && isFan(name));
    const groups = all.map((_, index) => all.slice(index, index + inRow)).filter((_, index) => index % inRow === 0);
    const linesOf = (name) => Math.max(1, Math.ceil(sizes[name] / cardsInLine(inRow)));
    return groups.map((group) => ({ names: group, isFan: true, inRow, lines: Math.max(...group.map(linesOf)) }));
  };
  const fans = [...fansOf("r", 1), ...fansOf("t", builtInRow)];
  const homes = [foundations.slice(0, 8), foundations.slice(8)].filter((row) => row.length);
  const last = { names: ["s", "w", ...Array(6 - cells.length), ...cells], lines: 1 };
  return [...homes.map((row) => ({ names: row, lines: 1 })), ...fans, last];
}

const lineIn = (rows, height) =>
  (height - sum(rows.map((row) => (row.isFan ? 0 : LABEL) + GAP * row.lines))) / sum(rows.map((row) => row.lines));

function inColumns(columns, sizes, width, height) {
  const line = Math.min(...columns.map((rows) => lineIn(rows, height)));
  const w = Math.min(width / (columns.length * (ROW + BETWEEN_COLUMNS) - BETWEEN_COLUMNS), widthFor(line));
  const way = { w, h: Math.min(line, w * TALL), boxes: {} };
  const between = BETWEEN_COLUMNS * w;
  const across = Math.min(WIDEST_ROW * Math.max(w, FINGER), (width + between) / columns.length - between);
  columns.forEach((rows, number) => {
    const left = (width + between) / 2 + (number - columns.length / 2) * (across + between);
    stack(way, rows, sizes, { left, height, across, acrossFans: across });
  });
  return way;
}

/** The foundations span the top. Under them are the reserves and the stock, and beside those the built piles. */
function withTableauDownward(allRows, sizes, width, height) {
  const built = Object.keys(sizes).filter((name) => name[0] === "t");
  const rows = allRows.filter((row) => !built.includes(row.names[0]));
  const [line, covered] = [lineIn(rows, height), Math.max(...built.map((name) => sizes[name]), 1) - 1];
  const narrowest = GUTTER + 1 + (RESERVE - 1) * CORNER + BETWEEN_COLUMNS + PITCH * built.length;
  const deepest = (height - 2 * LABEL) / (2 * TALL + 1.2 + covered * BAND);
  const w = Math.min(width / narrowest, widthFor(line), deepest);
  if (w < NARROWEST_DOWNWARD) return null;
  const way = { w, h: Math.min(line, w * TALL), boxes: {} };
  const across = Math.min(WIDEST_ROW * Math.max(w, FINGER), width);
  const [left, pitch] = [(width - across) / 2, (PITCH * across) / narrowest];
  const first = left + across - w - (built.length - 1) * pitch;
  stack(way, rows, sizes, { left, height, across, acrossFans: first - left - BETWEEN_COLUMNS * w });
  const top = Math.min(way.boxes.r1.top, height - LABEL - way.h - covered * BAND * w);
  built.forEach((name, index) => {
    const offsets = Array.from({ length: sizes[name] }, (_, card) => [0, card * BAND * w]);
    const box = { left: first + index * pitch, top, width: w, height: height - top };
    way.boxes[name] = { ...box, room: w, offsets, isDownward: true };
  });
  return way;
}

/** Adds the boxes of some rows, spread over the height. */
function stack({ w, h, boxes }, rows, sizes, { left, height, across, acrossFans }) {
  const heightOf = (row) => row.lines * (h + GAP) + (row.isFan ? -GAP : LABEL - GAP);
  const used = sum(rows.map(heightOf));
  const [gap, pitch] = [Math.min(0.6 * w, (height - used) / rows.length), (across - w) / 7];
  let top = (height - used - gap * (rows.length - 1)) / 2;
  for (const row of rows) {
    row.names.forEach((name, index) => {
      if (!name) return;
      const box = { left: left + index * pitch, top, width: w, height: heightOf(row) };
      const room = index === 7 ? 1.15 * w : pitch * (row.names[index + 1] ? 1 : 2) - GAP;
      boxes[name] = { ...box, room };
      if (!row.isFan) return;
      const fanPitch = (acrossFans + BETWEEN_FANS * w) / row.inRow;
      const width = fanPitch - BETWEEN_FANS * w;
      const offsets = spread(sizes[name], cardsInLine(row.inRow), width, w, h);
      boxes[name] = { ...box, left: left + index * fanPitch, width, room: GUTTER * w, offsets };
    });
    top += heightOf(row) + gap;
  }
}

function spread(length, inLine, across, w, h) {
  const step = (across - (GUTTER + 1) * w) / (Math.min(Math.max(length, RESERVE), inLine) - 1);
  return Array.from({ length }, (_, n) => [(n % inLine) * step, Math.floor(n / inLine) * (h + GAP)]);
}
