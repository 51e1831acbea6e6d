/** A browser, the built page on a server and as a file, and the program to hold it to. */

import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { deflateSync, inflateSync } from "node:zlib";
import { chromium } from "playwright-core";
import { afterAll, afterEach, beforeAll, expect } from "vitest";

export const PAGE = resolve(process.env.HOUSERULE_PAGE ?? "dist/index.html");
export const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
export const ORIGINS = ["a server", "a file"];
const PROGRAM = process.env.HOUSERULE ?? resolve("../target/release/houserule");
/** The page takes two presses in one place within this time for one. */
const DOUBLE_TAP_MS = 550;
const PATIENCE = { timeout: 30_000 };

export function launch() {
  const found = () =>
    execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  return chromium.launch({ executablePath: process.env.CHROMIUM || found(), args });
}

let browser;
let server;
let scratch;
let contexts = [];
let faults = [];
/** The path of every request that the server has had. */
export const requests = [];

beforeAll(async () => {
  scratch = mkdtempSync(join(tmpdir(), "houserule-"));
  browser = await launch();
  server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "Content-Type": "text/html" }).end(readFileSync(PAGE));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
});

afterEach(async () => {
  await Promise.all(contexts.map((context) => context.close()));
  const seen = faults;
  [contexts, faults] = [[], []];
  expect(seen).toEqual([]);
});

afterAll(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export function address(origin = "a server") {
  return origin === "a file"
    ? pathToFileURL(PAGE).href
    : `http://127.0.0.1:${server.address().port}/`;
}

/** Makes a link without the page's help, so that its format is held to what the manual says. */
export function link(shared, origin = "a server") {
  const json = JSON.stringify({ files: {}, pins: [], line: "", ...shared });
  return `${address(origin)}#v1.${deflateSync(json).toString("base64url")}`;
}

/** A game whose one skill, `act`, is this script. */
export function scripted(script, more = "") {
  const rules = `name: Trial\nstats: { life: 10 }\nskills: { act: { script: act.rhai } }\ncharacters: { ann: {} }\n${more}`;
  return { ruleset: "trial.yaml", files: { "trial.yaml": rules, "act.rhai": script } };
}

export function folder(files = {}) {
  const root = mkdtempSync(join(scratch, "work-"));
  for (const [path, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), contents);
  }
  return root;
}

export function program(words, { cwd = folder(), input = "" } = {}) {
  const env = { ...process.env, HOME: cwd, XDG_STATE_HOME: cwd };
  const { stdout, stderr, status } = spawnSync(PROGRAM, words, {
    cwd,
    input,
    env,
    encoding: "utf8",
  });
  expect(status, stdout + stderr).toBe(0);
  return stdout;
}

export const textOf = (locator) => expect.poll(() => locator.innerText(), PATIENCE);
export const soon = (read) => expect.poll(read, PATIENCE);

