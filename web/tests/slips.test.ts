/** A slip of the hand costs nothing. */

import { expect, test } from "vitest";
import { link, PHONE, scripted, soon, textOf, visit } from "./harness";

const TRIAL = scripted("fn main(actor, opts) { actor.life -= 1; }");
const roster = (tab) => textOf(tab.page.locator(".roster"));

async function playing(shared, options) {
  const tab = await visit(link(shared), options);
  await tab.press("Play");
  return tab;
}

test("a game that is deleted comes back with all that was played, even after a reload", async () => {
  const tab = await playing(TRIAL);
  await tab.run("ann act");
  await tab.start("other");
  await tab.menu();
  await tab.doubleTap("Delete Other");
  await soon(() => tab.dialog.getByRole("button", { name: /^Restore/ }).count()).toBe(1);
  await tab.press("Delete Trial");
  await tab.dialog.getByRole("button", { name: "Restore Trial" }).waitFor();
  await tab.saved();
  await tab.page.reload();
  await tab.menu();
  await tab.dialog.getByText("Deleted").click();
  await tab.press("Erase Other", "Delete for good", "Restore Trial", /^Trial/);
  await tab.dialog.waitFor({ state: "detached" });
  await tab.press("Play");
  await roster(tab).toMatch(/life\s9/);
  await tab.menu();
  await textOf(tab.dialog).toContain("Trial");
  expect(await tab.dialog.innerText()).not.toMatch(/Other|Deleted/);
});

test("a file that is deleted comes back, and never over another", async () => {
  const tab = await visit(link(TRIAL));
  await tab.press("Edit");
  await tab.openFile("act.rhai");
  await tab.doubleTap("Delete act.rhai");
  await tab.press("Bring it back");
  expect((await tab.work()).files).toEqual(TRIAL.files);
  await tab.press("Delete act.rhai");
  await tab.addFile("act.rhai");
  await tab.saved();
  await tab.page.reload();
  await tab.menu();
  await tab.dialog.getByText("Deleted").click();
  await tab.press("Restore act.rhai", "Close");
  const { files } = await tab.work();
  expect([files["act.rhai"], files["act-2.rhai"]]).toEqual(["", TRIAL.files["act.rhai"]]);
});

test("a saved game and a pin come back too", async () => {
  const tab = await playing({ ...TRIAL, pins: ["ann act"] });
  await tab.run("ann act");
  await tab.press("More", "Saved games", "Start a new game");
  await roster(tab).toMatch(/life\s10/);
  await tab.press("More", "Saved games", "Delete game", "Restore game", /^game/);
  await roster(tab).toMatch(/life\s9/);
  await tab.press("Edit", "Unpin", "Bring it back");
  expect((await tab.work()).pins).toEqual(["ann act"]);
});

test("a double tap on Roll, Next turn or Undo is one action", async () => {
  const tab = await playing(TRIAL, PHONE);
  await tab.run("add bob; add cat; turn");
  await tab.doubleTap("Roll");
  await tab.doubleTap("Next turn");
  await tab.doubleTap("Next turn");
  await tab.doubleTap("Undo");
  expect(await tab.run("eval ann.life")).toBe("=> 9");
  await textOf(tab.page.locator(".round")).toBe("Round 1: bob's turn");
});

test("a double tap on an answer does not answer the next question", async () => {
  const tab = await playing(
    scripted('fn main(actor, opts) { [ask("one", true), ask("two", true)] }'),
  );
  await tab.press("Roll");
  await tab.dialog.waitFor();
  await tab.doubleTap("yes");
  await textOf(tab.dialog).toMatch(/two/i);
  await tab.press("no");
  await textOf(tab.latest).toContain("[true, false]");
});

test("the page rolls a player's real dice only when it is told to", async () => {
  const tab = await playing(scripted('fn main(actor, opts) { roll("d6") * 100 + roll("d20") }'));
  await tab.page.getByLabel("Real dice").check();
  await tab.press("Roll");
  await tab.dialog.getByRole("textbox").fill("4");
  await tab.doubleTap("Done");
  await textOf(tab.dialog.getByRole("heading")).toContain("d20");
  await tab.press("Done");
  await tab.dialog.getByRole("textbox").fill("17");
  await tab.page.keyboard.press("Enter");
  await textOf(tab.latest).toContain("=> 417");
});

test("options belong to one roll", async () => {
  const options = "options: { lucky: { modifier: 1 }, bonus: { default: 0 } }";
  const tab = await playing(scripted("fn main(actor, opts) { [opts.lucky, opts.bonus] }", options));
  const lucky = tab.page.getByLabel("Lucky");
  await tab.run("add bob; turn");
  await lucky.check();
  await tab.page.getByLabel("Bonus").fill("3");
  await tab.press("Roll");
  await textOf(tab.latest).toContain("[true, 3]");
  await tab.press("Roll");
  await textOf(tab.latest).toContain("[false, 0]");
  await lucky.check();
  await tab.press("Next turn");
  await soon(() => tab.page.getByRole("combobox", { name: "Who" }).inputValue()).toBe("bob");
  await tab.press("Roll");
  await textOf(tab.latest).toMatch(/^bob act\s.*\[false, 0\]/s);
});

test("a value that is too long to show cannot be cut short by an edit", async () => {
  const tab = await playing(scripted("fn main(actor, opts) {}", 'shared: { tale: "" }'));
  await tab.run(`set game.tale ${"a".repeat(600)}`);
  await soon(() => tab.page.getByLabel("tale", { exact: true }).isEditable()).toBe(false);
});

test("a sheet shows a long number whole, and takes a list with no brackets", async () => {
  const rules = "shared: { gold: 1250000, loot: [] }";
  const tab = await playing(scripted("fn main(actor, opts) {}", rules));
  const [gold, loot] = ["gold", "loot"].map((name) => tab.page.getByLabel(name, { exact: true }));
  await soon(() => gold.evaluate((box) => box.scrollWidth <= box.clientWidth)).toBe(true);
  await loot.fill("rope, 10' pole, oil (2)");
  await loot.press("Enter");
  await soon(() => loot.inputValue()).toBe("[rope, 10' pole, oil (2)]");
});

test("Share warns of a line that will fail", async () => {
  const tab = await playing(scripted('fn main(actor, opts) { setting("gone") }'));
  await roster(tab).not.toBe("");
  await tab.press("Share");
  await textOf(tab.page.getByRole("dialog")).toContain("reaches it will fail");
});
