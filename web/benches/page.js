/** Prints the page's size, how soon it answers, how soon again after an edit, and its times for real fights. */

import { execSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { deflateSync, gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const [PORT, VISITS, EDITS, FIGHTS] = [4174, 9, 21, 3];
const FIGHT = "turn; fight until over max 900 --show winner";
const BAND = "cleric fighter rogue wizard ghoul hell_hound hobgoblin troll wolf zombie".split(" ");
const address = `http://127.0.0.1:${PORT}/`;
const packed = gzipSync(readFileSync("dist/index.html"));
const server = createServer((_, response) => {
  response.writeHead(200, { "Content-Type": "text/html", "Content-Encoding": "gzip" }).end(packed);
}).listen(PORT, "127.0.0.1");
const executablePath = process.env.CHROMIUM || String(execSync("command -v chromium")).trim();
const browser = await chromium.launch({
  executablePath,
  args: ["--disable-background-networking"],
});

/**
 * Runs in the page, and gives its clock once it has drawn some words.
 * @param {[string, string]} wanted A selector, and the words.
 * @returns {Promise<number>}
 */
function drawn([selector, words]) {
  return new Promise((done) => {
    const look = () =>
      document.querySelector(selector)?.textContent?.includes(words)
        ? done(performance.now())
        : requestAnimationFrame(look);
    look();
  });
}

/**
 * @param {string} what
 * @param {number[]} times
 * @returns {void}
 */
function report(what, times) {
  const sorted = times.map(Math.round).sort((one, other) => one - other);
  console.log(`${what}: median ${sorted[sorted.length >> 1]} ms, slowest ${sorted.at(-1)} ms`);
}

/**
 * A link to a built-in game, or else to one of the folders in tests/problems.
 * @param {string} game
 * @returns {string}
 */
function linkTo(game) {
  const folder = `../tests/problems/${game}`;
  const names = game === "srd5" ? [] : readdirSync(folder);
  const files = Object.fromEntries(
    names.map((it) => [it, readFileSync(`${folder}/${it}`, "utf8")]),
  );
  const shared = { ruleset: names.length ? "rules.yaml" : game, files, pins: [], line: "d6" };
  return `${address}#v1.${deflateSync(JSON.stringify(shared)).toString("base64url")}`;
}

/**
 * Times the same fights as benches/peers/real_fights.py, each on a first visit.
 * @param {string} what
 * @param {string} game
 * @param {string[]} setup
 * @param {string} flags
 * @returns {Promise<void>}
 */
async function timeFight(what, game, setup, flags = "--runs 10000") {
  const given = setup.length ? `given ${setup.join("; ")} then ` : "";
  const times = [];
  for (let fight = 0; fight < FIGHTS; fight++) {
    const page = await browser.newPage();
    await page.goto(linkTo(game));
    await page.evaluate(drawn, /** @type {[string, string]} */ ([".answer", "exact"]));
    await page.getByLabel("What do you want the odds of?").fill(`${given}${FIGHT} ${flags}`);
    const start = await page.evaluate(() => performance.now());
    await page.keyboard.press("Enter");
    const wanted = /** @type {[string, string]} */ ([".answer", "winner"]);
    times.push((await page.evaluate(drawn, wanted)) - start);
    await page.close();
  }
  report(what, times);
}

console.log(`Compressed size: ${(packed.length / 1e6).toFixed(2)} MB`);

const firsts = [];
for (let visit = 0; visit < VISITS; visit++) {
  const page = await browser.newPage();
  await page.goto(address, { waitUntil: "commit" });
  firsts.push(await page.evaluate(drawn, /** @type {[string, string]} */ ([".answer", "exact"])));
  await page.close();
}
report("First answer", firsts);

const page = await browser.newPage();
await page.goto(address);
await page.getByLabel("What do you want the odds of?").fill("guard reflexes");
await page.getByRole("button", { name: "Edit" }).click();
await page.getByText("target: 12").click();
await page.keyboard.press("End");
await page.keyboard.press("Backspace");
await page.keyboard.type("0");
await page.getByText("58.33%").waitFor();
const edits = [];
for (let edit = 0; edit < EDITS; edit++) {
  const [digit, chance] = edit % 2 ? ["0", "58.33%"] : ["1", "41.67%"];
  await page.keyboard.press("Shift+ArrowLeft");
  await page.waitForTimeout(200);
  const start = await page.evaluate(() => performance.now());
  await page.keyboard.press(digit);
  edits.push(
    (await page.evaluate(drawn, /** @type {[string, string]} */ ([".pin", chance]))) - start,
  );
}
report("A check, answered again after an edit", edits);

await timeFight("The ogre", "plain-srd5", []);
for (const monsters of ["orc x3", "goblin x6", "goblin x20"]) {
  await timeFight(monsters, "plain-srd5", ["remove ogre", `add ${monsters}`]);
}
await timeFight("The band", "srd5", ["remove mira bram ogre", ...BAND.map((it) => `add ${it}`)]);
await timeFight("The skirmish", "skirmish", []);
await timeFight("The ogre, exactly", "plain-srd5", [], "");

await browser.close();
server.close();
