// Restoring a backup, after an account of what it will replace.

import { ask, newId, request } from "./api.js";
import { outcomeOf } from "./commands.js";
import { h } from "./dom.js";
import { deliverDrafts, unsavedDrafts } from "./drafts.js";
import { change } from "./state.js";
import { attempt, isBusy, transfer } from "./transfers.js";

const SIGNATURE = "SQLite format 3\0";
const CHECKING = "The box is checking the backup…";
/** The backup that the box holds for a word from this tab. */
let proposal = null;

const counted = (count, thing) => `${count.toLocaleString("en-GB")} ${thing}${count === 1 ? "" : "s"}`;

/** A browser hears no refusal until it has sent the whole file, so it makes the quick ones itself. */
export function proposeFile(file, largest) {
  attempt("Sending the backup…", async () => {
    if ((await file.slice(0, SIGNATURE.length).text()) !== SIGNATURE)
      throw new Error(`${file.name} is not an eerie-box backup. Nothing has changed.`);
    if (file.size > largest)
      throw new Error(`That file is too large: the box can take ${Math.floor(largest / 1e6)} MB.`);
    await propose(file.name, "restores", file);
  });
}

export function proposeKept(place, name) {
  attempt(CHECKING, () => propose(name, `restores?${new URLSearchParams({ place, name })}`));
}

async function propose(name, path, file) {
  await deliverDrafts();
  const { response } = await transfer("POST", path, file, { moving: file ? "Sending the backup…" : CHECKING, sent: CHECKING });
  proposal = { name, ...JSON.parse(await response.text()) };
  change({}, ".account h2");
}

export function account() {
  if (!proposal) return null;
  const { name, account, kept_as } = proposal;
  return h(
    "div.account",
    h("h2.kicker.ruled", { tabindex: -1 }, "Restore this backup?"),
    contents("The box now has", account.box),
    contents(`${name} holds`, account.backup),
    losses(account),
    account.missing && h("p.note.grave", account.missing),
    h(
      "p.note",
      `The backup’s tales, cards and settings take the place of the box’s. Those are first kept as ${kept_as}, which you can restore from here. Paired phones stay paired.`,
    ),
    h(
      "div.moves",
      h("button.move", { onclick: cancel }, "Leave things as they are"),
      h("button.move.dangerous", { "aria-disabled": isBusy(), onclick: restore }, "Restore"),
    ),
  );
}

function contents(whose, { tales, cards, scenarios, photos, latest }) {
  const pictures = photos ? ` with ${counted(photos, "photograph")}` : "";
  const all = `${counted(tales, "tale")}${pictures}, ${counted(cards, "enrolled card")} and ${counted(scenarios, "scenario")} of your own.`;
  return h("p", h("span.label", whose), ` ${all}`, latest && ` Last played: ${latest}.`);
}

function losses({ lacking, differing, named }) {
  if (!named.length) return h("p", "No tale on the box loses anything.");
  const more = lacking + differing - named.length;
  return h(
    "p.note.grave",
    lacking > 0 && `${counted(lacking, "tale")} will go, since the backup does not have ${lacking > 1 ? "them" : "it"}. `,
    differing > 0 && `${counted(differing, "tale")} will have the backup’s moves, writing and title, and not today’s. `,
    `That is ${named.join(", ")}${more ? ` and ${more} more` : ""}.`,
  );
}

function cancel() {
  ask(`restores/${proposal.id}`, "DELETE").catch(() => {}); // or the box drops it in ten minutes
  proposal = null;
  change({}, "main [tabindex]");
}

function restore() {
  attempt("Restoring…", async () => {
    const [{ id, kept_as }, key] = [proposal, newId()];
    proposal = null;
    await deliverDrafts();
    // It may take minutes, which is longer than `act` waits.
    await request(`restores/${id}`, { method: "POST", headers: { "Idempotency-Key": key } }).catch(
      (error) => (error.isRefusal ? Promise.reject(error) : outcomeOf(key)),
    );
    await deliverDrafts(); // any whose tale has just come back
    const strays = unsavedDrafts().length ? " Words that could not be saved are on the Shelf." : "";
    return `Restored. What was here before is kept as ${kept_as}.${strays}`;
  });
}
