// Sends the player's moves, and never one of them twice.

import { ask } from "./api.js";
import { change, complain, state } from "./state.js";

/** A tap this soon after the moves have changed was aimed at the ones before. */
const SETTLING = 350;
let movesChangedAt = -Infinity;
let isSending = false;

export function noteMovesChanged() {
  movesChangedAt = performance.now();
}

/** Play a move that is on show. Says whether the box took it. */
export async function play(line) {
  if (performance.now() - movesChangedAt < SETTLING) return false;
  return send(line, state.now.turn);
}

/** Run a command that means the same at any moment, unless it is tied to a `turn`. */
export async function send(line, turn = null) {
  if (isSending) return false;
  isSending = true;
  try {
    await ask("command", "POST", { line, turn });
    change({ complaint: "" });
    return true;
  } catch (error) {
    complain(error.message);
    return false;
  } finally {
    isSending = false;
  }
}

export function quoted(text) {
  return /^[\w.,+-]+$/.test(text) ? text : `'${text.replaceAll("'", `'"'"'`)}'`;
}
