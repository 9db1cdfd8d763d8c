// Sends the player's moves, and never one of them twice.

import { ask } from "./api.js";
import { change, complain, state } from "./state.js";

/** A tap this soon after the moves have changed was aimed at the ones before. */
const SETTLING = 350;
let movesChangedAt = -Infinity;
/** The turn that was on show when the unanswered command was sent. The stream may show its
 * outcome before the answer comes, and from then on the next tap is a new one. */
let sentDuring = null;
let last = { line: "", at: -Infinity };

export function noteMovesChanged() {
  movesChangedAt = performance.now();
}

/** Play a move that is on show. Says whether the box took it. */
export async function play(line) {
  const now = performance.now();
  // Only the box's own buttons, which step through menus, are meant to be tapped in a hurry.
  const isRepeat = line === last.line && now - last.at < SETTLING && !line.startsWith("press");
  if (isRepeat || now - movesChangedAt < SETTLING) return false;
  last = { line, at: now };
  return send(line, state.now.turn);
}

/** Run a command that means the same at any moment, unless it is tied to a `turn`. */
export async function send(line, turn = null) {
  const onShow = state.now.turn;
  if (sentDuring === onShow) return false;
  sentDuring = onShow;
  try {
    await ask("command", "POST", { line, turn });
    change({ complaint: "" });
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  } finally {
    if (sentDuring === onShow) sentDuring = null;
  }
}

export function quoted(text) {
  return /^[\w.,+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}
