import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { address, ORIGINS, program, soon, textOf, visit } from "./harness";

describe.each(ORIGINS)("from %s", (origin) => {
  test("it opens on an example, and answers as you type", async () => {
    const tab = await visit(address(origin));
    await textOf(tab.answer).toMatch(/success\s+83\.33%/);
    expect(await tab.answer.getByRole("img").count()).toBeGreaterThan(0);
    await tab.question.fill("");
    await tab.question.pressSequentially("2d6");
    await textOf(tab.answer).toMatch(/\b7\s+16\.67%/);
    await tab.question.pressSequentially(" +");
    await textOf(tab.page.locator(".problem")).toContain("2d6 +");
    await tab.question.pressSequentially(" 1");
    await textOf(tab.answer).toMatch(/\b8\s+16\.67%/);
  });

  test("long work shows progress, and Stop keeps the game", async () => {
    const tab = await visit(address(origin));
    await tab.press("Play");
    await tab.run("set lynn.life 3");
    await tab.press("Ask");
    await tab.question.fill("lynn run max 100 --runs 10000000");
    await soon(() => tab.page.getByRole("progressbar").getAttribute("value")).not.toBeNull();
    await tab.press("Stop");
    await textOf(tab.main).toContain("Stopped");
    await tab.question.fill("lynn.life += d2");
    await textOf(tab.answer).toMatch(/\b5\s+50\.00%/);
  });
});

test("words complete with Tab, or with a click", async () => {
  const tab = await visit();
  await tab.answer.waitFor();
  await tab.question.fill("lynn cli");
  await tab.page.getByRole("button", { name: "climb", exact: true }).waitFor();
  await tab.question.press("Tab");
  await tab.press("surface=", "surface=smooth");
  expect(await tab.question.inputValue()).toBe("lynn climb surface=smooth ");
  // She has +7, and needs 12 at -4.
  await textOf(tab.answer).toMatch(/success\s+27\.78%/);
});

test("a chart shows values on hover, in each view", async () => {
  const tab = await visit();
  await tab.answer.waitFor();
  await tab.question.fill("d4 vs d5");
  await textOf(tab.answer).toContain("d5");
  const chart = tab.answer.getByRole("img").first();
  for (const [view, figures] of [
    ["Exactly", /d4: 25\.00%.*d5: 20\.00%/s],
    ["At least", /d4: 50\.00%.*d5: 60\.00%/s],
    ["At most", /d4: 75\.00%.*d5: 60\.00%/s],
  ]) {
    await tab.press(view);
    await soon(async () => {
      await chart.hover();
      return chart.textContent();
    }).toMatch(figures);
  }
});

test("the exports are the program's own", async () => {
  const tab = await visit();
  await tab.answer.waitFor();
  await tab.question.fill("3d6 vs 2d10");
  await tab.press("At least");
  await textOf(tab.answer).toMatch(/at least.*2d10/s);
  const saved = async (name) => readFileSync(await tab.download(() => tab.press(name)));
  const line = ["odds", "3d6", "vs", "2d10", "--at-least"];
  expect(String(await saved("CSV"))).toBe(program([...line, "--format", "csv"]));
  expect(String(await saved("Markdown"))).toBe(program([...line, "--format", "markdown"]));
  expect(String(await saved("SVG"))).toMatch(/^<svg.*2d10/s);
  const png = await saved("PNG");
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 1440]);
});

test("the menu has the games and the recipes", async () => {
  const tab = await visit();
  await tab.menu(/^Fate Core/);
  await textOf(tab.answer).toContain("outcome");
  await tab.menu(/^venture/);
  await textOf(tab.answer).toMatch(/strong hit\s+23\.17%/);
});
