// What the tests of a class share.
import { expect, open, phone } from "./support.js";

export const RACE = "/?surface=ravine&start=-5,-2&steps=200&tol=0&run=momentum,lr:0.123,gamma:0.5&run=adam,lr:0.0456";

/** Starts a class, and returns its code and the address in its QR code. */
export async function present(page, address = RACE) {
  await open(page, address);
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.locator("#join-code")).toHaveText(/^\w{3} \w{3}$/);
  const code = await page.locator("#join-code").textContent();
  const link = new URL(await page.locator("#invite img").evaluate((image) => image.src)).searchParams.get("to");
  await page.keyboard.press("Escape");
  return { code, link };
}

export async function join(visitor, link, options = {}) {
  const student = await visitor({ ...phone, deviceScaleFactor: 1, ...options });
  await open(student, link);
  return student;
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
export const status = (student) => student.locator('#room [role="status"] > :visible');
export const gamma = (page) => page.locator('.sliders [data-key="gamma"] .value');
export const stepOf = async (page) => Number(/\d+/.exec(await page.locator("#step-count").textContent()));

export async function setGamma(page, value) {
  await gamma(page).fill(value);
  await gamma(page).press("Enter");
}

export async function ask(page, run = "Adam") {
  await press(page, "Predict");
  await page.locator("#asked-run").selectOption({ label: run });
  await press(page, "Ask");
}

/** Fails if the page holds a control, a verdict or a loss anywhere, in sight or not. */
export async function expectNoAnswer(page) {
  await expect(page.locator(".run, .param")).toHaveCount(0);
  await expect(page.locator("#results")).toBeEmpty();
  await expect(page.locator("#step-count")).toHaveText("step 0 / 0");
  await expect(page).not.toHaveURL(/0\.123|0\.0456/);
  await expect(page.locator(".side")).not.toContainText(/0\.123|0\.0456/);
}
