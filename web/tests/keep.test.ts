import { describe, expect, test } from "vitest";
import { address, link, ORIGINS, scripted, soon, textOf, visit } from "./harness";

const TRIAL = scripted("fn main(actor, opts) { actor.life -= 1; }");
const roster = (tab) => textOf(tab.page.locator(".roster"));

/** Tabs that never hear of each other, as when one is asleep. */
const deaf = (context) =>
  context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));

async function edited(origin, prepare) {
  const tab = await visit(link(TRIAL, origin), {}, prepare);
  await tab.press("Edit");
  await tab.retype("life: 10", 2, "30");
  await tab.press("Play");
  await tab.run("ann act");
  await tab.saved();
  return tab;
}

describe.each(ORIGINS)("from %s", (origin) => {
  test("work and the game survive a reload", async () => {
    const tab = await edited(origin);
    await tab.page.reload();
    await roster(tab).toMatch(/life\s29/);
    await textOf(tab.log).toContain("ann act");
  });
});

test("they survive a crash", async () => {
  const tab = await edited();
  const session = await tab.page.context().newCDPSession(tab.page);
  const crashed = tab.page.waitForEvent("crash");
  session.send("Page.crash").catch(() => {});
  await crashed;
  const next = await tab.another(address());
  await next.press("Play");
  await roster(next).toMatch(/life\s29/);
});

test("opening the link again leaves your changes alone", async () => {
  const tab = await edited();
  await soon(() => tab.page.url()).not.toBe(link(TRIAL));
  await tab.page.goto(link(TRIAL));
  await tab.press("Play");
  await roster(tab).toMatch(/life\s10/);
  await tab.menu(/^Trial/);
  await roster(tab).toMatch(/life\s29/);
});

test("a second tab follows the first", async () => {
  const tab = await edited();
  const second = await tab.another();
  await second.press("Play");
  await second.run("ann act");
  await roster(tab).toMatch(/life\s28/);
  await tab.press("Edit");
  await tab.retype("name: Trial", 0, " by fire");
  await textOf(second.page.locator("header")).toContain("Trial by fire");
  await second.menu();
  await soon(() => second.dialog.getByRole("listitem").count()).toBe(1);
});

test("two tabs that clash both keep their work", async () => {
  const tab = await edited("a server", deaf);
  const second = await tab.another();
  await second.press("Play");
  await second.run("set ann.life 1");
  await second.saved();
  await tab.run("set ann.life 2");
  await textOf(tab.main).toContain("Both versions are kept");
  await tab.saved();
  await second.press("Edit");
  await second.retype("name: Trial", 0, "s");
  await textOf(second.main).toContain("Another tab changed these rules too");
  await second.saved();
  await tab.page.reload();
  await roster(tab).toMatch(/life\s2\b/);
  await tab.menu(/^Trials/);
  await roster(tab).toMatch(/life\s1\b/);
});

test("a full store is reported, and the work is saved once there is room", async () => {
  const tab = await visit(link(TRIAL));
  const session = await tab.page.context().newCDPSession(tab.page);
  const origin = new URL(address()).origin;
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await tab.press("Play");
  await tab.run("ann act");
  await textOf(tab.main).toContain("could not be saved");
  await roster(tab).toMatch(/life\s9/);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await tab.press("Try again");
  await tab.saved();
  expect(await tab.main.innerText()).not.toContain("could not be saved");
  await tab.page.reload();
  await tab.press("Play");
  await roster(tab).toMatch(/life\s9/);
});

test("with no store at all, the page plays and says that nothing is saved", async () => {
  const blocked = (context) =>
    context.addInitScript(() => {
      IDBFactory.prototype.open = () => {
        throw new DOMException("denied", "SecurityError");
      };
    });
  const tab = await visit(link(TRIAL), {}, blocked);
  await tab.press("Play");
  await tab.run("ann act");
  await textOf(tab.main).toContain("could not be saved");
});

test.each([true, false])(
  "persistent storage is asked for, and the answer is %s",
  async (answer) => {
    const answering = (context) =>
      context.addInitScript((given) => {
        navigator.storage.persist = async () => {
          window.hasAsked = true;
          return given;
        };
      }, answer);
    const tab = await visit(link(TRIAL), {}, answering);
    await tab.press("Play");
    const hasAsked = () => tab.page.evaluate(() => window.hasAsked === true);
    expect(await hasAsked()).toBe(false);
    await tab.run("ann act");
    await soon(hasAsked).toBe(true);
    await tab.run("ann act");
    expect((await tab.main.innerText()).includes("may delete your work")).toBe(!answer);
    if (answer) return;
    await tab.press("Back up");
    await textOf(tab.dialog).toContain("For a backup");
    await tab.press("Close", "Later");
    await tab.run("ann act");
    await tab.page.reload();
    await tab.menu();
    await textOf(tab.dialog).toContain("has not agreed to keep these");
    expect(await tab.main.innerText()).not.toContain("may delete your work");
  },
);
