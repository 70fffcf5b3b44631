import { ask, join, present, press } from "./class.js";
import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const BOWL = "/?f=x^2%2B3y^2&start=2,1&steps=40&tol=0";
const withRule = (rule, values) => `${BOWL}&rule=${encodeURIComponent(rule)}&run=custom,${values}&open=1`;
const editorOf = (page) => page.getByRole("textbox", { name: "Update rule" });
const expectLink = (page, key, values) => expect.poll(() => linkOf(page).getAll(key)).toEqual(values);

test("a rule is typed from the menu, and its path, sliders and errors follow each key", async ({ page }) => {
  await open(page, `${BOWL}&run=gd,lr:0.1`);
  await page.locator("#add-run").focus();
  await page.locator("#add-run").selectOption({ label: "Your own" });
  const editor = editorOf(page);
  await expect(editor).toBeFocused();
  await expect(editor).toHaveValue("theta -= lr*g");
  await page.locator("#run1-lr").fill("0.05");
  await editor.focus();
  await page.keyboard.press("Control+a");
  await page.keyboard.type("v = k*v + g\ntheta -= lr*v", { delay: 15 });
  await expectLink(page, "rule", ["v = k*v + g\ntheta -= lr*v"]);
  await expectLink(page, "run", ["gd,lr:0.1", "custom,lr:0.05,k:0.9"]);
  await expect(editor).toBeFocused();
  await expect(page.locator(".rule-equations math")).toHaveCount(3);
  await expect(page.locator("#run1-own-k-slider")).toBeVisible();

  await page.keyboard.press("End");
  const good = await pixels(page);
  await page.keyboard.type(" + *");
  await expect(page.locator(".rule-editor .error")).toContainText("Line 2, character 17");
  await expect(page.locator(".rule-underlay mark")).toHaveText("*");
  expect(await pixels(page)).toBe(good);
  await expectAccessible(page);

  await expectLink(page, "draft", ["v = k*v + g\ntheta -= lr*v + *"]);
  await page.reload();
  await expect(editor).toHaveValue("v = k*v + g\ntheta -= lr*v + *");
  await expect(page.locator(".rule-editor .error")).toContainText("Line 2, character 17");
});

test("a name keeps its value while it is retyped, and undo outlasts new controls", async ({ page }) => {
  await open(page, withRule("theta -= lr*g*boost", "lr:0.1,boost:0.25"));
  const editor = editorOf(page);
  await editor.focus();
  await page.keyboard.press("End");
  for (let i = 0; i < 6; i++) await page.keyboard.press("Backspace");
  await expectLink(page, "run", ["custom,lr:0.1"]);
  await expect(page.locator("#run0-own-boost")).toHaveCount(0);
  await page.keyboard.type("*boost");
  await expectLink(page, "run", ["custom,lr:0.1,boost:0.25"]);

  await page.locator("#run0-fold").click();
  await page.locator("#run0-schedule").selectOption("cosine");
  await expect(page.locator("#run0-over")).toBeVisible();
  await editor.focus();
  await page.keyboard.press("Control+z");
  await expect(editor).toHaveValue("theta -= lr*g");
  await expectLink(page, "run", ["custom,lr:0.1,schedule:cosine"]);
  await page.locator("#run0-head").focus();
  await page.keyboard.press("Control+z");
  await expect(editor).toHaveValue("theta -= lr*g*boost");
});

test("a built-in becomes a rule with the same path, and copies of it go their own ways", async ({ page }) => {
  await open(page, `${BOWL}&run=adam,lr:0.1,beta1:0.8&open=1&step=40`);
  const loss = page.locator(".run .loss").first();
  await expect(loss).toHaveText(/\d/);
  const before = await loss.textContent();
  await page.getByRole("button", { name: "Edit as a rule" }).click();
  const editor = editorOf(page);
  await expect(editor).toHaveValue(/m_hat = m\/\(1 - beta1\^t\)/);
  await expect(editor).toBeFocused();
  await expect(loss).toHaveText(before);
  await expect(page.locator("#all-beta1")).toHaveValue("0.8");

  await page.getByRole("button", { name: "Duplicate" }).click();
  await page.locator("#run1-rule select").selectOption("sign");
  await expect.poll(() => linkOf(page).getAll("rule").length).toBe(2);
  await expect(page.locator(".run .label").last()).toHaveText("Sign descent");
  await page.locator("#run0-head").click();
  await expectLink(page, "open", ["1"]);
  await page.getByRole("button", { name: "Remove" }).click();
  await expectLink(page, "rule", ["# Sign descent\ntheta -= lr*sign(g)"]);
  expect(linkOf(page).get("run")).toMatch(/^custom,lr:[\d.e-]+$/);
  await page.goBack();
  await expect(editor).toHaveValue(/m_hat/);
});

test("a link with a broken rule opens with its text and its values, on a phone", async ({ visitor, server }) => {
  const page = await visitor(phone);
  await page.goto(server.url + withRule("v = k*v + g\ntheta -= lr*(v", "lr:0.1,k:0.5"));
  await expect(page.locator(".cause")).toContainText("Line 2");
  await page.getByRole("link", { name: "Open it in the editor" }).click();
  const editor = editorOf(page);
  await expect(editor).toHaveValue("v = k*v + g\ntheta -= lr*(v");
  await editor.focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type(")");
  await expectLink(page, "run", ["custom,lr:0.1,k:0.5"]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
});

test("a typed rule has a Step tab, a map, a script and a figure, and moves to another surface", async ({ page }) => {
  await open(page, `${withRule("# Mine\nv = k*v + g\ntheta -= lr*v", "lr:0.1,k:0.5")}&tab=step&step=0`);
  // g = (4, 6) at the start, so the first step is to (2, 1) − 0.1·g.
  await expect(page.locator("#step-next")).toContainText("(1.6,\u00a00.4)");
  await expect(page.locator("#step-rule math")).toHaveCount(3);
  await press(page, "Code");
  await expect(page.locator("#code-text")).toHaveValue(/v = k\*v \+ g/);
  await page.keyboard.press("Escape");
  const query = new URL(page.url()).search;
  expect(await (await page.request.get(`/figure.svg${query}`)).text()).toContain("Mine");
  for (const route of ["map", "tune"]) expect((await page.request.get(`/api/${route}${query}`)).status()).toBe(200);
  await page.locator("#surface").selectOption("beale");
  await expectLink(page, "surface", ["beale"]);
  await expectLink(page, "run", ["custom,lr:0.1,k:0.5"]);
});

test("a class sees the rule as it is typed, and again in a question", async ({ page, visitor }) => {
  const { link } = await present(page, withRule("# Mine\ntheta -= lr*g", "lr:0.1"));
  const student = await join(visitor, link);
  await editorOf(page).focus();
  await page.keyboard.press("Control+End");
  await page.keyboard.type("/");
  await expect(student.locator(".rule-editor .error")).toContainText("Line 2, character 15");
  await page.keyboard.type("t");
  await expect(editorOf(student)).toHaveValue("# Mine\ntheta -= lr*g/t");
  await ask(page, "Mine");
  await expect(student.locator("#run-settings")).toContainText("theta -= lr*g/t · η 0.1");
});
