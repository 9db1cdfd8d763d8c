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
const JOKER = "joker";
const NICHE = "M25 122V48C25 31 38 22 50 16C62 22 75 31 75 48V122Z";
/** Each figure's robe and head, the lines that are drawn on them, and its face. */
const COURT = {
  Q: {
    robe: "M50 35C39 35 37 47 36 58C35 72 29 84 27 122H73C71 84 65 72 64 58C63 47 61 35 50 35Z",
    folds: "M42 66C40 84 37 100 37 122M58 66C60 84 63 100 63 122M42 66Q50 76 58 66",
    face: { cy: 52, rx: 7, ry: 10.5 },
  },
  K: {
    robe:
      "M39 41L36 26L44 33L50 22L56 33L64 26L61 41Z" +
      "M39 43H61L63 64C70 66 73 70 73 78V122H27V78C27 70 30 66 37 64Z",
    folds:
      "M42 56Q42 72 50 81Q58 72 58 56M47 63L48 73M53 63L52 73M37 64L39 122M63 64L61 122" +
      "M27 80Q33 85 38 83M73 80Q67 85 62 83",
    face: { cy: 52, rx: 7.5, ry: 7 },
  },
  J: {
    robe:
      "M34 48C33 38 50 34 57 39C57 31 61 28 67 29C64 33 63 37 61 42Q65 44 64 47Z" +
      "M40 49H60L62 66L55 68V71C64 73 69 76 70 86L71 122H29L30 86C31 76 36 73 45 71V68L38 66Z",
    folds: "M41 73L45 80L50 74L55 80L59 73M38 88L39 122M62 88L61 122M39 107H61M39 111H61",
    face: { cy: 58, rx: 6.5, ry: 8.5 },
  },
};
const MASK =
  "M36 73H64C64 92 58 102 50 107C42 102 36 92 36 73ZM39 81Q44 76 48 83Q43 85 39 81Z" +
  "M61 81Q56 76 52 83Q57 85 61 81ZM41 89Q50 96 59 89Q56 100 50 101Q44 100 41 89Z";

export function readCard(code) {
  const [, rank, suit] = /^(10|[2-9AJQK])([HCDS])$/.exec(code) ?? [];
  const isJoker = /^X[RB]$/.test(code);
  const shape = state.hello.symbols[isJoker ? code : (suit ?? code.toLowerCase().split("-")[0])];
  return isJoker ? { rank: JOKER, suit: JOKER, shape } : { rank, suit, shape };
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
  if (rank === JOKER) return joker(shape);
  const corner = [h("text", { x: 15.5, y: 25 }, rank), mark(shape, 15.5, 35, 11)];
  const pips = PIPS[rank]?.map(([x, y]) => mark(shape, x, y, 21, y > 70));
  return [
    corner,
    h("g", { transform: "rotate(180 50 70)" }, corner),
    pips ?? (rank === "A" ? mark(shape, 50, 70, 46) : courtier(rank, shape)),
  ];
}

function joker(cap) {
  const corner = [...JOKER.toUpperCase()].map((letter, place) =>
    h("text.index", { x: 14, y: 20 + 11 * place }, letter),
  );
  return [
    corner,
    h("g", { transform: "rotate(180 50 70)" }, corner),
    mark(cap, 50, 47, 54),
    h("path", { d: MASK, "fill-rule": "evenodd" }),
  ];
}

function courtier(rank, shape) {
  const { robe, folds, face } = COURT[rank];
  return h(
    "g.courtier",
    h("path.niche", { d: NICHE }),
    h("path.veil", { d: robe }),
    h("path.folds", { d: folds }),
    h("ellipse.niche", { cx: 50, ...face }),
    mark(shape, 50, 92, 14),
  );
}

function mark({ path, solid }, x, y, size, isInverted = false) {
  const turned = isInverted ? 180 : 0;
  const transform = `translate(${x} ${y}) rotate(${turned}) scale(${size / 100}) translate(-50 -50)`;
  return h("path", { d: path, transform, class: solid ? null : "outline" });
}
