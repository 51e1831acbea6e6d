import { join } from "node:path";
import axe from "axe-core";
import { expect, test } from "vitest";
import { address, folder, PHONE, program, soon, textOf, visit } from "./harness";

const EASY = "name: Easy\nextends: liberi-gothica\nsettings: { target: 10 }\n";
const TARGET = 'eval setting("target")';

function boots(does: string): string {
  return `name: Boots\nextends: liberi-gothica\nhooks:\n  boots:\n    when: check\n    do: ${does}\n`;
}

function pack(stat: string): Record<string, string> {
  return {
    [`${stat}/house.yaml`]: `name: House ${stat}\nextends: liberi-gothica\nstats: { ${stat}: 0 }
hooks: { gain_${stat}: { when: action, script: hook.rhai } }\n`,
    [`${stat}/hook.rhai`]: `fn main(actor, event) { actor.${stat} += 1; }`,
  };
}

const switchOf = (tab, name: string) => tab.dialog.getByRole("switch", { name: new RegExp(name) });

/** With the dialog left open. */
async function flip(tab, name: string, isOn: boolean): Promise<void> {
  if ((await tab.dialog.count()) === 0) await tab.press("House rules");
  await tab.click(switchOf(tab, name));
  await soon(() => switchOf(tab, name).isChecked()).toBe(isOn);
}

async function paste(tab, text: string): Promise<void> {
  await tab.press("House rules");
  await tab.dialog.getByText("Add a house rule").click();
  await tab.dialog.getByLabel("Paste its text").fill(text);
  await tab.press("Add");
}

/** Liberi Gothica with gritty and Boots on, and the dialog closed. */
async function grittyWithBoots() {
  const tab = await visit();
  await tab.question.fill("guard reflexes");
  await flip(tab, "gritty", true);
  await tab.press("Close");
  await paste(tab, boots("value.plus(0)"));
  await soon(() => switchOf(tab, "Boots").isChecked()).toBe(true);
  await tab.press("Close");
  return tab;
}

test("switches change the answer, start no game, and are kept in the store and in a link", async () => {
  const tab = await visit();
  await tab.question.fill("guard reflexes");
  // The guard adds 3 to 2d6, so needs a 9, and under gritty a 10.
  await textOf(tab.answer).toContain("27.78%");
  await flip(tab, "gritty", true);
  await tab.press("Close");
  await textOf(tab.answer).toContain("16.67%");
  expect(await tab.main.innerText()).not.toContain("as they now stand in Play");
  await flip(tab, "heroic", true);
  await tab.press("Close");
  await tab.saved();
  for (const other of [await tab.another(), await visit(await tab.sharedLink())]) {
    await textOf(other.page.locator("header")).toContain("Liberi Gothica + gritty + heroic");
    await other.question.fill("guard reflexes");
    // The best two of three dice reach 10 in 77 ways out of 216.
    await textOf(other.answer).toContain("35.65%");
  }
});

test("in play a switch is a line of the game, which loses nothing and can be undone", async () => {
  const tab = await visit();
  await tab.press("Play");
  await tab.run("ruleset +heroic +gritty");
  await tab.run("set guard.swing 3");
  await flip(tab, "heroic", false);
  await tab.press("Close");
  await textOf(tab.latest).toMatch(/ruleset -heroic.*kept aside/s);
  await tab.run("undo");
  expect(await tab.run("eval guard.swing")).toContain("3");
  await tab.press("House rules");
  await soon(() => switchOf(tab, "heroic").isChecked()).toBe(true);
});

test("a clash shows both places on a phone, and changes nothing", async () => {
  const tab = await visit(address(), PHONE);
  await paste(tab, EASY);
  await textOf(tab.dialog).toMatch(/easy and gritty clash/);
  await tab.click(switchOf(tab, "gritty"));
  await textOf(tab.dialog.getByRole("alert")).toMatch(
    /target: 10.*easy\.yaml, line 3.*target: 13.*gritty\.yaml, line \d+.*prefer/s,
  );
  expect(await switchOf(tab, "gritty").isChecked()).toBe(false);
  await tab.page.evaluate(axe.source);
  expect(await tab.page.evaluate(async () => (await window.axe.run()).violations)).toEqual([]);
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await tab.press(/easy\.yaml, line 3/);
  await textOf(tab.editor).toContain("target: 10");
  await soon(() => tab.dialog.count()).toBe(0);
});

