import { join } from "node:path";
import { strToU8, zipSync } from "fflate";
import { expect, test } from "vitest";
import { address, folder, link, requests, scripted, textOf, visit } from "./harness";

const MARKUP = "<img src=x onerror=alert(1)>";

test("a stranger's text stays text in every view", async () => {
  const shared = scripted(
    `fn main(actor, opts) { say("${MARKUP}"); if roll("d2") == 1 { "${MARKUP}" } else { "b" } }`,
  );
  shared.files["trial.yaml"] = `
    name: "${MARKUP}"
    description: "${MARKUP}"
    credit: "${MARKUP}"
    examples: ["${MARKUP}"]
    stats: { motto: { default: "${MARKUP}", help: "${MARKUP}" } }
    skills: { act: { script: act.rhai, help: "${MARKUP}" } }
    characters: { ann: {} }`;
  const tab = await visit(link({ ...shared, line: "ann act", pins: [MARKUP, "ann act"] }));
  await textOf(tab.answer).toContain(MARKUP);
  const images = [await tab.page.locator("img").count()];
  await tab.press("Play");
  expect(await tab.run("ann act")).toContain(MARKUP);
  images.push(await tab.page.locator("img").count());
  await tab.press("Edit", "Book");
  await textOf(tab.page.frameLocator("iframe").locator("h1")).toBe(MARKUP);
  images.push(await tab.page.locator("img").count());
  expect(images).toEqual([0, 0, 0]);
});

test("the policy lets nothing reach even the page's own server, or run", async () => {
  const tab = await visit();
  await textOf(tab.answer).toContain("exact");
  const outcomes = await tab.page.evaluate(async () => {
    const image = Object.assign(new Image(), { src: "/leak" });
    const inWorker = new Worker(
      URL.createObjectURL(
        new Blob([
          `fetch("${location.origin}/leak").then(() => postMessage("sent"), () => postMessage("blocked"))`,
        ]),
      ),
    );
    const heard = new Promise((resolve) =>
      inWorker.addEventListener("message", ({ data }) => resolve(data)),
    );
    document.body.append(
      Object.assign(document.createElement("script"), { text: "window.ran = 'ran'" }),
    );
    const tried = [fetch("/leak"), image.decode()].map((it) =>
      it.then(
        () => "sent",
        () => "blocked",
      ),
    );
    return Promise.all([...tried, heard, window.ran ?? "blocked"]);
  });
  expect(outcomes).toEqual(["blocked", "blocked", "blocked", "blocked"]);
  expect(new Set(requests)).toEqual(new Set(["/"]));
});

test("a link's questions cannot play or write", async () => {
  const tab = await visit(
    link({ ruleset: "liberi-gothica", line: "remove guard", pins: ["new x", "lynn.life -= 5"] }),
  );
  await tab.press("Edit");
  await textOf(tab.pins).toMatch(/lynn.life.*13/s);
  await tab.press("Play");
  await textOf(tab.page.locator(".roster")).toMatch(/guard.*lynn\s+life\s18/s);
});

test.each([
  ["a loop", "loop {}"],
  [
    "a hoard",
    'let all = #{}; let key = "k"; key.pad(60000, "k"); for n in 0..99999 { all[key + n] = n; }',
  ],
  ["a chain of closures", "let last = || 0; loop { let one = last; last = || one; }"],
  ["endless calls", "main(actor, opts)"],
  ["deep brackets in deep calls", `${"[1 + ".repeat(30)}main(actor, opts)${"][0]".repeat(30)}`],
])("%s is refused in odds and in play, and the game goes on", async (_, body) => {
  const script = `fn main(actor, opts) { actor.life = 0; ${body} }`;
  const tab = await visit(link({ ...scripted(script), line: "ann act" }));
  const refusal = /too long|too much memory|without end|too deeply/;
  await textOf(tab.page.locator(".problem")).toMatch(refusal);
  await tab.press("Play");
  await tab.run("set ann.life 7");
  expect(await tab.run("ann act")).toMatch(refusal);
  expect(await tab.run("eval ann.life")).toBe("=> 7");
});

test("rules that never load can still be mended", async () => {
  const script = `fn main(actor, opts) { ${"(".repeat(5000)}1${")".repeat(5000)} }`;
  const tab = await visit(link({ ...scripted(script), line: "ann act" }));
  await textOf(tab.main).toContain("deep");
  await tab.press(/act.rhai, line 1/);
  await tab.write("fn main(actor, opts) { 7 }");
  await textOf(tab.pins).toMatch(/result = 7\s+100/);
});

test("the nesting that the manual allows fits on a browser's stack", async () => {
  const script = `fn down(n) { if n == 0 { roll("d2") } else { [n].map(|it| it).len() - 1 + down(n - 1) } }
    fn main(actor, opts) { ${"(0 + ".repeat(30)}down(60)${")".repeat(30)} }`;
  const tab = await visit(link({ ...scripted(script), line: "ann act" }));
  await textOf(tab.answer).toMatch(/mean\s+1\.50/);
  await tab.press("Play");
  expect(await tab.run("ann act dice=2")).toContain("=> 2");
});

test.each([
  ["is cut off", () => link(scripted("fn main(actor, opts) {}")).slice(0, -3), "cut off"],
  ["is not a link", () => `${address()}#v1.%%%`, "cut off or damaged"],
  ["is from a later release", () => `${address()}#v2.AAAA`, "a later houserule"],
  [
    "unpacks to 100 MB",
    () => link({ ruleset: "a.yaml", files: { "a.yaml": " ".repeat(1e8) } }),
    "too large",
  ],
  ["leaves its pack", () => link({ ruleset: "a.yaml", files: { "../a.yaml": "" } }), "damaged"],
  ["has the wrong shape", () => link({ ruleset: "fate", pins: [7] }), "damaged"],
])("a link that %s is refused, and the example opens", async (_, url, words) => {
  const tab = await visit(url());
  await textOf(tab.main).toContain(words);
  await textOf(tab.answer).toContain("83.33%");
});

test("a zip that is huge, damaged or empty is refused", async () => {
  const padding = strToU8(" ".repeat(2 << 20));
  const bomb = zipSync(
    Object.fromEntries(Array.from({ length: 40 }, (_, at) => [`${at}.yaml`, padding])),
  );
  const tab = await visit();
  for (const [zip, words] of [
    [bomb, "at most 2,000 files, and 32 MiB"],
    [Buffer.alloc(40 << 20), "too large"],
    [bomb.slice(0, 999), "damaged"],
    [zipSync({ "notes.txt": strToU8("hi") }), "holds no ruleset"],
  ]) {
    await tab.menu();
    await tab.upload("Open a zip", join(folder({ "pack.zip": zip }), "pack.zip"));
    await tab.dialog.waitFor({ state: "detached" });
    await textOf(tab.main).toContain(words);
  }
  await textOf(tab.page.locator("header")).toContain("Liberi Gothica");
});
