// A tale's journal as a file to keep.

import { ask, download } from "./api.js";
import { h } from "./dom.js";
import { deliverDrafts, unsavedDrafts } from "./drafts.js";
import { PAPER } from "./printing.js";
import { change, complain } from "./state.js";

const FORMATS = { pdf: "PDF chapbook", epub: "E-book", html: "Web page", md: "Markdown", json: "JSON" };
const CHOICES = {
  mechanics: "With targets, rolls and prices",
  "words-only": "Only my own words",
  markdown: "Make *this* italic (Markdown)",
  booklet: "Make the PDF a booklet to fold",
};
const PAPERS = { a4: "A4", letter: "US Letter" };
const HOW_TO_PRINT =
  "Print it at actual size on both sides, flipping on the short edge, and fold the pile in half.";
const LETTERS_LACKING = 409;
export const chosen = { mechanics: true, paper: PAPER };
let making = null;
let percent = null;
/** The tale whose PDF waits for the player's word, and `why`. */
let doubt = null;

export function downloads(journal) {
  const offer = (format, label, anyway = false) =>
    h(
      "button.move",
      { "aria-disabled": Boolean(making), onclick: () => keep(journal, format, anyway) },
      label,
    );
  const why = doubt?.tale === journal.tale && doubt.why;
  return h(
    "section.downloads",
    h("h2.kicker.ruled", "Keep a copy"),
    h(
      "div.moves",
      Object.entries(FORMATS).map(([format, label]) => offer(format, label)),
    ),
    h(
      "p.quiet",
      { role: "status" },
      making && `Making the ${FORMATS[making]}…`,
      making && percent && h("span", { "aria-hidden": true }, ` ${percent}%`),
    ),
    h(
      "div.doubt",
      { role: "alert" },
      why && [h("p.problem", why), h("div.moves", offer("pdf", "Make the PDF anyway", true))],
    ),
    Object.entries(CHOICES).map(tick),
    chosen.booklet && [paperPicker(), h("p.quiet", HOW_TO_PRINT)],
  );
}

function choose(name, value) {
  chosen[name] = value;
  change();
}

function tick([name, label]) {
  const onchange = ({ target }) => choose(name, target.checked);
  const checked = Boolean(chosen[name]);
  return h("div", h("label.tick", h("input", { type: "checkbox", checked, onchange }), label));
}

function paperPicker() {
  const option = ([value, label]) => h("option", { value, selected: value === chosen.paper }, label);
  const onchange = ({ target }) => choose("paper", target.value);
  return h("label.blank", h("span", "Paper"), h("select", { onchange }, Object.entries(PAPERS).map(option)));
}

function query(format, anyway) {
  const isPdf = format === "pdf";
  const words = [
    !chosen.mechanics && "no-mechanics",
    chosen["words-only"] && "words-only",
    chosen.markdown && "markdown",
    isPdf && chosen.booklet && `booklet&paper=${chosen.paper}`,
    isPdf && !anyway && "every-letter",
  ];
  return words.filter(Boolean).join("&");
}

async function keep({ tale, title }, format, anyway) {
  if (making) return;
  making = format;
  percent = doubt = null;
  change();
  const path = `tales/${tale}/journal.${format}`;
  const name = format === "pdf" && chosen.booklet ? `${title} (booklet)` : title;
  const watch = setInterval(() => showProgress(path), 1000);
  try {
    await deliverDrafts();
    const isBehind = unsavedDrafts().some((draft) => draft.tale === tale && draft.problem);
    const warning = await download(`${path}?${query(format, anyway)}`, `${name}.${format}`);
    if (warning) complain(warning);
    else if (isBehind) complain("That copy lacks your latest words, which the box has not saved.");
  } catch (error) {
    if (error.status === LETTERS_LACKING) doubt = { tale, why: error.message };
    else complain(error.message);
  }
  clearInterval(watch);
  making = null;
  change();
}

async function showProgress(path) {
  // If the box is out of reach, the download itself will say so.
  const told = await ask(`${path}/progress`).catch(() => ({}));
  percent = told.percent ?? percent;
  change();
}