/** Someone with a browser of their own. */
export async function visit(url = address(), options = {}, prepare = async () => {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
  contexts.push(context);
  await prepare(context);
  return Tab.open(context, url);
}

class Tab {
  static async open(context, url) {
    const page = await context.newPage();
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => dialog.accept());
    await page.goto(url);
    await page.locator("header").waitFor();
    return new Tab(page);
  }

  constructor(page) {
    this.page = page;
    this.answer = page.getByRole("region", { name: "Answer" });
    this.question = page.getByLabel("What do you want the odds of?");
    this.editor = page.locator(".cm-content");
    this.log = page.getByRole("log");
    this.latest = this.log.locator("article").last();
    this.dialog = page.getByRole("dialog");
    this.main = page.getByRole("main");
    this.pins = page.getByRole("region", { name: "Pinned questions" });
  }

  another(url = this.page.url().split("#")[0]) {
    return Tab.open(this.page.context(), url);
  }

  async button(name) {
    const within = (await this.dialog.count()) > 0 ? this.dialog : this.page;
    return within.getByRole("button", { name, exact: true }).first();
  }

  async press(...names) {
    for (const name of names) await this.click(await this.button(name));
  }

  /** Waits, where it would otherwise be the second half of a double tap. */
  async click(control, options = {}) {
    await control.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await control.boundingBox();
    const point = [x + width / 2, y + height / 2];
    if (this.last && Math.hypot(point[0] - this.last[0], point[1] - this.last[1]) < 40) {
      await this.page.waitForTimeout(DOUBLE_TAP_MS);
    }
    await control.click(options);
    this.last = point;
  }

  /** Two quick taps on the place where a button is, whatever is there by the second. */
  async doubleTap(name) {
    const button = await this.button(name);
    await this.page.waitForTimeout(DOUBLE_TAP_MS);
    await button.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await button.boundingBox();
    const session = await this.page.context().newCDPSession(this.page);
    const tap = { x: x + width / 2, y: y + height / 2, button: "left", clickCount: 1 };
    const start = Date.now() / 1000;
    // Each is stamped with its time, so that a slow machine cannot part them.
    for (const timestamp of [start, start + 0.25]) {
      for (const type of ["mousePressed", "mouseReleased"]) {
        await session.send("Input.dispatchMouseEvent", { ...tap, type, timestamp });
      }
      await this.page.waitForTimeout(DOUBLE_TAP_MS / 2);
    }
    this.last = [tap.x, tap.y];
  }

  menu(name) {
    return this.press(/Choose a game/, ...(name ? [name] : []));
  }

  /** Types a command, and gives what the log then says. */
  async run(line) {
    await this.page.getByLabel("Command line").fill(line);
    await this.log.evaluate((log) =>
      log.querySelector("article:last-of-type")?.setAttribute("data-read", ""),
    );
    await this.page.keyboard.press("Enter");
    await this.log
      .locator("article:last-of-type:not([data-read])", { hasText: line })
      .waitFor({ timeout: 100_000 });
    return this.latest.locator(".blocks").innerText();
  }

  async start(name) {
    await this.menu();
    await this.page.getByLabel("Name a new game").fill(name);
    await this.press("Start");
    await textOf(this.editor).toContain("leap");
  }

  async startRooftops() {
    await this.start("rooftops");
    await textOf(this.editor).toContain("name: Rooftops");
  }

  async addFile(path) {
    await this.press("New file");
    await this.page.getByLabel("Its folder and name").fill(path);
    await this.press("Add");
  }

  async openFile(label) {
    await this.page.getByLabel("File", { exact: true }).selectOption({ label });
  }

  /** Selects the first place where some text is, as a search does. */
  async select(text) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+Home");
    await this.page.keyboard.press("Control+f");
    await this.page.getByLabel("Find").fill("");
    await this.page.keyboard.type(text);
    await this.page.keyboard.press("Enter");
    await this.page.keyboard.press("Escape");
  }

  /** Replaces the last letters of some text. */
  async retype(text, erased, typed) {
    await this.select(text);
    await this.page.keyboard.press("ArrowRight");
    for (let left = erased; left > 0; left--) await this.page.keyboard.press("Backspace");
    await this.page.keyboard.type(typed);
  }

  async write(text) {
    await this.editor.focus();
    await this.page.keyboard.press("Control+a");
    await this.page.keyboard.insertText(text);
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), action()]);
    const path = join(folder(), download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async upload(button, path) {
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.press(button),
    ]);
    await chooser.setFiles(path);
  }

  async pin(line) {
    await this.page.getByLabel("Pin a question").fill(line);
    await this.page.keyboard.press("Enter");
    await this.pins.getByRole("article", { name: line, exact: true }).waitFor();
  }

  /** With the dialog left open. */
  async sharedLink() {
    await this.press("Share");
    const box = this.dialog.getByRole("textbox");
    await soon(() => box.inputValue()).toContain("#v1.");
    return box.inputValue();
  }

  /** The rules and the pins that a link would now hold, read without the page's help. */
  async work() {
    const [, packed] = (await this.sharedLink()).split("#v1.");
    await this.press("Close");
    const { ruleset, files, pins } = JSON.parse(inflateSync(Buffer.from(packed, "base64url")));
    return { ruleset, files, pins };
  }

  /** Waits until the page has nothing left to store. */
  saved() {
    const isSafe = () => dispatchEvent(new Event("beforeunload", { cancelable: true }));
    return soon(() => this.page.evaluate(isSafe)).toBe(true);
  }
}
