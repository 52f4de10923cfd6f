// The chance of winning over a game, with its turning points.

import { shape } from "./arrows.js";
import { byId, element } from "./cards.js";

const percent = (share) => `${100 * share}%`;
let length = 1;

/** A mistake and bad luck differ in shape as well as in colour. */
export const symbolOf = ({ kind, is_losing: isLosing }) =>
  Object.assign(element("i", `symbol ${kind}${isLosing ? " losing" : ""}`, isLosing ? "✕" : ""), { ariaHidden: true });

/** `onPoint` gets a turning point that is clicked. The panel has buttons for the keyboard. */
export function drawPlot({ chances, points }, onPoint) {
  length = chances.length - 1;
  const line = chances.map((chance, moves) => `${moves},${1 - chance}`).join(" ");
  const picture = shape("svg", { viewBox: `0 0 ${length} 1`, preserveAspectRatio: "none", "aria-hidden": true },
    shape("polygon", { points: `0,1 ${line} ${length},1` }),
    shape("path", { d: `M0 .5H${length}` }),
    shape("polyline", { points: line }));
  const nearest = ({ clientX, clientY }) => {
    const boxes = dots.map((dot) => dot.getBoundingClientRect());
    const distances = boxes.map(({ x, y, width, height }) => Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY));
    return points[distances.indexOf(Math.min(...distances))];
  };
  const dots = points.map((point) => {
    const dot = Object.assign(element("button", "dot", symbolOf(point)), { tabIndex: -1, ariaHidden: true });
    dot.onclick = (event) => onPoint(nearest(event)); // Marks may overlap.
    Object.assign(dot.style, { left: percent(point.number / length), top: percent(1 - point.after) });
    return dot;
  });
  byId("curve").replaceChildren(picture, ...dots);
  byId("moment").max = length;
}

export function placeCursor(moves, words, movesSlider) {
  byId("cursor").style.left = percent(moves / length);
  byId("moment").ariaValueText = words;
  if (movesSlider) byId("moment").value = moves;
}
