// The box's four buttons, each labelled with what it does now.

import { play } from "./commands.js";
import { h } from "./dom.js";
import { change, state } from "./state.js";

const BUTTONS = { d10: "d10", resolve: "Resolve", spirit: "Spirit", back: "Back" };
const LONG_PRESS = 450;
let timer;
let wasHeld = false;
let holding = null;

export function buttons() {
  const { screen, again } = state.now;
  const moveFor = (gesture) => [...screen.moves, again].find((move) => move.gesture === gesture);
  return h(
    "div.buttons",
    { role: "group", "aria-label": "The box’s buttons" },
    Object.keys(BUTTONS).map((name) => button(name, moveFor(name), moveFor(`hold-${name}`))),
  );
}

function button(name, tapped, held) {
  const cancel = () => clearTimeout(timer);
  return h(
    "div",
    { key: name, class: holding === name ? "holding" : null },
    h(
      "button.push",
      {
        class: name,
        "aria-disabled": !tapped,
        onpointerdown: (event) => {
          wasHeld = false;
          if (held && event.button === 0) timer = setTimeout(() => hold(name), LONG_PRESS);
        },
        onpointerup: cancel,
        onpointerleave: cancel,
        onpointercancel: cancel,
        oncontextmenu: (event) => event.preventDefault(),
        onclick: (event) => tapped && !(wasHeld && event.detail) && play(`press ${name}`),
      },
      h("span.cap", BUTTONS[name]),
      h("span.does", h("span.unseen", " button: "), tapped?.label ?? h("span.unseen", "nothing")),
    ),
    held &&
      held.label !== tapped?.label &&
      h(
        "button.hold",
        { onclick: () => hold(name) },
        h("span.kicker", "hold", h("span.unseen", ` ${BUTTONS[name]}: `)),
        held.label,
      ),
  );
}

async function hold(name) {
  if (holding) return;
  wasHeld = true;
  holding = name;
  change();
  await play(`hold ${name}`);
  holding = null;
  change();
}
