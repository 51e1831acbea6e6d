/** The page and the program are one library, built for different machines. */

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, link, program, textOf, visit } from "./harness";

const RULESETS = readdirSync("../rulesets").flatMap((file) => /^(.*)\.yaml$/.exec(file)?.[1] ?? []);

function testsOf(ruleset) {
  const files = [`../rulesets/${ruleset}.yaml`, `../rulesets/tests/${ruleset}.yaml`];
  return files
    .filter(existsSync)
    .map((file) => readFileSync(file, "utf8"))
    .join("\n");
}

/** Lines that add the blank characters whom a ruleset's tests bring with them. */
function castOf(ruleset) {
  const lists = testsOf(ruleset).match(/^ +characters: \{.*/gm) ?? [];
  return [...new Set(lists.join("").match(/\w+(?=: \{\})/g))].map((name) => `add ${name}`);
}

/** The lines of a ruleset's tests that start with `odds`. */
function questionsOf(ruleset) {
  const lines = testsOf(ruleset).matchAll(
    /do: (?:"(odds [^"\\]*)"|(odds [^\n,]*)$|(odds [^\n,]*), (?:mean|chance):)/gm,
  );
  return [...new Set([...lines].map((match) => match.slice(1).join("")))];
}

test.each(RULESETS)("every rule test of %s passes", async (ruleset) => {
  const tab = await visit(link({ ruleset }));
  await tab.press("Play");
  expect(await tab.run("test")).toBe(program(["-r", ruleset, "test"]).trim());
});

test.each(RULESETS)("%s has the program's dice and odds", async (ruleset) => {
  const cwd = folder();
  const inProgram = (game, lines) =>
    program(["-r", ruleset, "--seed", "7", "--json", "--game", `./${game}.houserule`], {
      cwd,
      input: lines.join("\n"),
    })
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  inProgram("start", [...castOf(ruleset), "roll d6"]);
  const tab = await visit(link({ ruleset }));
  await tab.press("Play", "More", "Saved games");
  await tab.upload("Open a file", join(cwd, "start.houserule"));
  await textOf(tab.log).toContain("roll d6");

  const cells = (csv) =>
    csv
      .replace("\ufeff", "")
      .trim()
      .split(/,|\r?\n/);
  const questions = [
    ...questionsOf(ruleset),
    "odds 10d10!kh3 vs 4dF + 20",
    'odds eval roll("5d20") --runs 500',
  ];
  const answers = inProgram("start", questions);
  for (const line of questions.filter((_, at) => answers[at].ok)) {
    const csv = `${line} --format csv`;
    const expected = cells(program(["--game", "./start.houserule"], { cwd, input: csv }));
    const near = expected.map((cell) =>
      /^-?\d.*\d$/.test(cell) && Number.isFinite(+cell) ? expect.closeTo(+cell, 9) : cell,
    );
    const found = cells(await tab.run(csv)).map((cell, at) =>
      typeof near[at] === "string" ? cell : +cell,
    );
    expect(found, line).toEqual(near);
  }

  const lines = ["roll 20d1000", "roll 8d6!", "turn", "round 3", "roll 4dF + d100"];
  for (const line of lines) await tab.run(line);
  await tab.press("Share");
  const played = await tab.download(() => tab.press(/^Download the saved game/));
  inProgram("start", lines);
  expect(readFileSync(played, "utf8")).toBe(readFileSync(join(cwd, "start.houserule"), "utf8"));
});
