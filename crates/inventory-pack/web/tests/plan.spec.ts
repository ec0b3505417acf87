import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import {
  button,
  cell,
  downloaded,
  downloadedText,
  drop,
  expect,
  longList,
  menu,
  newJob,
  openExample,
  outcome,
  PHONE,
  settled,
  tab,
  test,
} from "./page";

const PROGRAM = process.env.INVENTORY_PACK ?? "../../../target/debug/inventory-pack";
const [KITCHEN, RACK] = ["../examples/kitchen.csv", "../examples/rack.csv"];

interface PlanDocument {
  status: string;
  value: number;
  placements: unknown[];
}

const figuresOf = (json: string) => {
  const { status, value, placements } = JSON.parse(json) as PlanDocument;
  return { status, value, parts: placements.length };
};

/** Each page ends in a form feed. */
const textOfPdf = (input: Buffer) =>
  execFileSync("pdftotext", ["-", "-"], { input, encoding: "utf8" });

test("it opens on a proven plan in under 1.5 MB, and planning adds no PDF or workbook code", async ({
  page,
  context,
}) => {
  const files = new Set<string>();
  context.on("request", (request) => request.url().startsWith("http") && files.add(request.url()));
  const gzipped = async () => {
    const bodies = await Promise.all(
      [...files].map(async (url) => (await page.request.get(url)).body()),
    );
    return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
  };
  await page.goto("./", { waitUntil: "networkidle" });
  await expect(outcome(page)).toContainText("Proven cheapest");
  await expect(page.locator(".piece").first()).toBeVisible();
  const atFirst = await gzipped();
  expect(atFirst).toBeLessThan(1_500_000);

  await cell(page, 2, 4).click();
  await page.keyboard.type("2");
  await expect(page.locator(".figures")).toContainText("parts40");
  expect([...files].filter((url) => url.endsWith(".wasm"))).toEqual([
    expect.stringContaining("solver"),
  ]);
  console.log(
    `Gzipped, the first view takes ${atFirst} bytes, and ${await gzipped()} with the solver.`,
  );
});

for (const [tool, flags] of [
  ["saw", []],
  ["router", ["--router"]],
] as const) {
  test(`the kitchen costs what the program says, with a ${tool}`, async ({ page }) => {
    const settings = ["--kerf", "3.2", "--trim", "10", "--time-limit", "20", ...flags];
    const printed = execFileSync(
      PROGRAM,
      ["cut", KITCHEN, "--stock", RACK, "--json", ...settings],
      { encoding: "utf8", stdio: "pipe" },
    );
    await page.goto("./");
    await drop(page, "kitchen.csv", readFileSync(KITCHEN));
    await expect(cell(page, 2, 1)).toHaveText("Sink");
    await tab(page, "Stock");
    await drop(page, "rack.csv", readFileSync(RACK));
    await expect(cell(page, 2, 2)).toHaveText("2800");
    await tab(page, "Saw");
    await page.getByLabel("Cut with").selectOption(tool);
    await expect(outcome(page)).toContainText(`€${figuresOf(printed).value.toFixed(2)}`);
    await settled(page);
    expect(figuresOf(await downloadedText(page, "Plan as JSON"))).toEqual(figuresOf(printed));
  });
}

test("every download holds the plan", async ({ page }) => {
  await openExample(page);
  await expect(outcome(page)).toContainText("Proven");
  const pdf = await downloaded(page, () => menu(page, "Download", "Plan as PDF"));
  expect(pdf.name).toBe("Oak sideboard.pdf");
  const cost = /€[\d.]+/.exec(await outcome(page).innerText())?.[0] ?? "no cost";
  for (const words of ["Oak sideboard", "Drawer front", cost])
    expect(textOfPdf(pdf.bytes)).toContain(words);

  await menu(page, "Download", "Labels");
  const labels = await downloaded(page, () => button(page, "Download labels").click());
  expect(textOfPdf(labels.bytes).match(/Drawer side/g)).toHaveLength(6);

  const dxf = await downloadedText(page, "DXF");
  expect(dxf.match(/^POLYLINE/gm)).toHaveLength(39 + (await page.locator(".sheet").count()));
  expect((await downloadedText(page, "Parts as CSV")).trim().split("\n")).toHaveLength(1 + 39);
  expect(await downloadedText(page, "Plan as SVG")).toContain("Drawer front");

  const stock = await downloadedText(page, "Updated stock");
  expect(stock).not.toContain("1500");
  await tab(page, "Stock");
  await drop(page, "left.csv", stock);
  await expect(page.getByRole("tab", { name: "Stock" })).toContainText(
    String(stock.trim().split("\n").length - 1),
  );
  await settled(page);
});

