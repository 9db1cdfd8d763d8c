// Character sheets.

import { symbol } from "./cards.js";
import { h } from "./dom.js";

const MOST_BOXES = 20;
const LETTERS_ACROSS = 22;

export function sheet({ name, about, stats, tracks, board, notes, active }) {
  const isCrowded = stats.map(([label]) => label).join("").length > LETTERS_ACROSS;
  return h(
    "section.sheet",
    { key: name, class: active ? "active" : null },
    h("h2", name, active && h("span.kicker", " to play")),
    about && h("p.about", about),
    stats.length > 0 && h("dl.stats", { class: isCrowded ? "crowded" : null }, stats.map(stat)),
    board.length > 0 && h("ul.board", { "aria-label": "Board" }, board.map(tile)),
    tracks.map(track),
    notes.length > 0 &&
      h(
        "ul.notes",
        notes.map((note) => h("li", note)),
      ),
  );
}

function stat([label, value]) {
  return h(
    "div",
    h("dt.kicker", label),
    h("dd", { class: value.length > 3 ? "wordy" : null }, value),
  );
}

function tile({ symbol: name, token }) {
  return h(
    "li",
    { class: token ? "taken" : null },
    symbol(name),
    h("span", { class: symbol(name) && "unseen" }, `${name} `),
    h("span.token", token),
  );
}

function track({ label, filled, boxes }) {
  const tally = `${filled} of ${boxes}`;
  const box = (_, n) => h("span", { class: n < filled ? "filled" : null });
  return h(
    "p.track",
    h("span.kicker", `${label} `),
    boxes > MOST_BOXES
      ? tally
      : h("span.boxes", { role: "img", "aria-label": tally }, Array.from({ length: boxes }, box)),
  );
}
