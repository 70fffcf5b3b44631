import { expect, expectAccessible, linkOf, open, pixels, test } from "./support.js";

const HOUSES = "year\tsold\tprice\n1995\t0\t120000\n2000\t1\t150000\n2005\t0\t171000\n2010\t1\t240000\n2020\t1\t340000";

const note = (page) => page.locator("#fit-note");
const box = (page) => page.locator("#table-text");
const chosen = (page) => page.locator("#columns option:checked");

async function paste(page, text) {
  await page.context().grantPermissions(["clipboard-write", "clipboard-read"]);
  await page.evaluate((table) => navigator.clipboard.writeText(table), text);
  await page.keyboard.press("ControlOrMeta+V");
}

async function openWithHouses(page) {
  await open(page, "/?surface=line&tab=data");
  await expect(note(page)).toContainText("Rows: 1,000.");
  await paste(page, HOUSES);
  await expect(note(page)).toContainText("Rows: 5.");
  await expect(page).toHaveURL(/table=.*#data=/);
}

for (const surface of ["line", "logistic", "neuron", "sparse"]) {
  test(`${surface}: the fits and the batch follow the playhead, and the rows are fetched once`, async ({ page }) => {
    const withPoints = [];
    page.on("request", (request) => /points=1/.test(request.postData()) && withPoints.push(request));
    await open(page, `/?surface=${surface}&run=gd&run=gd,batch:20&tab=data&step=0`);
    await expect(note(page)).toContainText("Rows: 1,000. Full batch");
    await page.locator("#fit select").selectOption("2");
    await expect(note(page)).toContainText("batch of 20");
    const [points, curves] = [await pixels(page, "#fit-points"), await pixels(page, "#fit-curves")];
    await page.getByRole("button", { name: "One step on" }).click();
    await expect.poll(() => pixels(page, "#fit-curves")).not.toBe(curves);
    expect(await pixels(page, "#fit-points")).toBe(points);
    expect(withPoints).toHaveLength(1);
  });
}

test("takes a pasted table, its columns and Standardize, and goes back through them", async ({ page }) => {
  await openWithHouses(page);
  await expect(chosen(page)).toHaveText(["year", "price"]);
  await expectAccessible(page);
  // Standardized, years make a round bowl. Raw, they leave every run short of the minimum.
  await expect(page.locator(".run .verdict").first()).toContainText("minimum");
  await page.getByRole("checkbox", { name: "Standardize" }).uncheck();
  await expect(page.locator(".run .verdict").first()).not.toContainText("minimum");
  await expect(page).not.toHaveURL(/standardize=1/);
  await page.locator("#column-1").selectOption("sold");
  await expect.poll(() => linkOf(page).get("columns")).toBe("1,2");
  await page.getByRole("button", { name: "Built-in data" }).click();
  await expect(note(page)).toContainText("Rows: 1,000.");
  await expect(box(page)).toHaveValue(HOUSES);
  await expect(page).not.toHaveURL(/table=|#data/);
  await page.goBack();
  await expect(note(page)).toContainText("Rows: 5.");
  await expect(chosen(page)).toHaveText(["year", "sold"]);
  await page.goBack();
  await expect(chosen(page)).toHaveText(["year", "price"]);
  await page.goBack();
  await expect(page.getByRole("checkbox", { name: "Standardize" })).toBeChecked();
  await page.goBack();
  await expect(note(page)).toContainText("Rows: 1,000.");
  await page.goForward();
  await expect(note(page)).toContainText("Rows: 5.");
});

test("the link brings the table to another browser and a restarted server", async ({ page, server, visitor }) => {
  await openWithHouses(page);
  await page.reload();
  await expect(box(page)).toHaveValue(HOUSES);
  await server.stop();
  await server.start();
  const guest = await visitor({ locale: "en-GB" });
  const asked = [];
  guest.on("request", (request) => request.url().endsWith("/api/fit") && asked.push(request.postData()));
  await open(guest, page.url());
  await expect(note(guest)).toContainText("Rows: 5.");
  await expect(box(guest)).toHaveValue(HOUSES);
  for (const form of asked) expect(form).toContain("table=");
});

test("a link that has lost its table draws no other data, and takes the table by paste", async ({ page, server }) => {
  await openWithHouses(page);
  const [cut] = page.url().split("#");
  await page.goto("about:blank");
  await server.stop();
  await server.start();
  await open(page, cut);
  await expect(page.locator("#toast")).toContainText("needs its table");
  await expect(page.locator("#fit")).toBeHidden();
  await expect(page.locator(".run")).toHaveCount(0);
  await paste(page, HOUSES);
  await expect(note(page)).toContainText("Rows: 5.");
});

test("names a bad cell beside the box, and keeps the text and the scene", async ({ page }) => {
  await openWithHouses(page);
  const bad = HOUSES.replace("171000", "17l000");
  await box(page).selectText();
  await paste(page, bad);
  await expect(page.locator("#table-error")).toContainText("Row 4, column 3 (price)");
  await expect(page.locator("#table-error")).toBeInViewport();
  await expectAccessible(page);
  await expect(box(page)).toHaveValue(bad);
  await expect(note(page)).toContainText("Rows: 5.");
  await box(page).fill("1;2,5\n2;4,5\n3;6");
  await page.getByRole("button", { name: "Use this table" }).click();
  await expect(note(page)).toContainText("Rows: 3.");
  await expect(chosen(page)).toHaveText(["column 1", "column 2"]);
  await expect(page.locator("#table-error")).toBeHidden();
});

test("the table goes along to another data surface, or says why it cannot", async ({ page }) => {
  await openWithHouses(page);
  await page.locator("#surface").selectOption("logistic");
  await expect(page).toHaveURL(/surface=logistic&table=\w+&columns=1,2/);
  await page.locator("#column-1").selectOption("price");
  await expect(page.locator("#table-error")).toContainText("needs a target with two classes");
  await expect(chosen(page)).toHaveText(["year", "sold"]);
  await page.locator("#surface").selectOption("sparse");
  await expect(chosen(page)).toHaveText(["year", "sold", "price"]);
});

test("takes 10,000 rows from a surface with no data, and refuses more than 1 MB", async ({ page }) => {
  await open(page, "/?f=x^2&tab=data");
  await expect(page.getByRole("button", { name: "Use this table" })).toBeDisabled();
  await paste(page, Array.from({ length: 10000 }, (_, i) => `${i / 100},${i / 50 + (i % 7)}`).join("\n"));
  await expect(note(page)).toContainText("Rows: 10,000.");
  await expect(page.locator("#surface")).toHaveValue("line");
  await paste(page, `${"1".repeat(2000)},2\n`.repeat(530));
  await expect(page.locator("#table-error")).toContainText("larger than 1 MB");
  await expect(note(page)).toContainText("Rows: 10,000.");
});

test("a chosen file opens the tab from any surface, also when it is refused", async ({ page }) => {
  const choose = async (name, content) => {
    const chooser = page.waitForEvent("filechooser");
    await page.getByRole("button", { name }).click();
    await (await chooser).setFiles({ name: "houses.csv", mimeType: "text/csv", buffer: Buffer.from(content) });
  };
  await open(page);
  await page.getByRole("button", { name: "More" }).click();
  await choose("Open a lesson, scene file or table", "1,2\n3,x\n5,6");
  await expect(page.locator("#table-error")).toContainText("Row 2, column 2: “x”");
  await expect(box(page)).toHaveValue("1,2\n3,x\n5,6");
  await choose("Choose a file", HOUSES);
  await expect(note(page)).toContainText("Rows: 5.");
});

test("a dropped table opens on its fit, in its own units, and says what it left out", async ({ page }) => {
  const rows = Array.from({ length: 31 }, (_, i) => `${i},${1990 + i},${i === 4 ? "NA" : 3 + 0.25 * i}`);
  await open(page, "/?surface=line&tab=data");
  await page.locator("#table-text").fill([",year,value", ...rows, "Total,0,0"].join("\n"));
  await page.getByRole("button", { name: "Use this table" }).click();
  await expect(page.locator("#fits tr").nth(0)).toContainText("value = a·year + b");
  await expect(page.locator("#fits tbody tr").nth(0)).toHaveText("Best fit0.25−494.5");
  await expect(page.locator("#fits tbody tr").nth(1)).toHaveText("Momentum0.25−494.5");
  await expect(page.locator(".left-out")).toHaveText([/Row 6 .* missing/, /Row 33 .* total/]);
  await expect(page.locator("#columns tbody tr").first()).toHaveText("19903");
  await expectAccessible(page);

  await page.getByLabel("Standardize").uncheck();
  await expect(page.locator("#raw-note")).toContainText("narrow valley");
  await expect(page.locator("#fits tbody tr").nth(0)).toHaveText("Best fit0.25−494.5");
});

test("the header's switch overrules the guess", async ({ page }) => {
  await open(page, "/?surface=line&tab=data&data=5,7%0A1,12%0A2,14%0A3,16");
  await expect(page.locator("#fit-note")).toContainText("Rows: 4.");
  await page.getByLabel("The first row is names").check();
  await expect(page.locator("#fits tbody tr").first()).toHaveText("Best fit210");
  await expect.poll(() => linkOf(page).get("header")).toBe("1");
});

test("a new seed redraws the batches, and leaves the data and the full-batch run alone", async ({ page }) => {
  await open(page, "/?surface=line&tab=data&steps=30");
  const fits = page.locator("#fits tbody tr");
  await expect(fits).toHaveCount(4);
  const before = await fits.allTextContents();
  await page.locator(".runs").getByRole("button", { name: "New seed" }).click();
  await expect(fits.nth(3)).not.toHaveText(before[3]);
  expect((await fits.allTextContents()).slice(0, 2)).toEqual(before.slice(0, 2));
});
