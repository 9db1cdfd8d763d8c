// Several people write at once, in few entries, while tabs close and the box restarts.
// Tells the box's process which sentences should be where, and what each tab shows in the end.

import { Tab, World, askBox, newStorage } from "./world.mjs";

const WRITERS = 3;
const SENTENCES = 6;
// They begin alike, and share words, as a merge would least like them to.
const WHO = ["The door", "The dog", "A light", "I", "Then Ann", "The lady in the hall"];
const WHAT = ["was gone", "stood still", "waited, and waited", "went into the dark", "was there"];
const STOPS = [".", ".", "!", "?", ".”"];

async function write(world, storage, entries, expected) {
  let entry = world.pick(entries);
  let tab = await Tab.open(world, storage, ...entry);
  const own = [];
  for (let count = 0; count < SENTENCES; count++) {
    await world.sleep(world.upTo(world.chance(0.5) ? 500 : 6000));
    if (world.chance(0.2)) {
      tab.close();
      tab = await Tab.open(world, storage, ...entry);
    }
    if (world.chance(0.2)) tab.turnTo(...(entry = world.pick(entries)));
    if (world.chance(0.6)) tab.caret = tab.text.length;
    const number = 100 + expected.push(null);
    const sentence = `${world.pick(WHO)} ${world.pick(WHAT)} at ${number}${world.pick(STOPS)}`;
    own.push((expected[number - 101] = { entry, sentence, isDeleted: false }));
    await type(world, tab, (tab.caret ? world.pick([" ", " ", "\n", "\n\n"]) : "") + sentence);
    const regretted = world.pick(own);
    const place = tab.text.indexOf(regretted.sentence);
    if (world.chance(0.2) && place >= 0) {
      tab.caret = place + regretted.sentence.length;
      tab.key("", regretted.sentence.length);
      tab.caret = tab.text.length;
      regretted.isDeleted = true;
    }
  }
}

async function type(world, tab, letters) {
  for (const letter of letters) {
    if (world.chance(0.02)) {
      tab.key("q");
      await world.sleep(world.upTo(1500));
      tab.key("", 1);
    }
    tab.key(letter);
    await world.sleep(world.upTo(world.chance(0.93) ? 250 : 3000));
  }
}

/** Restarts the box now and then. Each time, `play` opens one more tab, which nobody types in. */
async function restart(world, storage, entries) {
  for (let count = 0; count < 2; count++) {
    await world.sleep(world.upTo(30_000));
    world.isBoxUp = false;
    await world.sleep(world.upTo(10_000));
    world.broadcast(askBox({ restart: true }).snapshot);
    world.isBoxUp = true;
    await Tab.open(world, storage, ...world.pick(entries));
    for (const tab of world.tabs) tab.drafts.deliverDrafts(); // as each hears the box's hello
  }
}

const { seed, entries } = askBox({ start: true });
const world = new World(seed);
const browsers = [newStorage(), newStorage()];
const expected = [];
for (let n = 0; n < WRITERS; n++) write(world, browsers[n % 2], entries, expected);
restart(world, browsers[0], entries);
await world.run();
askBox({
  end: {
    expected,
    shown: [...world.tabs].map(({ draft, text }) => [draft.identity, draft.scene, text]),
    left: browsers.flatMap(Object.keys),
  },
});
