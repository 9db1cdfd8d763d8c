// The browser's copy of each edit that the box may not have. It outlasts the tab.
//
// An edit has the fields that the box takes, and a `depth` that is greater than that of any edit
// whose text it began from. Each revision has a key of its own, so a tab that has sent one can
// strike it out with no fear of striking out a later one.

import { newId } from "./api.js";

const PREFIX = "edit:";
const FORMAT_1 = "draft:";

const keyOf = ({ id, revision }) => `${PREFIX}${id}.${revision}`;

/** Says whether the browser will remember it. */
export function keep(edit) {
  try {
    localStorage.setItem(keyOf(edit), JSON.stringify(edit));
    return true;
  } catch {
    return false; // storage is full or forbidden, but leaving the page still asks first
  }
}

export function strikeOut(edit) {
  try {
    localStorage.removeItem(keyOf(edit));
  } catch {
    // storage is forbidden, so it was never kept
  }
}

/** What every tab has kept, open or closed, in an order in which it can be sent. */
export function keptEdits() {
  for (const [key, draft] of stored(FORMAT_1)) {
    if (fromFormat1(draft).every(keep)) localStorage.removeItem(key);
  }
  const edits = stored(PREFIX).map(([, edit]) => edit);
  return edits.sort((a, b) => a.depth - b.depth || a.revision - b.revision);
}

function stored(prefix) {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    // storage is forbidden, so nothing was left in it
  }
  return keys.flatMap((key) => {
    try {
      const value = JSON.parse(localStorage.getItem(key));
      return typeof value.text === "string" ? [[key, value]] : [];
    } catch {
      return []; // one that is damaged must not hold up the rest
    }
  });
}

/** A format 1 draft knows its tale only by number, and the box may have its words under no id.
 * So its edits have no identity, and are sent as that format sent them. */
function fromFormat1({ tale, scene, base, text, sent }) {
  const steps = sent ? [sent, { base: sent.text, text }] : [{ base, text }];
  return steps
    .filter((step) => step.base !== step.text)
    .map((step, depth) => ({ ...step, id: newId(), revision: 0, tale, scene, depth }));
}
