import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { address, folder, link, ORIGINS, program, scripted, soon, textOf, visit } from "./harness";

const TRIAL = scripted('fn main(actor, opts) { actor.life -= roll("d4"); say("Ça va."); }');

describe.each(ORIGINS)("from %s", (origin) => {
  test("a link carries the rules and the pins to someone else", async () => {
    const tab = await visit(link({ ...TRIAL, line: "ann act" }, origin));
    await tab.press("Pin", "Edit");
    await tab.retype("life: 10", 2, "30");
    const friend = await visit(await tab.sharedLink());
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
    // Its example comes into the box once its rules have loaded.
    await soon(() => tab.question.inputValue()).toContain("hero");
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

/** Bytes that look random, and are the same for the same seed. */
const noise = (seed, outputLength) =>
  createHash("shake256", { outputLength }).update(String(seed)).digest();

const PIECES = [
  ..."Vampire: Dark|AC/DC|\\|.|..|?|*|<b>|</script>|#|%41|&|'|-|con|rulesets|.zip|é|e\u0301|龍| ".split(
    "|",
  ),
  ...'👩\u200d🚀 | " $& null'.split(" "),
];

function oddName(seed, pieces = PIECES) {
  const chosen = [...noise(seed, 3)].map((byte) => pieces[byte % pieces.length]);
  return chosen.join("").trim() || "x";
}

async function cameBack(tab, work) {
  const byLink = await visit(await tab.sharedLink());
  const zip = await tab.download(() => tab.press(/^Download a zip/));
  const page = await tab.download(() => tab.press(/^Save as one page/));
  expect(await byLink.work()).toEqual(work);
  expect(await (await visit(pathToFileURL(page).href)).work()).toEqual(work);
  const friend = await visit();
  await friend.menu();
  await friend.upload("Open a zip", zip);
  await friend.dialog.waitFor({ state: "detached" });
  expect(await friend.work()).toEqual({ ...work, pins: [] });
  return { zip, friend };
}

test.each(["Vampire: Dark Streets", ".hack", ...[1, 2, 3, 4].map((seed) => oddName(seed))])(
  "a new game called %s keeps its name, and comes back whole",
  async (name) => {
    const tab = await visit();
    await tab.start(name);
    const { friend } = await cameBack(tab, await tab.work());
    await expect.poll(() => friend.page.locator(".game-name").textContent()).toContain(name);
  },
);

test.each([1, 2, 3, 4, 5, 6])(
  "a pack with odd names from seed %i comes back whole",
  async (seed) => {
    const named = (what, unwanted) => {
      const pieces = PIECES.filter((piece) => !unwanted.test(piece));
      return `a${oddName(`${seed} ${what}`, pieces)}`;
    };
    const [script, who] = [`${named("script", /[/\\]/)}.rhai`, named("who", /[^\p{L}\p{M}' -]/u)];
    const ruleset = `${seed % 2 ? "rulesets/" : ""}${named("game", /\//)}.yaml`;
    const rules = {
      name: oddName(`${seed} name`),
      skills: { act: { script: seed % 2 ? `../${script}` : script } },
      characters: { [who]: {} },
    };
    const files = {
      [ruleset]: JSON.stringify(rules),
      [script]: "fn main(actor, opts) { 7 }",
      [`${named("folder", /\//)}/${named("note", /\//)}`]: oddName(`${seed} text`),
      "rulesets/other.yaml": "extends: fate",
    };
    const work = { ruleset, files, pins: [oddName(`${seed} pin`), "d6".padEnd(30_000)] };
    const { zip, friend } = await cameBack(await visit(link(work)), work);
    const cwd = folder();
    const line = `"${who}" act`;
    expect(program(["-r", zip, "--game", "./a.houserule", line], { cwd })).toContain("=> 7");
    await friend.press("Play", "Roll");
    await textOf(friend.latest).toContain("=> 7");
    await friend.press("More", "Saved games");
    await friend.upload("Open a file", join(cwd, "a.houserule"));
    await textOf(friend.log).toMatch(/^Earlier.*act/s);
  },
);

test("a zip plays the rules that were in play, wherever their file is", async () => {
  const tab = await visit();
  await tab.startRooftops();
  await tab.addFile("easy.yaml");
  await tab.write("extends: rulesets/rooftops.yaml\nsettings: { target: 3 }");
  await tab.press("Play easy");
  const { zip } = await cameBack(tab, await tab.work());
  expect(program(["-r", zip, "hero leap dice=1,1"])).toContain("against 3");
});

test("sharing broken rules brings a warning", async () => {
  const tab = await visit(link(TRIAL));
  await tab.press("Edit");
  await tab.retype("stats", 1, "");
  await tab.press("Share");
  await textOf(tab.dialog.getByRole("alert")).toContain("gets no answers");
});

test("a pack too large for a link is offered none, and one page holds it", async () => {
  const notes = Array.from({ length: 15 }, (_, at) => [
    `trial/notes-${at}.txt`,
    noise(at, 100_000)
      .toString("base64")
      .padEnd(2 << 20, "\n"),
  ]);
  const rules = Object.entries(TRIAL.files).map(([path, text]) => [`trial/${path}`, text]);
  const tab = await visit(address());
  await tab.menu();
  await tab.upload(
    "Open a folder",
    join(folder(Object.fromEntries([...rules, ...notes])), "trial"),
  );
  await textOf(tab.page.locator("header")).toContain("Trial");
  await tab.press("Share");
  await textOf(tab.dialog).toContain("too large for a link");
  expect(await tab.dialog.getByRole("textbox").count()).toBe(0);
  const friend = await visit(
    pathToFileURL(await tab.download(() => tab.press(/^Save as one/))).href,
  );
  await friend.press("Share");
  const back = unzipSync(
    readFileSync(await friend.download(() => friend.press(/^Download a zip/))),
  );
  expect(notes.filter(([path, text]) => strFromU8(back[path]) !== text).length).toBe(0);
});
