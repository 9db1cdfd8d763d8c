// A backup's way to or from the box: one at a time, with its progress and how it ended.

import { refreshResources } from "./api.js";
import { h } from "./dom.js";
import { change } from "./state.js";

/** What is under way: its `doing`, the `share` that is done if known, and a way to `stop` it. */
let work = null;
let outcome = {};
addEventListener("hashchange", () => (outcome = {}));

export const isBusy = () => work !== null;

/** Runs `job`, unless another is under way, and then shows what it gives or throws. */
export async function attempt(doing, job) {
  if (work) return;
  [work, outcome] = [{ doing }, {}];
  change({}, ".transfer");
  try {
    outcome = { news: await job() };
  } catch (error) {
    outcome = { problem: error.message };
  }
  work = null;
  refreshResources();
}

export function progress() {
  return h(
    "div.transfer",
    { tabindex: -1 },
    h("p.quiet", { role: "status" }, work?.doing ?? outcome.news),
    work && h("progress", { key: work.doing, "aria-label": work.doing, ...work.share }),
    work?.stop && h("button.link", { onclick: work.stop }, "Stop"),
    h("div", { role: "alert" }, outcome.problem && h("p.notice", outcome.problem)),
  );
}

/** Inside `attempt`. Gives the finished request, whose `response` is a Blob. `words` are shown
 * while the file is `moving`, and once it has all been `sent`. `fetch` cannot follow an upload. */
export function transfer(method, path, file, words) {
  const request = new XMLHttpRequest();
  const show = (doing, share) => {
    work = { doing, share, stop: () => request.abort() };
    change();
  };
  (file ? request.upload : request).onprogress = ({ loaded, total }) =>
    show(words.moving, { value: loaded, max: total });
  request.upload.onload = () => show(words.sent);
  request.open(method, `/api/${path}`);
  show(work.doing);
  return answerTo(request, file);
}

/** Sends a request that has been opened. An error in the box's own words has `isRefusal`. */
export function answerTo(request, file) {
  request.responseType = "blob";
  return new Promise((resolve, reject) => {
    request.onabort = () => reject(new Error("Stopped. Nothing has changed."));
    request.onerror = () => reject(new Error("The box went out of reach. Nothing has changed."));
    request.onload = async () =>
      request.status === 200 ? resolve(request) : reject(await reason(request.response));
    request.send(file);
  });
}

async function reason(refusal) {
  const { error } = await new Response(refusal).json().catch(() => ({}));
  return Object.assign(new Error(error ?? "The box is busy. Try again."), { isRefusal: Boolean(error) });
}
