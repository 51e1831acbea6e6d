import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folder, program, visit } from "./harness";

const words = (text) => text.split(/\s+/).filter(Boolean).join(" ");

async function edit(tab, files, [verb, path, , key], block) {
  await tab.press("Edit");
  if (path in files) {
    await tab.openFile(path);
  } else {
    await tab.addFile(path);
  }
  const inserted = () => files[path].replace(`\n${key}\n`, () => `\n${key}\n${block}`);
  files[path] = verb === "write" ? block : verb === "append" ? files[path] + block : inserted();
  await tab.write(files[path]);
  await tab.press("Play");
}

test("the tutorial can be followed in the page, and says what the page does", async () => {
  const cwd = folder();
  program(["new", "rooftops"], { cwd });
  const main = "rulesets/rooftops.yaml";
  const files = { [main]: readFileSync(`${cwd}/rooftops/${main}`, "utf8") };
  const tab = await visit();
  await tab.startRooftops();
  await tab.press("Play");

  const tutorial = readFileSync("../docs/tutorial.md", "utf8");
  let typed = 0;
  for (const [, how, block] of tutorial.matchAll(/(?:<!-- (.*) -->\n)?```\w+\n([\s\S]*?)```\n/g)) {
    if (how) await edit(tab, files, how.split(" "), block);
    for (const [, line, printed] of block.matchAll(/^\w+> (.*)\n((?: .*\n)*)/gm)) {
      expect(words(await tab.run(line)), line).toContain(words(printed));
      typed++;
    }
  }
  expect(typed).toBeGreaterThan(10);
}, 120_000);
