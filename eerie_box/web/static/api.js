// Requests to the box.

import { change, complain, state } from "./state.js";

const PATIENCE = 15_000;
const wakings = [];
const fetched = new Map();

/** Gives the response, or throws an error in the box's own words. Status 0 is no answer at all. */
export async function request(path, options = {}) {
  let response;
  try {
    response = await fetch(`/api/${path}`, options);
  } catch {
    throw Object.assign(new Error("The box is out of reach."), { status: 0 });
  }
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) change({ line: "unpaired" });
  const { error = "The box is busy. Try again." } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error), { status });
}

export async function ask(path, method = "GET", message = undefined) {
  const options = { method, body: JSON.stringify(message), signal: AbortSignal.timeout(PATIENCE) };
  return (await request(path, options)).json();
}

/** For drawing: what a path last gave, or undefined while it is first fetched.
 * It is fetched again whenever `version` changes. */
export function resource(path, version = state.now.turn) {
  const held = fetched.get(path) ?? {};
  if (held.version !== version) {
    fetched.set(path, Object.assign(held, { version }));
    ask(path).then(
      (value) => {
        if (held.version === version) held.value = value;
        change();
      },
      (error) => complain(error.message),
    );
  }
  return held.value;
}

export function forgetResources() {
  fetched.clear();
}

export function refreshResources() {
  for (const held of fetched.values()) held.version = null;
  change();
}

/** Turns the box's stamps, which start again when it does, into numbers that only rise. */
export function order([waking, count]) {
  if (!wakings.includes(waking)) wakings.push(waking);
  return wakings.indexOf(waking) * 2 ** 40 + count;
}