test("a stack and its saved game go from the program to the page and back", async () => {
  const cwd = folder({ ...pack("luck"), ...pack("grit"), ...pack("zeal") });
  const flags = ["-r", "luck/house.yaml", "-r", "grit/house.yaml", "-r", "gritty"];
  const input = "new table.zip --copy\nlynn reflexes\nruleset -luck\nlynn reflexes\n";
  program([...flags, "--game", "keep.houserule"], { cwd, input });
  program(["new", "zeal.zip", "--copy", "zeal/house.yaml"], { cwd });

  const tab = await visit();
  await tab.menu();
  await tab.upload("Open a zip", join(cwd, "table.zip"));
  await textOf(tab.page.locator("header")).toContain("Liberi Gothica + luck + grit + gritty");
  await tab.press("Play", "More", "Saved games");
  await tab.upload("Open a file", join(cwd, "keep.houserule"));
  await textOf(tab.log).toContain("ruleset -luck");
  await textOf(tab.page.locator("header")).not.toContain("luck");
  await flip(tab, "House luck", true);
  await tab.dialog.getByText("Add a house rule").click();
  await tab.upload("Add a zip or a file", join(cwd, "zeal.zip"));
  await soon(() => switchOf(tab, "House zeal").isChecked()).toBe(true);
  await flip(tab, "House grit", false);
  await tab.press("Close");
  await tab.run("lynn reflexes");
  await tab.press("Share");
  const zip = await tab.download(() => tab.press(/^Download a zip/));
  const game = await tab.download(() => tab.press(/^Download the saved game/));
  const lines = "ruleset +grit\neval [lynn.luck, lynn.grit, lynn.zeal]\n";
  expect(program(["-r", zip, "--game", game], { input: lines })).toContain("[2, 2, 1]");
});

test("typing in a built-in game under a stack leaves its house rules switchable", async () => {
  const tab = await visit();
  await flip(tab, "heroic", true);
  await flip(tab, "fumbles", true);
  await tab.press("Close", "Edit");
  await tab.openFile("rulesets/liberi-gothica.yaml");
  await tab.retype("target: 12", 1, "5");
  await textOf(tab.page.locator("header")).toContain("My Liberi Gothica");
  await soon(async () => Object.values((await tab.work()).files).join()).toContain("target: 15");
  await flip(tab, "heroic", false);
  await tab.press("Close", "Play");
  expect(await tab.run(TARGET)).toContain("15");
  expect(await tab.run('eval setting("dice")')).toContain("2d6");
});

test("a place in a file that the page does not have is no link", async () => {
  const tab = await grittyWithBoots();
  await paste(tab, EASY.replace("settings", "setings"));
  const alert = tab.dialog.getByRole("alert");
  await textOf(alert).toContain("easy/easy.yaml, line 3");
  expect(await alert.getByRole("button").count()).toBe(0);
});

test.each(["before play", "in play"])(
  "a rule that clashes %s is kept off, until another settles it",
  async (when) => {
    const tab = await grittyWithBoots();
    await tab.press("Play");
    if (when === "in play") await tab.run("set lynn.life 3");
    await paste(tab, EASY);
    await textOf(tab.dialog.getByRole("alert")).toMatch(/kept, but switched off.*prefer: easy/s);
    expect(await switchOf(tab, "Easy").isChecked()).toBe(false);
    await tab.press(/easy\.yaml, line 3/);
    await textOf(tab.editor).toContain("name: Easy");
    await flip(tab, "heroic", true);
    await tab.press("Close");
    await paste(tab, "name: Peace\nextends: [liberi-gothica-gritty, easy]\nprefer: easy\n");
    await soon(() => switchOf(tab, "Easy").isChecked()).toBe(true);
    await tab.press("Close", "Play");
    expect(await tab.run(TARGET)).toContain("10");
    if (when === "in play") expect(await tab.run("eval lynn.life")).toContain("3");
  },
);

test("a rule for another game is not kept", async () => {
  const tab = await visit();
  await paste(tab, "name: Stray\nextends: srd5\n");
  await textOf(tab.dialog.getByRole("alert")).toContain("share no base");
  await tab.press("Close");
  expect((await tab.work()).files).toEqual({});
});

test("an edit is measured from the stack as it stood before it", async () => {
  const tab = await grittyWithBoots();
  await tab.question.fill("compare previous guard reflexes");
  await textOf(tab.answer).toMatch(/success\s+16\.67%\s+16\.67%/);
  await tab.question.fill("guard reflexes");
  await tab.press("Edit");
  await textOf(tab.pins).toContain("16.67%");
  expect(await tab.pins.innerText()).not.toContain("previous");
  await tab.retype("plus(0", 1, "1");
  await textOf(tab.pins).toMatch(/success\s+16\.67%\s+27\.78%\s+\+11\.11%/);
});

test("to play a house rule from the editor switches it on beside the others", async () => {
  const tab = await grittyWithBoots();
  await flip(tab, "Boots", false);
  await tab.press("Close", "Edit");
  await tab.openFile("boots/boots.yaml");
  await tab.retype("plus(0", 1, "1");
  await tab.press("Play boots");
  await textOf(tab.page.locator("header")).toContain("Liberi Gothica + gritty + boots");
  await textOf(tab.pins).toMatch(/success\s+16\.67%\s+27\.78%/);
  await tab.addFile("other.yaml");
  await tab.write("name: Other\nextends: srd5");
  await tab.press("Play other");
  await textOf(tab.page.locator("header")).toMatch(/Other/);
  expect((await tab.work()).ruleset).toBe("other.yaml");
});

test("a warning is shown as its rule is added", async () => {
  const tab = await visit();
  await paste(tab, boots("value.plus(bonsu)"));
  await textOf(tab.dialog.getByRole("alert")).toMatch(/bonsu.*boots\.yaml, line 6/s);
  expect(await switchOf(tab, "Boots").isChecked()).toBe(true);
});
