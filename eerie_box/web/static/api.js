// Requests to the box.

import { change, complain, state } from "./state.js";

const PATIENCE = 15_000;
const wakings = [];
const fetched = new Map();

/** Gives the response, or throws an error in the box's own words. Status 0 is no answer at all. */
export async function request(path, options = {}) {
  const response = await fetch(`/api/${path}`, options).catch(outOfReach);
  if (response.ok) return response;
  const { status } = response;
  if (status === 401) shutOut();
  const { error } = await response.json().catch(() => ({}));
  // Without the box's own words, it may be a proxy that has given up waiting.
  const isRefusal = error !== undefined;
  throw Object.assign(new Error(error ?? "The box is busy. Try again."), { status, isRefusal });
}

/** Gives what the box answers. `message` is a file, or anything that JSON can hold. */
export async function ask(path, method = "GET", message = undefined, headers = {}) {
  const body = message instanceof Blob ? message : JSON.stringify(message);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE);
  try {
    const response = await request(path, { method, body, headers, signal: patience.signal });
    return await response.json().catch(outOfReach);
  } finally {
    clearTimeout(timer);
  }
}

/** Has the browser keep what a path gives, as a file with this name. Gives any warning. */
export async function download(path, name) {
  const response = await request(path);
  keepFile(await response.blob().catch(outOfReach), name);
  return decodeURIComponent(response.headers.get("eerie-box-warning") ?? "");
}

export function keepFile(blob, name) {
  const href = URL.createObjectURL(blob);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function outOfReach() {
  throw Object.assign(new Error("The box is out of reach."), { status: 0 });
}

/** A phone that is not paired, or is no longer, keeps nothing of the box's. */
function shutOut() {
  forgetResources();
  change({ line: "unpaired", now: null, turnedTo: null, held: null });
}

/** A name for an edit or a request that no other will ever have. */
export function newId() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
}

/** For drawing: what a path last gave, or undefined while it is first fetched.
 * It is fetched again whenever `version` changes. If the box will not give it, `refused` says
 * what to draw instead. */
export function resource(path, version = state.now.turn, refused = complain) {
  const held = fetched.get(path) ?? {};
  if (held.version !== version) {
    fetched.set(path, Object.assign(held, { version }));
    const take = (value) => {
      if (held.version === version) held.value = value;
      change();
    };
    ask(path).then(take, (error) => {
      if (error.status === 401) return;
      if (error.isRefusal) take(refused(error.message) ?? held.value);
      else if (state.line === "open") complain(error.message);
    });
  }
  return held.value;
}

/** Whether something has been asked for, and has never come. */
export function isResourceMissing() {
  return [...fetched.values()].some(({ value }) => value === undefined);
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