test("letters that the PDF lacks are not lost silently", async ({ page }) => {
  await openExample(page);
  await page.getByLabel("Name of the job").fill("本棚");
  await menu(page, "Download", "Plan as PDF");
  await expect(page.getByRole("dialog")).toContainText("本 棚");
  const pdf = await downloaded(page, () => button(page, "Download without them").click());
  expect(textOfPdf(pdf.bytes)).toContain("Drawer front");
});

test("printing gives the pages of the PDF", async ({ page }) => {
  await openExample(page);
  const pdf = await downloaded(page, () => menu(page, "Download", "Plan as PDF"));
  await page.evaluate(() => (window.print = () => document.body.classList.add("was-printed")));
  await button(page, "Print").click();
  await expect(page.locator(".was-printed")).toBeAttached();
  const [printed, written] = [await page.pdf({ format: "A4" }), pdf.bytes];
  const pagesOf = (bytes: Buffer) => textOfPdf(bytes).split("\f").length;
  expect(pagesOf(printed)).toBe(pagesOf(written));
  expect(textOfPdf(printed)).toContain("Drawer front");
  await page.getByLabel("Name of the job").fill("Another");
  await expect(page.locator("#printed")).toBeEmpty();
});

test("a search shows its bound, and can be stopped and given longer", async ({ page }) => {
  const sheets = async () => parseInt(await outcome(page).innerText());
  await newJob(page);
  await drop(page, "long.csv", longList(200));
  await expect(outcome(page)).toContainText(/\d+ sheets\s*At least \d+ are needed/);
  await button(page, "Stop").click();
  const stopped = await sheets();
  await page.reload();
  await settled(page);
  expect(await sheets()).toBe(stopped);
  await button(page, "Search longer").click();
  await expect(button(page, "Stop")).toBeVisible();
  await button(page, "Stop").click();
  expect(await sheets()).toBeLessThanOrEqual(stopped);
});

test("a part that fits no sheet is named, and marked in the list", async ({ page }) => {
  await openExample(page);
  await cell(page, 2, 2).click();
  await page.keyboard.type("3000");
  await expect(outcome(page)).toContainText("Some parts are left out");
  await expect(page.locator(".plan .callout")).toContainText("P1 Top (row 2");
  await expect(page.locator(".grid-row.faulty").getByLabel("Not in the plan")).toBeVisible();
});

test("pointing at a part shows it in the list and in the drawing", async ({ page }) => {
  await openExample(page);
  await settled(page);
  await cell(page, 4, 1).hover();
  await expect(page.locator(".pointed .piece")).toHaveCount(3);
  await page.locator('.piece[data-key="P1"]').hover();
  await expect(page.locator(".grid-row.pointed")).toContainText("Top");
  await expect(page.locator(".pointed .piece")).toHaveCount(1);
});

test("a sheet is zoomed", async ({ page }) => {
  await openExample(page);
  await button(page, "Zoom in on sheet 1").click();
  const drawing = page.getByRole("dialog").getByRole("img");
  const width = async () => (await drawing.boundingBox())?.width ?? 0;
  await expect.poll(width).toBeGreaterThan(900);
  const fitted = await width();
  await button(page, "Zoom in").click();
  await expect.poll(width).toBeCloseTo(1.5 * fitted, 0);
  await drawing.hover();
  await page.mouse.wheel(0, -300);
  await expect.poll(width).toBeGreaterThan(2 * fitted);
  await button(page, "Next sheet").click();
  await expect(page.getByRole("dialog")).toHaveAccessibleName(/^Sheet 2/);
  await page.keyboard.press("Escape");
  await expect(button(page, "Zoom in on sheet 1")).toBeFocused();
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the cuts are stepped through, and the place survives a reload", async ({ page }) => {
    await openExample(page);
    await button(page, "At the saw").tap();
    const count = Number(await page.locator(".figures dd").last().textContent());
    await expect(page.locator(".cut-words")).toContainText(/Cut T1 · .*Set the fence to\d+ mm/);
    await expect(page.getByLabel("Cuts made")).toHaveAttribute("max", String(count));
    for (let cut = 0; cut < 5; cut++) await button(page, "Next cut").tap();
    await expect(page.locator(".cut-words")).toContainText("Cut 2");
    const words = await page.locator(".cut-words").textContent();

    await page.reload();
    await button(page, "At the saw").tap();
    await expect(page.locator(".cut-words")).toHaveText(words ?? "");
    for (let cut = 5; cut < count; cut++) await page.keyboard.press("ArrowRight");
    await expect(page.getByRole("dialog")).toContainText("All cut");

    const stock = await downloaded(page, () => button(page, "Download the stock").tap());
    expect(stock.name).toMatch(/stock.*\.csv$/);
  });

  test("a cell is tapped and typed into", async ({ page }) => {
    await openExample(page);
    await tab(page, "Parts");
    await cell(page, 2, 4).tap();
    await page.keyboard.type("2");
    await tab(page, "Plan");
    await expect(page.locator(".figures")).toContainText("parts40");
  });
});
