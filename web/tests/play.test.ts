import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { address, folder, link, ORIGINS, PHONE, scripted, soon, textOf, visit } from "./harness";

async function atTheTable(url, options) {
  const tab = await visit(url, options);
  await tab.press("Play");
  return tab;
}

const choose = (tab, label, value) =>
  tab.page.getByRole("combobox", { name: label }).selectOption(value);

describe.each(ORIGINS)("from %s", (origin) => {
  test("a check is made from a form, with its chance, real dice and undo", async () => {
    const tab = await atTheTable(address(origin), PHONE);
    await choose(tab, "Who", "lynn");
    await textOf(tab.page.getByLabel("The chance")).toMatch(/83\.33%\s+success/);
    await tab.page.getByText("Options", { exact: true }).tap();
    await choose(tab, "Surface", "smooth");
    await tab.page.getByLabel("Corner").check();
    await textOf(tab.page.getByLabel("The chance")).toContain("58.33%");
    await tab.page.getByLabel("Real dice").check();
    await tab.press("Roll");
    await tab.dialog.getByRole("textbox").fill("3 9");
    await tab.press("Done");
    await textOf(tab.dialog).toContain("9");
    await tab.dialog.getByRole("textbox").fill("3 4");
    await tab.press("Done");
    await textOf(tab.latest).toMatch(/\[3, 4\].*= 12 against 12.*height 0 \S+ 10/s);
    await tab.press("Undo");
    await textOf(tab.latest).toMatch(/height 10 \S+ 0/);
  });
});

test("on a phone, all that a turn needs is within a thumb's reach", async () => {
  const tab = await atTheTable(link({ ruleset: "srd5" }), PHONE);
  await tab.press("Take turns");
  for (const name of ["Roll", "Undo", "Next turn", "Sheet", "More"]) {
    const { y, height } = await tab.page.getByRole("button", { name, exact: true }).boundingBox();
    expect([name, y > 380, y + height < 760, height >= 44]).toEqual([name, true, true, true]);
  }
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a decision is a dialog, and closing it changes nothing", async () => {
  const script = `fn main(actor, opts) {
    actor.life -= roll("1d1");
    actor.life += choose("gift", [10, 20], "Which gift?");
    ask("keep", true)
  }`;
  const tab = await atTheTable(link(scripted(script)));
  await tab.press("Roll");
  await textOf(tab.dialog).toMatch(/ann: Which gift\?.*1d1 \[1\]/s);
  await tab.page.keyboard.press("Escape");
  await soon(() => tab.dialog.count()).toBe(0);
  await tab.press("Roll");
  await tab.dialog.waitFor();
  await tab.press("20", "no");
  await textOf(tab.latest).toMatch(/1d1 \[1\].*false.*life 10 \S+ 29/s);
});

test("the turn goes round, and the form follows it", async () => {
  const tab = await atTheTable(
    link(
      scripted(
        "fn main(actor, opts) {}",
        "templates: { rat: { life: 2 } }\nturns: { order: life }",
      ),
    ),
  );
  await tab.press("More");
  await choose(tab, "Like", "rat");
  await tab.page.getByLabel("How many").fill("2");
  await tab.press("Add", "Take turns");
  await textOf(tab.page.locator(".round")).toBe("Round 1: ann's turn");
  await tab.press("Next turn");
  await soon(() => tab.page.getByRole("combobox", { name: "Who" }).inputValue()).toBe("rat1");
  await tab.press("Next turn", "Next turn");
  await textOf(tab.page.locator(".round")).toBe("Round 2: ann's turn");
});

test("a sheet is changed in place, and every quick press counts", async () => {
  const tab = await atTheTable();
  const life = tab.page.getByLabel("life", { exact: true });
  await life.fill("9");
  await life.press("Enter");
  await soon(() => tab.latest.innerText()).toContain("life 16");
  await tab.page.getByLabel("Lower life").click({ clickCount: 3 });
  await soon(() => life.inputValue()).toBe("6");
  await tab.click(tab.page.getByLabel("prone"));
  await textOf(tab.page.locator(".roster")).toContain("prone");
  await tab.click(tab.page.getByLabel("prone"));
  await textOf(tab.page.locator(".roster")).not.toContain("prone");
});

test("characters come from a spreadsheet, and go back to one", async () => {
  const tab = await atTheTable();
  await tab.press("More");
  await tab.upload(
    "Load from a spreadsheet",
    join(folder({ "our party.csv": "\ufeffName;Toughness\r\nSir Éowyn;+5\r\n" }), "our party.csv"),
  );
  await textOf(tab.page.locator(".roster")).toContain("Sir Éowyn");
  await choose(tab, "Who", "Sir Éowyn");
  await tab.press("Roll");
  await textOf(tab.latest).toContain('"Sir Éowyn" climb');
  await tab.press("More");
  expect(
    readFileSync(await tab.download(() => tab.press("Save as a spreadsheet")), "utf8"),
  ).toMatch(/^\ufeff.*Sir Éowyn/s);
});

test("games can be named, begun and gone back to", async () => {
  const tab = await atTheTable();
  await tab.run("set guard.life 3");
  await tab.run("games name tuesday");
  await tab.press("More", "Saved games", "Start a new game");
  await textOf(tab.page.locator(".roster")).toMatch(/life\s16/);
  await tab.page.getByLabel("Command line").fill("games");
  await tab.press("Run");
  await tab.dialog.waitFor();
  await tab.press(/^tuesday/);
  await textOf(tab.log).toContain("set guard.life 3");
  await textOf(tab.page.locator(".roster")).toMatch(/life\s3\b/);
});

test("`ruleset` swaps the rules, and `undo` swaps them back", async () => {
  const tab = await atTheTable();
  await tab.run("ruleset liberi-gothica-gritty");
  expect(await tab.run("lynn climb dice=3,3")).toContain("against 13");
  await tab.run("undo 2");
  expect(await tab.run("lynn climb dice=3,3")).toContain("against 12");
});

test("a deck has buttons to draw and to shuffle", async () => {
  const deck = "decks: { loot: { cards: { gold: 2 } } }";
  const tab = await visit(link(scripted("fn main(actor, opts) { 1 }", deck)));
  await tab.press("Play", "Draw from loot");
  await textOf(tab.latest).toMatch(/gold.*loot 2 -> 1/s);
  await tab.press("Shuffle loot");
  await textOf(tab.latest).toContain("loot 1 -> 2");
});
