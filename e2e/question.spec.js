import { ask, expectNoAnswer, gamma, join, present, press, status } from "./class.js";
import { expect, expectAccessible, open, test } from "./support.js";

test.describe.configure({ timeout: 120_000 });

// On x² + y², descent at η = 0.25 halves the point at each step: (−8, 4), (−4, 2), (−2, 1).
const HALVING = `/?f=${encodeURIComponent("x^2+y^2")}&start=-8,4&box=-10,10,-10,10&steps=50&run=gd,lr:0.1&run=gd,lr:0.25`;
const ownGuess = (student) => student.locator("#own-guess");

/** Taps a point of HALVING's plane. */
async function tapAt(student, x, y) {
  await expect(student.locator("#question")).toBeVisible();
  const { width, height } = await student.locator("#flat").boundingBox();
  const scale = Math.min(width, height) / 20;
  await student.locator("#flat").tap({ position: { x: width / 2 + x * scale, y: height / 2 - y * scale } });
}

async function askAboutHalving(page, step = "") {
  await press(page, "Predict");
  await page.locator("#asked-run").selectOption({ index: 1 });
  await page.locator("#asked-step").fill(step);
  await press(page, "Ask");
}

test("students see what they need, and learn how close they came at a chosen step", async ({
  page,
  visitor,
  server,
}) => {
  const { link } = await present(page, `${HALVING}&title=Halving&caption=Work%20it%20out`);
  const [near, far] = [await join(visitor, link), await join(visitor, link)];
  await askAboutHalving(page, "51");
  await expect(page.locator("#toast")).toContainText("from 1 to 50");
  await page.locator("#asked-step").fill("2");
  await press(page, "Ask");
  await expect(near.locator("#question")).toHaveText(/^Where will .* · η 0\.25 be at step 2\?$/);
  await expect(near.locator("#run-settings")).toHaveText("η 0.25 · up to 50 steps");
  await expect(near.locator("#heading")).toHaveText(/Halving\s*Work it out/);
  await tapAt(near, -2, 2);
  await tapAt(far, 4, -7);
  await expect(page.locator("#guess-count")).toHaveText("2");
  await press(page, "Reveal");
  await expect(ownGuess(near)).toHaveText(/^Near! You were (0\.9\d?|1|1\.1) away\.$/);
  await expect(ownGuess(far)).toHaveText(/^You were (9\.9|10) away\.$/);
  const expectScore = async (screen) => {
    await expect(screen.locator("#step-count")).toContainText("step 2 /");
    await expect(screen.locator("#guess-count")).toHaveText("2");
    await expect(screen.locator("#near-count")).toHaveText("1 within 2 of the answer");
  };
  for (const screen of [page, near]) await expectScore(screen);
  await expectAccessible(near);
  await near.setViewportSize({ width: 360, height: 640 });
  expect((await near.locator("#flat").boundingBox()).height).toBeGreaterThan(200);

  await expect(page).toHaveURL(/step=2/);
  await server.stop("SIGKILL");
  await server.start();
  await Promise.all([page.reload(), near.reload()]);
  for (const screen of [page, near]) await expectScore(screen);
});

test("no guess is near a run that diverges", async ({ page, visitor }) => {
  const { link } = await present(page, HALVING.replace("lr:0.25", "lr:9"));
  const student = await join(visitor, link);
  await askAboutHalving(page);
  await tapAt(student, 0, 0);
  await expect(page.locator("#guess-count")).toHaveText("1");
  await press(page, "Reveal");
  await expect(student.locator("#near-count")).toHaveText("The run diverged, so no guess is near.");
});

test("a double click, a clicker, the logo and another address leave a question open", async ({ page, visitor }) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  await page.getByRole("link", { name: "Lessons" }).click();
  await page.locator('main a[href^="/lessons/"]').first().click();
  await press(page, "Predict");
  await page.getByRole("button", { name: "Ask" }).dblclick();
  // Two taps of a finger may come as two single clicks.
  await page.locator('[data-action="reveal"]').evaluate((button) => button.click());
  await expect(student.locator("#question")).toBeVisible();
  const question = await student.locator("#question").textContent();
  await student.locator("#flat").tap();
  await expect(page.locator("#guess-count")).toHaveText("1");

  for (const key of ["ArrowRight", "ArrowRight", "ArrowRight", "PageDown"]) await page.keyboard.press(key);
  await page.locator('[data-action="lesson_next"]').click();
  await page.getByRole("link", { name: "Downhill" }).click();
  await expect(page.locator("#toast")).toHaveText("Reveal or cancel the question first.");
  await expect(page.locator("#slide-number")).toHaveText("1");
  await open(page, "/?surface=booth");
  await expect(page.locator("#question")).toHaveText(question);
  await expect(page.locator("#guess-count")).toHaveText("1");
  await expect(page.getByRole("button", { name: "Reveal" })).toBeVisible();
  await expect(student.locator("#surface")).not.toHaveValue("booth");
  await expectNoAnswer(student);
});

test("students whose presenter has gone can explore, until the question is back", async ({ page, visitor }) => {
  const { link } = await present(page);
  const student = await join(visitor, link);
  await ask(page);
  await expect(student.locator("#question")).toBeVisible();
  await expect(student.getByRole("button", { name: "Explore on my own" })).toBeHidden();
  await page.goto("/healthz");
  await press(student, "Explore on my own");
  await expect(status(student)).toHaveText("You are on your own copy");
  await expect(gamma(student)).toBeVisible();
  await expect(student.locator("#surface")).toHaveValue("ravine");
  await expect(student.locator("#question")).toBeHidden();
  await page.goto("/");
  await expect(student.locator("#question")).toHaveText("Where will Adam end?");
  await expectNoAnswer(student);
});

test("an older tab does not put back an older guess", async ({ page, visitor }) => {
  const { link } = await present(page, HALVING);
  const older = await join(visitor, link);
  await askAboutHalving(page);
  await tapAt(older, 8, 8);
  const newer = await older.context().newPage();
  await open(newer, link);
  await tapAt(newer, 0, 0);
  await open(older, link);
  await expect(ownGuess(older)).toHaveText(await ownGuess(newer).textContent());
  await press(page, "Reveal");
  await expect(page.locator("#guess-count")).toHaveText("1");
  await expect(page.locator("#near-count")).toHaveText("1 within 2 of the answer");
});

test("a guess made offline says so, and counts if the student is back in time", async ({ page, visitor }) => {
  const { link } = await present(page, HALVING);
  const [early, late] = [await join(visitor, link), await join(visitor, link)];
  await askAboutHalving(page);
  for (const student of [early, late]) {
    await expect(student.locator("#question")).toBeVisible();
    await student.context().setOffline(true);
    await expect(status(student)).toHaveText("Out of touch with the class");
    await tapAt(student, 0, 0);
    await expect(ownGuess(student)).toContainText("Not counted yet");
  }
  await early.context().setOffline(false);
  await expect(ownGuess(early)).toContainText("Your guess: ");
  await expect(page.locator("#guess-count")).toHaveText("1");
  await press(page, "Reveal");
  await expect(ownGuess(early)).toContainText("Near!");
  await late.context().setOffline(false);
  await expect(ownGuess(late)).toHaveText("Your guess did not arrive in time.");
});
