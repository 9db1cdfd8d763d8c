// What a phone sees until it is paired.

import { act } from "./commands.js";
import { h } from "./dom.js";
import { connect } from "./live.js";
import { change } from "./state.js";

let isShown = false;
let problem = "";

export function pairing() {
  return h(
    "div.leaf.pairing",
    { key: "pairing" },
    h(
      "header.title-page",
      h("h1", { tabindex: -1 }, "Eerie Box"),
      h("p.subtitle", "The box does not know this phone yet."),
    ),
    h("p.centred", "It will show a code on its counters, say it aloud, and put it in its log."),
    h(
      "p.centred",
      h(
        "button.move",
        { class: isShown ? null : "first", onclick: showCode },
        isShown ? "Show it again" : "Show the code",
      ),
    ),
    !isShown && h("p.problem", { role: "alert" }, problem),
    isShown &&
      h(
        "form.questions",
        { onsubmit: pair },
        h(
          "label.blank",
          h("span", "The six digits"),
          h("input.code", {
            name: "code",
            inputmode: "numeric",
            autocomplete: "one-time-code",
            required: true,
            "aria-describedby": "wrong-code",
          }),
        ),
        h("p.problem", { id: "wrong-code", role: "alert" }, problem),
        h(
          "label.blank",
          h("span", "A name for this phone"),
          h("input", { name: "phone", placeholder: "Phone", maxlength: 60 }),
        ),
        h("div.submit", h("button.move.first", "Pair")),
      ),
  );
}

function refused(why) {
  problem = why;
  change({}, "input.code");
}

async function showCode() {
  if (!(await act("pairing", {}, refused))) return;
  [isShown, problem] = [true, ""];
  change({}, "input.code");
}

async function pair(event) {
  event.preventDefault();
  const { code, phone } = event.target.elements;
  const body = { code: code.value, name: phone.value };
  if (!(await act("pairing", { method: "PUT", body }, refused))) return;
  [isShown, problem] = [false, ""];
  change({ line: "opening" });
  connect();
}
