// Pictures on their way to the box. One that was taken for the page is nowhere else on the phone,
// so the browser keeps each until the box has it, or its owner lets it go.

import { keepFile, newId } from "./api.js";
import { h } from "./dom.js";
import { change, complain, state } from "./state.js";
import { answerTo } from "./transfers.js";

/** With HEIC left out, an iPhone sends a JPEG. */
const ACCEPTED = "image/jpeg,image/png,image/webp,image/gif";
const LARGEST_MB = 40;
const RETRY = 3000;
const LONGEST_STALL = 90_000;
/** Each has an `id`, a `file` and the entry that it goes `at`. Once it `isReady`, it may have the
 * `key` by which the browser keeps it, the `share` that has been sent, and the box's `refusal`. */
let inHand = [];
/** Those that the redraw under way has put beneath their entries. */
const shown = new Set();
let isSending = false;
let input = null;

/** The input is no part of the entry, whose scene may leave the page while the camera is open. */
export function choosePhotos(at, isCamera) {
  input?.remove();
  input = document.body.appendChild(document.createElement("input"));
  Object.assign(input, { type: "file", accept: ACCEPTED, multiple: !isCamera, hidden: true });
  if (isCamera) input.setAttribute("capture", "environment");
  input.onchange = ({ target }) => take(at, [...target.files]);
  input.click();
}

async function take(at, files) {
  const tooLarge = files.filter(({ size }) => size > LARGEST_MB * 1e6);
  // A browser may hear no refusal until it has sent the whole file.
  if (tooLarge.length)
    complain(`${tooLarge.map(({ name }) => name).join(", ")}: too large. The limit is ${LARGEST_MB} MB.`);
  const pictures = files.filter((f) => !tooLarge.includes(f)).map((file) => ({ id: newId(), at, file }));
  inHand.push(...pictures);
  change();
  for (const picture of pictures) await keep(picture);
}

/** The bytes are copied, since a camera's file may not outlast the tab, or even the moment. */
async function keep(picture) {
  const { id, at, file } = picture;
  const bytes = await file.arrayBuffer().catch(() => null);
  if (!bytes) {
    letGo(picture);
    return complain(`This browser could not read ${file.name}. Choose it again.`);
  }
  const key = await stored((pictures) => pictures.add({ id, at, bytes, name: file.name })).catch(() => null);
  Object.assign(picture, { key, file: new File([bytes], file.name), isReady: true });
  change();
  deliverPhotos();
}

function letGo(picture) {
  inHand = inHand.filter((other) => other !== picture);
  if (picture.key) stored((pictures) => pictures.delete(picture.key)).catch(() => {});
  change();
}

/** Gives the result of a request to the browser's storage, once that is on disk. */
function stored(ask) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("eerie-box-photos");
    opening.onupgradeneeded = () =>
      opening.result.createObjectStore("pictures", { keyPath: "key", autoIncrement: true });
    opening.onerror = reject;
    opening.onsuccess = () => {
      const transaction = opening.result.transaction("pictures", "readwrite");
      const request = ask(transaction.objectStore("pictures"));
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = reject;
      opening.result.close();
    };
  });
}

/** Take up what any tab has left unsent, and see that this one loses nothing unannounced. */
export async function guardPhotos() {
  addEventListener("beforeunload", (event) => {
    if (inHand.some(({ key }) => !key)) event.preventDefault();
  });
  const left = await stored((pictures) => pictures.getAll()).catch(() => []);
  for (const { bytes, name, ...picture } of left)
    inHand.push({ ...picture, file: new File([bytes], name), isReady: true });
  deliverPhotos();
}

/** One at a time, so that they keep their order. The box takes each `id` once. */
export async function deliverPhotos() {
  const picture = inHand.find(({ isReady, refusal }) => isReady && !refusal);
  if (isSending || !picture || state.line !== "open") return;
  let pause = 0;
  isSending = true;
  try {
    await send(picture);
    letGo(picture);
  } catch ({ message, isRefusal }) {
    if (isRefusal) picture.refusal = message;
    else [picture.isDelayed, pause] = [true, RETRY];
  }
  [isSending, picture.share] = [false, undefined];
  change();
  setTimeout(deliverPhotos, pause);
}

function send(picture) {
  const { tale, identity, scene } = picture.at;
  const request = new XMLHttpRequest();
  let stall;
  const show = (share) => {
    clearTimeout(stall);
    stall = setTimeout(() => request.abort(), LONGEST_STALL);
    picture.share = share;
    change();
  };
  request.upload.onprogress = ({ loaded, total }) => show(total ? loaded / total : 1);
  request.open("POST", `/api/tales/${tale}/photos?${new URLSearchParams({ scene, identity })}`);
  request.setRequestHeader("Idempotency-Key", picture.id);
  show(0);
  return answerTo(request, picture.file).finally(() => clearTimeout(stall));
}

/** For an entry: those that are on their way to it. */
export function photosInHand({ identity, scene }) {
  const pictures = inHand.filter(({ at }) => at.identity === identity && at.scene === scene);
  for (const picture of pictures) shown.add(picture);
  return report(pictures);
}

/** For the head of the page, once its entries are drawn: those whose entries are not on show. */
export function strayPhotos() {
  const strays = inHand.filter((picture) => !shown.has(picture));
  shown.clear();
  return report(strays);
}

function report(pictures) {
  const waiting = pictures.filter(({ refusal }) => !refusal);
  const refused = pictures.filter(({ refusal }) => refusal);
  return (
    pictures.length > 0 &&
    h("div.in-hand", waiting.length > 0 && progress(waiting), refused.map(offer))
  );
}

function progress(waiting) {
  const [{ share, isDelayed }] = waiting;
  const them = waiting.length > 1 ? `${waiting.length} pictures` : "the picture";
  if (share === undefined && (isDelayed || state.line !== "open")) {
    const where = waiting.every(({ key }) => key) ? "in this browser" : "only while this tab is open";
    const words = `The box is out of reach. The page keeps ${them} ${where}, and will try again.`;
    return h("div", { key: "delayed" }, h("p.problem", { role: "status" }, words), choices(waiting));
  }
  return h(
    "div",
    h("p.quiet", { role: "status" }, share === 1 ? `The box is taking ${them}…` : `Sending ${them}…`),
    h("progress", { "aria-label": "Sent so far", value: share ?? 0 }),
  );
}

function offer(picture) {
  const { id, file, at, refusal } = picture;
  const again = () => {
    picture.refusal = null;
    deliverPhotos();
    change();
  };
  return h(
    "div",
    { key: id },
    h("p.problem", { role: "alert" }, `${file.name} was not added to “${at.title}”. ${refusal}`),
    choices([picture], h("button.link", { onclick: again }, "Try again")),
  );
}

function choices(pictures, first = null) {
  const save = () => pictures.forEach(({ file }) => keepFile(file, file.name));
  const discard = () => confirm("Discard what has not been sent?") && pictures.forEach(letGo);
  return h("p", first, h("button.link", { onclick: save }, "Download"), h("button.link", { onclick: () => void discard() }, "Discard"));
}
