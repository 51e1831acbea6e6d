import axe from "axe-core";
import { expect, test } from "vitest";
import { address, PHONE, textOf, visit } from "./harness";

async function faults({ page }) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ iframes: false }));
  return violations.flatMap(({ id, nodes }) =>
    nodes.map(({ html }) => `${id}: ${html.slice(0, 150)}`),
  );
}

test.each([
  ["a desk, in the light", { colorScheme: "light" }],
  ["a phone, in the dark", { colorScheme: "dark", ...PHONE }],
])("every view is clean under axe at %s", async (_, options) => {
  const tab = await visit(address(), options);
  const check = async (shown, words) => {
    await textOf(shown).toContain(words);
    expect(await faults(tab), words).toEqual([]);
  };
  await check(tab.answer, "exact");
  await tab.question.fill("lynn clim");
  await check(tab.main, "climb");
  await tab.question.fill("lynn climb wte");
  await check(tab.main, "wet");
  await tab.question.fill("lynn climb");
  await tab.menu();
  await check(tab.dialog, "venture");
  await tab.press("Close", "Share");
  await check(tab.dialog, "Save as one page");
  await tab.press("Close", "Edit");
  await check(tab.pins, "exact");
  await tab.retype("target: 12", 0, ": :");
  await check(tab.main, "last good rules");
  await tab.press("Test");
  await check(tab.dialog, "line");
  await tab.press("Close", "Play", "Take turns");
  await tab.run("show");
  await tab.run("help climb");
  await check(tab.log, "Options");
  await tab.press("More");
  await check(tab.dialog, "Characters");
  await tab.press("Saved games");
  await check(tab.dialog, "Start a new game");
  await tab.press("Close");
  await tab.page.getByLabel("Command line").fill("lynn climb dice=ask");
  await tab.press("Run");
  await check(tab.dialog, "What came up");
});

test("a keyboard alone reaches Roll, and gets out of the editor", async () => {
  const tab = await visit();
  const focused = () =>
    tab.page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
  const tabTo = async (name, key = "Tab") => {
    for (let left = 200; left > 0 && !(await focused()).startsWith(name); left--)
      await tab.page.keyboard.press(key);
    expect(await focused()).toContain(name);
  };
  await tabTo("Edit");
  await tab.page.keyboard.press("Enter");
  await textOf(tab.editor).toContain("settings");
  await tabTo("built-in rulesets");
  await tab.page.keyboard.press("Escape");
  await tabTo("Play", "Shift+Tab");
  await tab.page.keyboard.press("Enter");
  await tab.page.getByRole("button", { name: "Roll", exact: true }).waitFor();
  await tabTo("Roll");
  await tab.page.keyboard.press("Enter");
  await textOf(tab.log).toContain("against 12");
});
