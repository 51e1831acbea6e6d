import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strToU8, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { folder, link, ORIGINS, program, scripted, textOf, visit } from "./harness";

const TRIAL = scripted('fn main(actor, opts) { actor.life -= roll("d4"); say("Ça va."); }');

describe.each(ORIGINS)("from %s", (origin) => {
  test("a link carries the rules and the pins to someone else", async () => {
    const tab = await visit(link({ ...TRIAL, line: "ann act" }, origin));
    await tab.press("Pin", "Edit");
    await tab.retype("life: 10", 2, "30");
    await tab.press("Share");
    const box = tab.dialog.getByRole("textbox");
    await expect.poll(() => box.inputValue()).toContain("#v1.");
    const friend = await visit(await box.inputValue());
    await textOf(friend.answer).toMatch(/mean\s+27\.50/);
    await textOf(friend.main).toMatch(/Pinned\s+ann act/);
  });

  test("one saved page plays offline, and remembers its game", async () => {
    const tab = await visit(link(TRIAL, origin));
    await tab.press("Share");
    const file = pathToFileURL(await tab.download(() => tab.press(/^Save as one page/))).href;
    const friend = await visit(file, { offline: true });
    expect(await friend.run("ann act dice=3")).toContain("Ça va.");
    await friend.saved();
    await textOf((await friend.another(file)).page.locator(".roster")).toMatch(/life\s7/);
  });
});

test("the page's zip opens in the program, and in the page", async () => {
  const tab = await visit(link(TRIAL));
  await tab.press("Share");
  const zip = await tab.download(() => tab.press(/^Download a zip/));
  expect(program(["-r", zip, "ann", "act", "dice=2"])).toContain("life 10 -> 8");
  const friend = await visit();
  await friend.menu();
  await friend.upload("Open a zip", zip);
  await textOf(friend.page.locator("header")).toContain("Trial");
});

test("a pack opens from a folder, or from a zip as macOS makes one", async () => {
  const cwd = folder({
    "rooftops/.DS_Store": "\0",
    "rooftops/map.png": Buffer.from([0x89, 0, 0xff]),
  });
  program(["new", "rooftops"], { cwd });
  const file = (path) => readFileSync(join(cwd, "rooftops", path));
  const zip = zipSync({
    "Rooftops copy/rulesets/rooftops.yaml": file("rulesets/rooftops.yaml"),
    "Rooftops copy/scripts/leap.rhai": file("scripts/leap.rhai"),
    "Rooftops copy/map.png": file("map.png"),
    "__MACOSX/Rooftops copy/rulesets/._rooftops.yaml": strToU8("\0\u0005"),
  });
  for (const [button, path] of [
    ["Open a folder", join(cwd, "rooftops")],
    ["Open a zip", join(folder({ "Archive.zip": zip }), "Archive.zip")],
  ]) {
    const tab = await visit();
    await tab.menu();
    await tab.upload(button, path);
    await textOf(tab.main).toContain("it left out map.png.");
    await tab.question.fill("hero leap");
    await textOf(tab.answer).toMatch(/success\s+72\.22%/);
  }
});

test("a saved game goes from the program to the page and back, with the same dice", async () => {
  const cwd = folder(TRIAL.files);
  const rolls = (game, input) =>
    program(["-r", "trial.yaml", "--seed", "7", "--game", game], { cwd, input });
  const faces = (text) => text.match(/\[\d+\]/g);
  const [, second, third] = faces(rolls("whole.houserule", "roll d1000\n".repeat(3)));
  rolls("part.houserule", "set ann.life 5\nroll d1000\n");
  const tab = await visit(link(TRIAL));
  await tab.press("Play", "More", "Saved games");
  await tab.upload("Open a file", join(cwd, "part.houserule"));
  await textOf(tab.log).toContain("set ann.life 5");
  expect(faces(await tab.run("roll d1000"))).toEqual([second]);
  await tab.press("Share");
  const back = rolls(
    await tab.download(() => tab.press(/^Download the saved game/)),
    "roll d1000\nshow ann\n",
  );
  expect([faces(back), back.includes("life 5")]).toEqual([[third], true]);
});

test("a saved game finds its built-in rules, and says so if its own are missing", async () => {
  const cwd = folder(TRIAL.files);
  program(["-r", "fate", "--game", "./a.houserule", "set nadia.fate_points 1"], { cwd });
  program(["-r", "trial.yaml", "--game", "./b.houserule", "ann act"], { cwd });
  const tab = await visit();
  for (const [file, words] of [
    ["a.houserule", /set nadia.fate_points 1/],
    ["b.houserule", /rules trial, which are not here/],
    ["trial.yaml", /not a saved game/],
  ]) {
    await tab.press("Play", "More", "Saved games");
    await tab.upload("Open a file", join(cwd, file));
    await textOf(tab.main).toMatch(words);
  }
});
