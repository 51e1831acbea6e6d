/** What is typed is what is stored. */

import { expect, test } from "vitest";
import { link, scripted, soon, textOf, visit } from "./harness";

const GAME = "rulesets/liberi-gothica.yaml";
const HOUSE_RULE = "rulesets/my-liberi-gothica.yaml";

/** The guard has Athleticism 3 and no ranks in Reflexes, so he needs 9 on the dice. */
async function editing(pins = ["guard reflexes"]) {
  const tab = await visit(link({ ruleset: "liberi-gothica", pins }));
  await tab.press("Edit");
  await textOf(tab.editor).toContain("dice: 2d6");
  return tab;
}

/** Without its comments, its name and its `extends`. */
function houseRule(tab) {
  const read = async () => (await tab.work()).files[HOUSE_RULE] ?? "";
  return soon(async () => (await read()).replace(/^(#|name:|extends:).*$/gm, "").trim());
}

test.each([0, 400])("2d6 becomes 2d8 with Backspace and 8, %i ms apart", async (pause) => {
  const tab = await editing();
  await tab.retype("dice: 2d6", 1, "");
  await tab.page.waitForTimeout(pause);
  await tab.page.keyboard.type("8");
  // 36 of the 64 throws make 9 or more.
  await textOf(tab.pins).toMatch(/success\s+27\.78%\s+56\.25%/);
  await houseRule(tab).toBe('settings:\n  dice: "2d8"');
  await tab.editor.focus();
  for (const _ of [1, 2]) await tab.page.keyboard.press("Control+z");
  await textOf(tab.editor).toContain("dice: 2d6");
  await houseRule(tab).toBe("");
});

test("a formula, help, a pasted line, a new option and a deleted one all come as typed", async () => {
  const tab = await editing(["guard climb icy"]);
  await tab.retype("initial: 10", 2, "25");
  await tab.retype("Healing stops here.", 5, "at this.");
  await tab.retype("charm: 2", 0, "");
  await tab.page.keyboard.insertText("\n  luck: 7");
  await tab.retype("corner: { modifier: +2 }", 0, "\nicy: { modifier: -1 }");
  await tab.select("wet: { modifier: -2 }");
  await tab.page.keyboard.press("Control+Shift+k");
  await houseRule(tab).toBe(
    [
      'stats:\n  life:\n    initial: "25 + toughness + athleticism"',
      '  max_life:\n    help: "Healing stops at this."\n  luck: 7\n',
      "skills:\n  climb:\n    options:\n      icy:\n        modifier: -1\n      wet: null",
    ].join("\n"),
  );
  await textOf(tab.pins).toMatch(/success\s+16\.67%/);
});

test("a half-typed line is marked, survives a reload, and is not shared in silence", async () => {
  const tab = await editing();
  await tab.retype("target: 12", 2, "11");
  await textOf(tab.pins).toContain("41.67%");
  await tab.select("2d6");
  await tab.page.keyboard.press("Backspace");
  await textOf(tab.page.locator(".cm-lintRange-error")).toBe("dice");
  await tab.saved();
  await tab.page.reload();
  await textOf(tab.editor).toMatch(/dice: \n\s+target: 11/);
  await textOf(tab.pins).toContain("41.67%");
  await tab.press("Share");
  await textOf(tab.dialog).toContain("What you typed last is left out");
  await tab.press("Mend the rules");
  await tab.retype("dice: ", 0, "1d8");
  await textOf(tab.pins).toContain("12.50%");
});

test("a mistake is marked where it was typed", async () => {
  const tab = await editing();
  await tab.retype("initial: 10 + toughness", 1, "");
  await textOf(tab.page.locator(".cm-lintRange-error")).toBe("toughnes");
  await textOf(tab.page.locator(".problems")).toContain(`built-in ${GAME}`);
});

test("the house rule and the built-in text show each other's changes", async () => {
  const tab = await editing();
  await tab.retype("target: 12", 2, "11 # kinder");
  await textOf(tab.pins).toContain("41.67%");
  await tab.press("your house rule");
  await tab.retype("target: 11", 1, "0");
  await tab.openFile(GAME);
  await textOf(tab.editor).toContain("target: 10 # kinder");
  const friend = await visit(await tab.sharedLink());
  await friend.press("Edit");
  await friend.openFile(GAME);
  await textOf(friend.editor).toContain("target: 10");
  await friend.retype("target: 10", 2, "9");
  await houseRule(friend).toBe("settings:\n  target: 9");
});

test("a character's value that is typed in mid-game is played", async () => {
  const tab = await editing();
  await tab.press("Play");
  await tab.run("set guard.life 3");
  await tab.press("Edit");
  await tab.retype("guard: { toughness: 3, athleticism: 3", 1, "5");
  await textOf(tab.pins).toMatch(/success\s+27\.78%\s+58\.33%/);
  await textOf(tab.pins).toContain("as they now stand in Play");
  await tab.press("Play");
  expect(await tab.run("eval [guard.life, guard.athleticism]")).toBe("=> [3, 5]");
});

test("a second house rule over the same game leaves the first alone", async () => {
  const tab = await editing();
  await tab.retype("target: 12", 1, "1");
  await textOf(tab.pins).toContain("41.67%");
  await tab.press("Play");
  await tab.run("ruleset liberi-gothica");
  await tab.page.getByLabel("Command line").fill("edit reflexes");
  await tab.press("Run");
  await textOf(tab.editor).toContain("fn main");
  await houseRule(tab).toBe("settings:\n  target: 11");
});

test("a script that was overwritten comes back with Ctrl-Z after a visit to Ask", async () => {
  const tab = await editing();
  await tab.openFile("scripts/liberi-gothica/reflexes.rhai");
  const original = await tab.editor.innerText();
  await tab.write("fn main(actor, opts) { 7 }");
  await textOf(tab.pins).toMatch(/result/);
  await tab.press("Ask", "Edit");
  await tab.editor.focus();
  await tab.page.keyboard.press("Control+z");
  await textOf(tab.editor).toBe(original);
  await textOf(tab.pins).not.toMatch(/result/);
});

test("Enter starts a line, and only Tab takes a suggestion", async () => {
  const tab = await visit(link(scripted("fn main(actor, opts) {\nlet ro = 1;\n2\n}")));
  await tab.press("Edit");
  await tab.openFile("act.rhai");
  for (const [old, typed, key] of [
    ["2", "actor.li", "Tab"],
    ["actor.life", " + ro", "Enter"],
  ]) {
    await tab.retype(old, old === "2" ? 1 : 0, typed);
    await tab.page.getByRole("listbox").waitFor();
    await tab.page.waitForTimeout(200);
    await tab.page.keyboard.press(key);
  }
  expect((await tab.work()).files["act.rhai"]).toMatch(/\nactor\.life \+ ro\n *\n}/);
});

test("several lines that come at once, as from dictation, change no others", async () => {
  const tab = await visit(link({ ruleset: "srd5" }));
  await tab.press("Edit");
  await textOf(tab.editor).toContain("settings:");
  await tab.editor.focus();
  await tab.page.keyboard.press("Control+f");
  await tab.page.keyboard.type("  charisma: 10");
  await tab.page.keyboard.press("Enter");
  await tab.page.keyboard.press("Escape");
  await tab.page.keyboard.press("End");
  await tab.page.keyboard.insertText("\n  luck: 3 # mine\n  grit: 4");
  const read = async () => (await tab.work()).files["rulesets/my-srd5.yaml"] ?? "";
  await soon(async () => (await read()).replace(/^(#|name:|extends:).*$/gm, "").trim()).toBe(
    "stats:\n  luck: 3\n  grit: 4",
  );
  await tab.press("Share");
  await textOf(tab.page.getByRole("dialog")).toContain("Comments that you typed");
});
