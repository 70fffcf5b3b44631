import { join, present } from "./class.js";
import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const PICTURES = "#pictures > :first-child canvas";
const SMALL = "/?surface=network&dataset=moons&layers=6&steps=300&run=adam,lr:0.03,batch:32&run=gd,lr:0.1,batch:32";

const brief = (loss) => String(Number(loss.toPrecision(3)));

async function ended(page) {
  await expect(page.locator(".run .verdict").last()).toContainText("held-out");
}

test("the surface menu opens a race on a network, and leaves nothing of it behind", async ({ page }) => {
  await open(page, "/?run=newton&within=disc,0,0,3");
  await page.selectOption("#surface", "network");
  await expect(page.locator(".run .verdict", { hasText: "right on held-out rows" })).toHaveCount(6);
  await expect(page.locator(PICTURES)).toBeVisible();
  await expect(page.locator("#add-run option", { hasText: /Newton|Sophia/ })).toHaveCount(0);
  await page.selectOption("#add-run", { label: "Muon" });
  await expect.poll(() => linkOf(page).getAll("run")[6]).toMatch(/^muon,lr:.*batch:32,sampling:shuffle/);
  await page.selectOption("#screen-chart", "accuracy");
  await page.getByRole("radio", { name: "Landscape" }).check();
  await expect(page).toHaveURL(/view=landscape/);
  await page.selectOption("#surface", "bowl");
  await expect(page).toHaveURL(/surface=bowl/);
  await expect(page.locator("#paths")).toBeVisible();
  await expect(page.locator(PICTURES)).toBeHidden();
  await expect(page.getByRole("radio", { name: "Overlay" })).toBeChecked();
  await expect(page.locator("#screen-chart option")).toHaveText([/Loss/, /Distance/, /Gradient/, /Step/, /Effective/]);
  await page.goBack();
  await expect(page.getByRole("radio", { name: "Landscape" })).toBeChecked();
});

test("a paused step shows its own loss, and a typo in the layers loses nothing", async ({ page, request }) => {
  await open(page, `${SMALL}&step=7`);
  // Of 300 steps only the even ones are measured, so the page has to ask for the seventh.
  const { runs } = await (await request.get(`/api/run${SMALL.slice(1).replace("300", "7")}`)).json();
  await expect(page.locator(".run .loss")).toHaveText(runs.map(({ loss }) => brief(loss[7])));
  const before = await pixels(page, PICTURES);
  await page.fill("#layers", "8,x");
  await page.press("#layers", "Enter");
  await expect(page.locator("#toast")).toContainText("x");
  await page.fill("#layers", "8 3");
  await page.press("#layers", "Enter");
  await expect(page.locator(".network-bar .note")).toContainText("2 → 8 → 3 → 2 · 59 weights");
  await expect.poll(() => pixels(page, PICTURES)).not.toBe(before);
  await expectAccessible(page);
});

test("the landscape says that its path is a projection, and the Step tab follows a weight", async ({
  page,
  request,
}) => {
  await open(page, `${SMALL}&view=landscape&focus=2&tab=step&step=3`);
  const { share } = await (await request.get(`/api/landscape${SMALL.slice(1)}&focus=2&rough=1`)).json();
  await expect(page.locator("#landscape-note")).toContainText(
    `holds ${Math.floor(1000 * share) / 10}% of its movement`,
  );
  await expect(page.locator("#weight-name")).toHaveText("Layer 2: the weight from input 1 to unit 1");
  const before = await page.locator("#step-next", { hasText: "The weight becomes" }).textContent();
  await page.fill("#scene-weight", "14");
  await page.press("#scene-weight", "Enter");
  await expect(page.locator("#weight-name")).toHaveText("Layer 1: the bias of unit 2");
  await expect(page.locator("#step-next")).not.toHaveText(before);
  await expectAccessible(page);
});

test("a phone trains on the user's table, which a reload keeps", async ({ visitor }) => {
  const page = await visitor(phone);
  await open(page, SMALL);
  await page.selectOption("#dataset", "");
  const rows = Array.from({ length: 30 }, (_, i) => `${i % 3}.${i},${(i * i) % 7}.5,${i % 5},${"abc"[i % 3]}`);
  await page.fill("#table-text", `p,q,r,kind\n${rows.join("\n")}`);
  await page.getByRole("button", { name: "Use" }).tap();
  await expect(page.getByText("Classes: a, b, c.")).toBeVisible();
  await page.selectOption("#target", { label: "q" });
  await expect(page.locator(".run .verdict").first()).toContainText("held-out loss");
  await expect.poll(() => linkOf(page).get("columns")).toBe("1,3,2");
  await page.reload();
  await expect(page.locator("#target")).toHaveValue("2");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(phone.viewport.width);
});

test("a class follows a network", async ({ page, visitor }) => {
  const { link } = await present(page, `${SMALL}&step=300`);
  const student = await join(visitor, link);
  await ended(student);
  await page.selectOption("#dataset", "xor");
  await expect(student.locator("#dataset")).toHaveValue("xor");
  await ended(page);
  await expect(student.locator(".run .verdict")).toHaveText(await page.locator(".run .verdict").allTextContents());
  await expect(student.locator(PICTURES)).toBeVisible();
});
