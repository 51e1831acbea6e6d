import { expect, test } from "vitest";
import { link, PHONE, soon, textOf, visit } from "./harness";

const RULES = `name: Delve
periods: [day]
stats: { life: 10, armour: 7 }
items:
  gear:
    stats: { uses: 0 }
    list:
      sword: { help: <b>Sharp</b> }
      torch: { uses: { default: 3, refills: day }, do: item.uses -= 1; }
      plate: { penalties: { armour: +3 } }
      potion: { do: actor.life += 2; actor.take(item); }
skills:
  drop:
    options: { thing: { type: gear, required: true } }
    do: actor.take(opts.thing);
characters:
  bea: { gear: [sword, torch, torch] }
  rat: { gear: [potion] }
`;

async function atTheTable(options = {}) {
  const tab = await visit(link({ ruleset: "delve.yaml", files: { "delve.yaml": RULES } }), options);
  await tab.press("Play");
  const box = (name: string) => tab.page.getByRole("combobox", { name });
  const offered = (name: string) => soon(() => box(name).locator("option").allInnerTexts());
  return { tab, box, offered, gear: tab.page.getByRole("group", { name: "gear" }) };
}

test("a character is offered the items that they hold, and no others", async () => {
  const { tab, box, offered } = await atTheTable();
  await offered("Does").toEqual(["Drop", "Torch"]);
  await offered("Thing").toEqual(["sword", "torch"]);
  await box("Who").selectOption("rat");
  await offered("Does").toEqual(["Drop", "Potion"]);
  await offered("Thing").toEqual(["potion"]);
  await box("Does").selectOption("potion");
  await tab.press("Roll");
  await textOf(tab.latest).toMatch(/life 10 \S+ 12, gear -potion/);
  await offered("Does").toEqual(["Drop"]);
});

test("copies that differ can be told apart, and the chosen one is used", async () => {
  const { tab, box, offered, gear } = await atTheTable();
  await textOf(gear).toMatch(/torch ×2\s+uses 3/);
  await box("Does").selectOption("torch");
  await tab.press("Roll");
  await textOf(gear).toMatch(/torch\s+uses 2.*torch\s+uses 3/s);
  await box("Does").selectOption("drop");
  await offered("Thing").toEqual(["sword", "torch (uses 2)", "torch (uses 3)"]);
  await box("Thing").selectOption("torch2");
  await tab.press("Roll");
  await textOf(gear).not.toContain("uses 3");
  await tab.press("More", "Next day");
  await textOf(tab.latest).toMatch(/Next day.*torch\.uses 2 \S+ 3/s);
});

test("a sheet gives and takes items, and shows their time left", async () => {
  const { tab, box, gear } = await atTheTable(PHONE);
  await tab.run("give bea potion 2 days");
  await tab.press("Sheet");
  await textOf(gear).toMatch(/potion\s+2 days/);
  await box("Item to give").selectOption("plate");
  await tab.press("Give");
  await textOf(gear).toContain("plate");
  await tab.press("Take sword");
  await textOf(gear).not.toContain("sword");
  expect(await tab.page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
  await tab.press("Close");
  await textOf(tab.log).toMatch(/gear \+plate, armour 7 \S+ 10.*gear -sword/s);
});
