// The two counters, segment for segment as the box's own displays show them.

import { h, render } from "./dom.js";
import { state } from "./state.js";

const across = (y) => `M3.2 ${y}l1.9-1.9h9.8l1.9 1.9-1.9 1.9h-9.8z`;
const down = (x, y) => `M${x} ${y}l1.9 1.9v10.6l-1.9 1.9-1.9-1.9v-10.6z`;
/** Segments a to g, in the order of their bits. */
const SEGMENTS = [
  across(2),
  down(17.6, 2.8),
  down(17.6, 18.8),
  across(34),
  down(2.4, 18.8),
  down(2.4, 2.8),
  across(18),
];

let faces = [Array(4).fill(0), Array(4).fill(0)];

/** A tumbling die changes these many times a second, so they are drawn by themselves. */
export function takeFaces(shown) {
  faces = shown;
  document.querySelectorAll(".counter svg").forEach((svg, side) => render(svg, digits(side)));
}

export function counter(side) {
  const { tale, screen } = state.now;
  const shown = screen.digits ? null : tale?.view.counters[side];
  return h(
    "div.counter",
    { key: side },
    h("svg", { viewBox: "0 0 104 36", "aria-hidden": true }, digits(side)),
    h("p", shown?.label, h("span.unseen", shown?.tokens != null && ` ${shown.tokens}`)),
  );
}

function digits(side) {
  return faces[side].map((bits, place) =>
    h(
      "g",
      { transform: `translate(${4 + 26.5 * place}) skewX(-6)` },
      SEGMENTS.map((d, bit) => h("path", { d, class: bits & (1 << bit) ? "lit" : null })),
    ),
  );
}
