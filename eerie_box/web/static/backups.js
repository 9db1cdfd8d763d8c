// Settings: backups. Also the offer of one at a tale's end.

import { keepFile, refreshResources, request, resource } from "./api.js";
import { h } from "./dom.js";
import { deliverDrafts } from "./drafts.js";
import { account, proposeFile, proposeKept } from "./restore.js";
import { row } from "./rows.js";
import { longDate } from "./shelf.js";
import { state } from "./state.js";
import { attempt, isBusy, progress, transfer } from "./transfers.js";

const DAY = 24 * 3600 * 1000;
const WENT = { download: "as a download", stick: "for the USB stick", folder: "for the backups folder" };
const PLACES = { stick: "On the USB stick", folder: "In the backups folder", box: "Kept on the box" };

/** A backup is no turn of the tale, so these follow every snapshot. */
const latest = (path) => resource(path, state.now.stamp.join(), () => null);

export function backups() {
  const [last, box] = [latest("backups/last"), latest("backups")];
  return (
    account() || [
      last && lastCopy(last),
      h("div.moves", downloadButton(".first")),
      progress(),
      box && [nightly(box), restoring(box)],
    ]
  );
}

export function backupOffer() {
  const last = latest("backups/last");
  return h(
    "section.backup-offer",
    { "aria-label": "Backups" },
    last && lastCopy(last),
    last?.is_behind && h("div.moves", downloadButton()),
    progress(),
  );
}

function lastCopy({ to, date, is_behind, today }) {
  if (!to) return h("p.note", "No copy has left the box yet. If its card fails, your tales go with it.");
  const isWrong = Math.abs(new Date(`${today}T12:00`) - Date.now()) > DAY;
  return h(
    "p.note",
    `A copy last left the box on ${longDate(date)}, by its own clock, ${WENT[to]}. `,
    isWrong && `That clock takes today for ${longDate(today)}. `,
    is_behind ? "Your tales have changed since." : "It has everything.",
  );
}

function downloadButton(style = "") {
  return h(`button.move${style}`, { "aria-disabled": isBusy(), onclick: download }, "Download a backup");
}

function download() {
  attempt("The box is making a backup…", async () => {
    await deliverDrafts();
    const got = await transfer("GET", "backup", null, { moving: "Downloading…" });
    const name = `eerie-box-${new Date().toLocaleDateString("sv")}.db`; // Sweden writes 2026-10-31
    keepFile(got.response, name);
    if (got.getResponseHeader("eerie-box-damaged") === "true")
      throw new Error(`The box’s tales are damaged. ${name} has what could be saved. Keep your older backups.`);
    const missing = decodeURIComponent(got.getResponseHeader("eerie-box-missing"));
    if (missing) throw new Error(`${missing} ${name} has all the rest. Keep your older backups.`);
    return `Look for ${name} in your downloads.`;
  });
}

function nightly({ takes_stick, folder, places }) {
  const hasStick = "stick" in places;
  const where = [hasStick && "the USB stick", folder].filter(Boolean).join(" and to ");
  const now = () =>
    attempt("Backing up…", async () => {
      await request("backups", { method: "POST" });
      return "The backups are up to date.";
    });
  return [
    h("h2.kicker.ruled", "After each night’s play"),
    where && h("p", `The box backs itself up to ${where}, and keeps its last five nights.`),
    takes_stick && !hasStick && h("p", "Plug in a USB stick named EERIE, and the box backs itself up to it. It leaves any other stick alone."),
    !takes_stick && !folder && h("p", "To have the box back itself up, give it a folder under [backups] in its config."),
    h(
      "div.moves",
      where && h("button.move", { key: "now", "aria-disabled": isBusy(), onclick: now }, "Back up now"),
      takes_stick && !hasStick && h("button.move", { onclick: refreshResources }, "Look for the stick"),
    ),
  ];
}

function restoring({ largest, places }) {
  const onchange = ({ target }) => {
    if (target.files[0]) proposeFile(target.files[0], largest);
    target.value = "";
  };
  return [
    h("h2.kicker.ruled", "Restore"),
    h("p", `Choose a backup of up to ${Math.floor(largest / 1e6)} MB. The box says what it would replace, and asks.`),
    h("label.move", "Choose a file…", h("input.unseen", { type: "file", disabled: isBusy(), onchange })),
    Object.entries(places).map(([place, found]) => [
      found?.length !== 0 && h("h3.kicker", { key: place }, PLACES[place]),
      found?.map((backup) => kept(place, backup)) ?? h("p.notice", "The box cannot read it."),
    ]),
  ];
}

function kept(place, { name, number, date, is_own }) {
  const title = number ? `Backup ${number}` : name;
  const detail = number ? `${longDate(date)}${is_own ? "" : ", from another box or card"}` : "";
  return row(`${place} ${name}`, title, detail, {
    label: "Restore…",
    of: title,
    act: () => proposeKept(place, name),
  });
}
