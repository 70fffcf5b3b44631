import { ask, expectNoAnswer, gamma, join, present, press, RACE, setGamma, status } from "./class.js";
import { expect, expectAccessible, open, test } from "./support.js";

test.describe.configure({ timeout: 120_000 });

const MINUTE = 60_000;
const ASIDE = "Your class does not see this tab.";
const badge = (page) => page.locator("#room").getByText("Presenting", { exact: true });

async function newTab(context, address) {
  const tab = await context.newPage();
  await open(tab, address);
  return tab;
}

test("the newest tab presents, an older one can take the class back, and closing loses nothing", async ({
  page,
  context,
  visitor,
}) => {
  const { code, link } = await present(page);
  const student = await join(visitor, link);
  const fromSlides = await newTab(context, "/?surface=booth");
  await expect(student.locator("#surface")).toHaveValue("booth");
  await expect(badge(fromSlides)).toBeVisible();
  await expect(fromSlides).toHaveTitle(/^● Presenting/);
  await expect(page.getByText(ASIDE)).toBeVisible();
  await expect(page).not.toHaveTitle(/Presenting/);
  await expectAccessible(page);

  await setGamma(page, "0.1");
  await expect(page).toHaveURL(/gamma:0\.1/);
  await page.reload();
  await expect(page.getByText(ASIDE)).toBeVisible();
  await expect(student.locator("#surface")).toHaveValue("booth");
  await press(page, "Present here");
  await expect(gamma(student)).toHaveValue("0.1");
  await expect(fromSlides.getByText(ASIDE)).toBeVisible();

  await page.close();
  await expect(status(student)).toHaveText("The presenter is away for now");
  const last = await newTab(context, "/?surface=himmelblau");
  await expect(last.locator("#room [data-code]")).toHaveText(code);
  await expect(student.locator("#surface")).toHaveValue("himmelblau");

  await press(fromSlides, "End");
  await press(fromSlides, "End the class");
  await expect(status(student)).toContainText("The class has ended");
  for (const tab of [fromSlides, last]) {
    await expect(tab.locator("#room")).toBeHidden();
    await setGamma(tab, "0.3");
    await expect(tab).toHaveURL(/gamma:0\.3/);
  }
});

test("a follower's tab and an embed in the lecturer's browser never present", async ({ page, context, visitor }) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  await newTab(context, "/embed?surface=booth");
  const follower = await newTab(context, link);
  await expect(status(follower)).toHaveText("Following the presenter");
  await follower.getByRole("link", { name: "Downhill" }).click();
  await expect(follower.getByText(ASIDE)).toBeVisible();
  await setGamma(page, "0.6");
  await expect(gamma(student)).toHaveValue("0.6");
  await expect(badge(page)).toBeVisible();
});

test("a cold lecture waits to be asked, and yesterday's is over", async ({ page, context, visitor }) => {
  const { code, link } = await present(page);
  const student = await join(visitor, link);
  await context.clock.setSystemTime(Date.now() + 45 * MINUTE);
  const later = await newTab(context, "/?surface=booth&run=momentum,gamma:0.6");
  await expect(later.getByText(ASIDE)).toBeVisible();
  await expect(student.locator("#surface")).toHaveValue("ravine");
  await press(later, "Present here");
  await expect(later.locator("#room [data-code]")).toHaveText(code);
  await expect(gamma(student)).toHaveValue("0.6");

  await context.clock.setSystemTime(Date.now() + 20 * 60 * MINUTE);
  await setGamma(later, "0.1");
  await expect(later.locator("#room")).toBeHidden();
  const tomorrow = await newTab(context, "/?surface=himmelblau");
  await expect(status(student)).toHaveText("The presenter is away for now");
  await expect(tomorrow.locator("#room")).toBeHidden();
  await expect(gamma(student)).toHaveValue("0.6");
});

test("a reload does not play the race again", async ({ page, visitor }) => {
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const { link } = await present(page, `${RACE}&speed=4`);
  const student = await join(visitor, link, { reducedMotion: "no-preference" });
  await expect(page.locator("#step-count")).toHaveText("step 200 / 200");
  await page.locator("#screen-speed").selectOption("0.1");
  await expect(page).toHaveURL(/speed=0\.1/);
  await page.reload();
  await expect(page.locator("#room-count")).toHaveText("1");
  await setGamma(page, "0.7");
  await expect(gamma(student)).toHaveValue("0.7");
  for (const screen of [page, student]) await expect(screen.locator("#step-count")).toHaveText("step 200 / 200");
});

test("an open question outlasts its tab, and a new tab does not displace it", async ({ page, context, visitor }) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  await ask(page);
  await expect(student.locator("#question")).toBeVisible();
  await student.locator("#flat").tap();
  await expect(page.locator("#guess-count")).toHaveText("1");
  await page.close();
  const next = await newTab(context, "/?surface=booth");
  await expect(next.getByText("A question is open")).toBeVisible();
  await press(next, "Present here");
  await expect(next.locator("#question")).toHaveText("Where will Adam end?");
  await expect(next.locator("#guess-count")).toHaveText("1");
  await expectNoAnswer(next);
  await press(next, "Reveal");
  await expect(student.locator(".run .label")).toHaveText(["Momentum", "Adam"]);
});

test("a tab opened in the background waits until it is looked at, and a duplicate takes over", async ({
  page,
  context,
  visitor,
}) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  const behind = await context.newPage();
  // A headless browser has every tab in view.
  await behind.addInitScript(() => Object.defineProperty(document, "hidden", { value: true, configurable: true }));
  await open(behind, "/?surface=booth");
  await expect(behind.getByText(ASIDE)).toBeVisible();
  await expect(badge(page)).toBeVisible();
  await behind.evaluate(() => {
    delete document.hidden;
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await expect(student.locator("#surface")).toHaveValue("booth");

  // A window that a page opens starts with a copy of its storage, as a duplicated tab does.
  const [twin] = await Promise.all([
    behind.waitForEvent("popup"),
    behind.evaluate(() => void window.open(location.href)),
  ]);
  await expect(badge(twin)).toBeVisible();
  await expect(behind.getByText(ASIDE)).toBeVisible();
});
