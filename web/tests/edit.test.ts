import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { address, link, ORIGINS, scripted, soon, textOf, visit } from "./harness";

async function newGame(origin) {
  const tab = await visit(address(origin));
  await tab.startRooftops();
  return tab;
}

describe.each(ORIGINS)("from %s", (origin) => {
  test("changing a built-in value makes a house rule, with the odds before and after", async () => {
    const tab = await visit(address(origin));
    await tab.answer.waitFor();
    await tab.question.fill("guard reflexes");
    await tab.press("Pin", "Edit");
    await tab.retype("target: 12", 1, "1");
    await textOf(tab.pins).toMatch(/success\s+27\.78%\s+41\.67%\s+\+13\.89%/);
    await tab.press("your house rule");
    await textOf(tab.editor).toMatch(/extends: liberi-gothica.*\nsettings:\s+target: 11/s);
    await tab.press("Compare from here");
    await textOf(tab.pins).toMatch(/success\s+41\.67%\n/);
    await tab.menu(/^Liberi Gothica The/);
    await textOf(tab.editor).toContain("target: 12");
  });

  test("a broken edit is marked in place, and keeps the last good rules", async () => {
    const tab = await newGame(origin);
    await tab.retype("target: 8", 1, "3");
    await textOf(tab.pins).toContain("91.67%");
    await tab.openFile("scripts/leap.rhai");
    await tab.retype("let leap", 0, "é x");
    await textOf(tab.page.locator(".cm-lintRange-error")).toBe("é");
    await tab.saved();
    await tab.page.reload();
    await tab.press("Play");
    await textOf(tab.main).toContain("the last good ones are in use");
    expect(await tab.run("hero leap dice=1,1")).toContain("against 3");
  });
});

test("typing in a built-in script copies it, and loses no letter", async () => {
  const tab = await visit();
  await tab.press("Edit");
  await tab.openFile("scripts/liberi-gothica/run.rhai");
  await tab.retype("let successes = 0", 0, " + 2 * 1");
  await textOf(tab.editor).toContain("let successes = 0 + 2 * 1;");
  await soon(() => tab.page.getByLabel("File", { exact: true }).inputValue()).toBe(
    "scripts/run.rhai",
  );
  await textOf(tab.pins).toMatch(/previous\s+now/);
});

test("an edit to a starting value shows, and half-typed names leave nobody behind", async () => {
  const tab = await newGame();
  await tab.press("Play");
  await tab.run("hero leap dice=6,6");
  await tab.press("Edit");
  await tab.retype("hero: { agility: 1, leap: 1 }", 0, "\nb: {}");
  await tab.retype(" b:", 1, "ob:");
  await tab.press("Play");
  await tab.run("hero leap dice=6,6");
  await soon(() => tab.page.locator(".roster b").allInnerTexts()).toEqual(["bob", "hero"]);
});

test("scripts and rulesets complete", async () => {
  const tab = await newGame();
  const suggestions = tab.page.getByRole("listbox");
  await tab.retype("help: Leap a gap, or fall in.", 0, "\nco");
  await textOf(suggestions).toContain("cost");
  await tab.openFile("scripts/leap.rhai");
  await tab.retype("actor.agility", 7, "hea");
  await textOf(suggestions).toContain("health");
  await tab.page.keyboard.press("Escape");
  await tab.retype("if leap", 4, "roll_");
  await textOf(suggestions).toContain("roll_on");
});

test("a new file can be added, used and deleted", async () => {
  const tab = await visit(link(scripted("fn main(actor, opts) { 1 }")));
  await tab.press("Edit");
  await tab.addFile("more/hard.yaml");
  await tab.write("name: Hard\nextends: ../trial.yaml");
  await tab.press(/^Delete/);
  await tab.addFile("hard.yaml");
  await tab.write("name: Hard\nextends: trial\nstats: { life: 4 }");
  await tab.press("Play hard", "Play");
  await textOf(tab.page.locator(".roster")).toMatch(/life\s4/);
  expect(await tab.run("compare previous ann.life -= 1")).toMatch(/mean\s+9\.00\s+3\.00/);
  await tab.press("Edit");
  expect(await tab.page.getByRole("option").allTextContents()).toEqual([
    "act.rhai",
    "hard.yaml",
    "trial.yaml",
  ]);
});

test.each(ORIGINS)("tests, lint and the book are a click away from %s", async (origin) => {
  const tab = await newGame(origin);
  await tab.press("Test");
  await textOf(tab.dialog).toContain("3 tests passed");
  await tab.press("Close", "Book");
  const book = tab.page.frameLocator("iframe");
  await book.getByRole("link", { name: "Leap" }).click();
  await textOf(book.locator(":target")).toContain("Leap a gap");
  expect(readFileSync(await tab.download(() => tab.press("Download")), "utf8")).toContain(
    "Rooftops",
  );
  await tab.press("Close");
  await tab.openFile("scripts/leap.rhai");
  await tab.write('fn main(actor, opts) {\n  12 / (roll("d20") - 20)\n}');
  await tab.openFile("rulesets/rooftops.yaml");
  await tab.press("Lint");
  await textOf(tab.dialog).toContain("dice=20");
  await tab.press(/scripts\/leap.rhai, line 2/);
  await textOf(tab.editor).toContain("12 /");
  expect(await tab.dialog.count()).toBe(0);
});

test("`edit` at the command line opens a copy, and the game goes on", async () => {
  const tab = await visit();
  await tab.press("Play");
  await tab.run("set lynn.life 3");
  await tab.page.getByLabel("Command line").fill("edit jump");
  await tab.press("Run");
  await textOf(tab.editor).toContain("fn main");
  await tab.write("fn main(actor, opts) { actor.life * 100 }");
  await tab.press("Play");
  expect(await tab.run("lynn jump")).toContain("300");
});

test("a house rule is checked while it is open, before it is played", async () => {
  const tab = await newGame("a server");
  await tab.addFile("rulesets/hard.yaml");
  await tab.write("extends: rooftops\nsetings: { target: 9 }");
  await textOf(tab.page.locator(".cm-lintRange-error")).toBe("setings");
  const own = "tests: { a: [{ do: odds hero leap, chance: { success: 21/36 } }] }";
  await tab.write(`extends: rooftops\nsettings: { target: 9 }\n${own}`);
  await soon(() => tab.page.locator(".cm-lintRange-error").count()).toBe(0);
  await tab.press("Test");
  await textOf(tab.dialog).toContain("hard: 1 test passed");
  await tab.press("Close", "Help");
  await textOf(tab.dialog).toContain("how_to_roll");
});

test.each(["scripts/leap.rhai/x.rhai", "Scripts/Leap.rhai", "a\\b.rhai", "../a.rhai"])(
  "a new file cannot be called %s",
  async (path) => {
    const tab = await newGame();
    await tab.addFile(path);
    await textOf(tab.main).toContain("cannot be called");
  },
);
