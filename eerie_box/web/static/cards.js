// Draws a card from its code: a playing card, a symbol, or else the code itself.

import { h } from "./dom.js";
import { state } from "./state.js";

const [LEFT, MIDDLE, RIGHT] = [35, 50, 65];
const pairs = (...ys) =>
  ys.flatMap((y) => [
    [LEFT, y],
    [RIGHT, y],
  ]);
const singles = (...ys) => ys.map((y) => [MIDDLE, y]);
const PIPS = {
  2: singles(34, 106),
  3: singles(34, 70, 106),
  4: pairs(34, 106),
  5: [...pairs(34, 106), ...singles(70)],
  6: pairs(34, 70, 106),
  7: [...pairs(34, 70, 106), ...singles(52)],
  8: [...pairs(34, 70, 106), ...singles(52, 88)],
  9: [...pairs(30, 57, 83, 110), ...singles(70)],
  10: [...pairs(30, 57, 83, 110), ...singles(43, 97)],
};
const NICHE = "M25 122V48C25 31 38 22 50 16C62 22 75 31 75 48V122Z";
const VEIL = "M50 35C39 35 37 47 36 58C35 72 29 84 27 122H73C71 84 65 72 64 58C63 47 61 35 50 35Z";
const FOLDS = "M42 66C40 84 37 100 37 122M58 66C60 84 63 100 63 122M42 66Q50 76 58 66";
const CROWNS = { K: "M40 39L37 25L45 31L50 22L55 31L63 25L60 39Z", J: "M38 42Q50 24 66 33L62 42Z" };

export function readCard(code) {
  const [, rank, suit] = /^(10|[2-9AJQK])([HCDS])$/.exec(code) ?? [];
  const shape = state.hello.symbols[suit ?? code.toLowerCase().split("-")[0]];
  return { rank, shape };
}

export function card(code) {
  const { rank, shape } = readCard(code);
  const legend = h("text.legend", { x: 50, y: 76 }, code.toLowerCase().slice(0, 12));
  const picture = rank ? playingCard(rank, shape) : shape ? mark(shape, 50, 70, 58) : legend;
  return blank({ class: shape?.red ? "red" : null }, h("rect.rule", frame(5, 4)), picture);
}

export function cardBack() {
  return blank(
    { class: "back" },
    h("rect.rule", frame(6, 4)),
    h("rect.rule", frame(10, 2)),
    h("path.rule", { d: "M50 18L84 70L50 122L16 70ZM50 27L78 70L50 113L22 70Z" }),
    h("path", {
      d: "M50 47C53 57 60 63 60 72A10 10 0 0 1 40 72C40 64 48 59 50 47ZM46 86H54V97L50 103L46 97Z",
    }),
  );
}

export function symbol(name) {
  const { shape } = readCard(name);
  return (
    shape &&
    h("svg.symbol", { viewBox: "0 0 100 100", "aria-hidden": true }, mark(shape, 50, 50, 92))
  );
}

function blank(props, ...picture) {
  const attributes = { viewBox: "0 0 100 140", "aria-hidden": true, ...props };
  return h("svg.card", attributes, h("rect.stock", frame(0, 7)), picture);
}

function frame(inset, rx) {
  return { x: inset, y: inset, width: 100 - 2 * inset, height: 140 - 2 * inset, rx };
}

function playingCard(rank, shape) {
  const corner = [h("text", { x: 15.5, y: 25 }, rank), mark(shape, 15.5, 35, 11)];
  const pips = PIPS[rank]?.map(([x, y]) => mark(shape, x, y, 21, y > 70));
  return [
    corner,
    h("g", { transform: "rotate(180 50 70)" }, corner),
    pips ?? (rank === "A" ? mark(shape, 50, 70, 46) : courtier(rank, shape)),
  ];
}

function courtier(rank, shape) {
  return h(
    "g.courtier",
    h("path.niche", { d: NICHE }),
    h("path.veil", { d: VEIL }),
    h("path.folds", { d: FOLDS }),
    h("ellipse.niche", { cx: 50, cy: 52, rx: 7, ry: 10.5 }),
    CROWNS[rank] && h("path.veil", { d: CROWNS[rank] }),
    mark(shape, 50, 92, 14),
  );
}

function mark({ path, solid }, x, y, size, isInverted = false) {
  const turned = isInverted ? 180 : 0;
  const transform = `translate(${x} ${y}) rotate(${turned}) scale(${size / 100}) translate(-50 -50)`;
  return h("path", { d: path, transform, class: solid ? null : "outline" });
}
