/** What earlier releases stored. The files in `samples/` never change. */

import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { address, program, textOf, visit } from "./harness";

const LINK = readFileSync("tests/samples/link-0.2.0.txt", "utf8").trim();
/** Each database, with its stores, with their values by key. */
const STORE = JSON.parse(readFileSync("tests/samples/store-0.2.0.json", "utf8"));
const { rules, pins } = Object.values(STORE["houserule-projects"].projects)
  .map(({ record }) => record)
  .find(({ name }) => name === "Vampire: Easy Streets");
/** 2d6 + 2 reaches 6 unless the dice make 2 or 3, which is 33 in 36. */
const LEAP = /success\s+91\.67%/;

async function fill(databases) {
  const done = (request) => new Promise((then) => (request.onsuccess = () => then(request.result)));
  for (const [name, stores] of Object.entries(databases)) {
    await done(indexedDB.deleteDatabase(name));
    const opening = indexedDB.open(name);
    opening.onupgradeneeded = () => {
      for (const [store, values] of Object.entries(stores)) {
        const made = opening.result.createObjectStore(store);
        for (const [key, value] of Object.entries(values)) made.put(value, key);
      }
    };
    (await done(opening)).close();
  }
}

function withOldStore() {
  return visit(address(), {}, async (context) => {
    const blank = await context.newPage();
    await blank.route(address(), (route) => route.fulfill({ contentType: "text/html", body: "" }));
    await blank.goto(address());
    await blank.evaluate(fill, STORE);
    await blank.close();
  });
}

test("a link from 0.2.0 opens whole", async () => {
  const tab = await visit(address() + LINK);
  await textOf(tab.page.locator("header")).toContain("Vampire: Easy Streets");
  expect(await tab.work()).toEqual({ ...rules, pins });
  await tab.press("Edit");
  await textOf(tab.pins).toMatch(LEAP);
});

test("a store from 0.2.0 opens whole", async () => {
  const tab = await withOldStore();
  expect(await tab.work()).toEqual({ ...rules, pins });
  await tab.press("Play");
  await textOf(tab.page.locator(".roster")).toMatch(/hero.*health\s8.*Sir Éowyn\s+agility\s4/s);
  expect(await tab.run("undo")).toContain("health 8 -> 11");
  await tab.menu(/^My Liberi Gothica/);
  await textOf(tab.page.locator(".roster")).toMatch(/lynn\s+life\s3\b/);
  await tab.press("Edit");
  await textOf(tab.pins).toMatch(/guard reflexes.*41\.67%/s);
  await tab.openFile("rulesets/liberi-gothica.yaml");
  await textOf(tab.editor).toContain("target: 11");
});

test("a game that 0.2.0 stored under an odd name can be sent with its saved game", async () => {
  const tab = await withOldStore();
  await tab.press("Share");
  const zip = await tab.download(() => tab.press(/^Download a zip/));
  const saved = await tab.download(() => tab.press(/^Download the saved game/));
  expect(program(["-r", zip, "odds", "hero", "leap"])).toMatch(LEAP);
  const friend = await visit();
  await friend.menu();
  await friend.upload("Open a zip", zip);
  await textOf(friend.page.locator("header")).toContain("Vampire: Easy Streets");
  expect(await friend.work()).toEqual({ ...rules, pins: [] });
  await friend.press("Play", "More", "Saved games");
  await friend.upload("Open a file", saved);
  await textOf(friend.page.locator(".roster")).toMatch(/health\s8.*Sir Éowyn/s);
});
