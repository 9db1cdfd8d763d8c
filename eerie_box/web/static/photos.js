// The photographs under an entry, and the one that is open to be read, turned, moved or removed.

import { act } from "./commands.js";
import { h } from "./dom.js";
import { choosePhotos, photosInHand } from "./photos-in-hand.js";
import { change, state } from "./state.js";

/** The photograph that is open: its `id`, whether it `isLarge`, and what the box is `doing`. */
let open = {};
/** Files that did not load, each with the box's `hello` of the time. The next brings another try. */
const failed = new Map();

/** `at` names an entry: the `tale`'s number and `identity`, and its `scene` and `title`. */
export function photographs(at, photos) {
  const place = photos.findIndex(({ id }) => id === open.id);
  return [
    photos.length > 0 && h("div.photos", photos.map(thumbnail)),
    place >= 0 && viewer(at, photos, place),
    photosInHand(at),
  ];
}

/** Some phones offer no camera unless nothing else is asked for. */
export function photoButtons(at) {
  return [
    h("button.camera", { "aria-label": "Use the camera", onclick: () => choosePhotos(at, true) }, "Camera"),
    h("button", { "aria-label": "Add pictures", onclick: () => choosePhotos(at, false) }, "Pictures"),
  ];
}

function thumbnail(photo, place) {
  const onclick = () => {
    open = { id: photo.id };
    change();
    queueMicrotask(() => document.querySelector(".viewer")?.showModal());
  };
  return h("button", { key: photo.id, onclick }, picture(photo, `Photograph ${place + 1}`, "lazy"));
}

function picture({ file, width, height, evened }, alt, loading = null) {
  if (failed.get(file) === state.hello) return h("span.problem", `${alt} did not load. It may be damaged.`);
  const onerror = () => {
    failed.set(file, state.hello);
    change();
  };
  const src = `/api/photos/${file}`;
  return h("img.photo", { class: evened && "evened", alt, width, height, loading, onerror, src });
}

function viewer(at, photos, place) {
  const photo = photos[place];
  const name = `Photograph ${place + 1} of ${photos.length}`;
  const ask = (doing, method, body) => alter(at, photo, doing, { method, body });
  const tool = (label, job, props = {}) => {
    const isOff = !job || Boolean(open.doing);
    return h("button.move", { onclick: () => isOff || job(), "aria-disabled": isOff, ...props }, label);
  };
  const moveTo = (place) => photos[place] && (() => ask("Moving…", "PATCH", { place }));
  const turner = (label, arrow, other) => {
    const onclick = () => other && show({ id: other.id });
    return h("button.turner", { key: label, "aria-label": label, "aria-disabled": !other, onclick }, arrow);
  };
  return h(
    "dialog.viewer",
    { "aria-label": name, onclose: () => show({}) },
    h(
      "header",
      turner("Previous photograph", "←", photos[place - 1]),
      h("p.kicker", { role: "status" }, open.doing ?? `${place + 1} of ${photos.length}`),
      turner("Next photograph", "→", photos[place + 1]),
      h("button.link", { autofocus: true, onclick: ({ target }) => target.closest("dialog").close() }, "Close"),
    ),
    h(
      "div.easel",
      { class: open.isLarge && "large" },
      h("button", { "aria-label": "Enlarge", "aria-pressed": Boolean(open.isLarge), onclick: zoom }, picture(photo, name)),
    ),
    h("div", { role: "alert" }, state.complaint && h("p.notice", state.complaint)),
    h(
      "div.tools",
      tool("Turn", () => ask("Turning…", "PATCH", { turns: (photo.turns + 1) % 4 })),
      tool(photo.evened ? "As taken" : "Ink on paper", () =>
        ask(photo.evened ? "Restoring…" : "Evening…", "PATCH", { evened: !photo.evened }),
      ),
      tool("Remove", () => confirm("Remove this photograph for good?") && ask("Removing…", "DELETE")),
      photos.length > 1 && [tool("Move earlier", moveTo(place - 1)), tool("Move later", moveTo(place + 1))],
    ),
  );
}

function show(photo) {
  open = photo;
  change();
}

/** Whatever was tapped comes to the middle of the screen. */
function zoom({ currentTarget, clientX, clientY }) {
  const easel = currentTarget.parentElement;
  const { x, y, width, height } = currentTarget.firstChild.getBoundingClientRect();
  open.isLarge = !open.isLarge;
  change();
  queueMicrotask(() =>
    easel.scrollTo(
      ((clientX - x) / width) * easel.scrollWidth - easel.clientWidth / 2,
      ((clientY - y) / height) * easel.scrollHeight - easel.clientHeight / 2,
    ),
  );
}

async function alter({ tale, identity, scene }, { id }, doing, request) {
  const altered = Object.assign(open, { doing });
  change();
  await act(`tales/${tale}/photos/${id}?${new URLSearchParams({ scene, identity })}`, request);
  altered.doing = null;
  change();
}
