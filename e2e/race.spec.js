import { expect, expectAccessible, open, test } from "./support.js";

test("opens on six racers, with nothing to scroll", async ({ page }) => {
  await open(page);
  await expect(page.locator(".run .label")).toHaveText([
    "Momentum",
    "Nesterov",
    "Adagrad",
    "RMSProp",
    "Adadelta",
    "Adam",
  ]);
  expect(await page.locator(".side").evaluate((side) => side.scrollHeight - side.clientHeight)).toBe(0);
  await expectAccessible(page);
});
