import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

// On x² + y² from (4, −2): v₁ = (0.8, −0.4), θ₁ = (3.2, −1.6); v₂ = (1.04, −0.52), θ₂ = (2.16, −1.08).
const MOMENTUM = "/?surface=bowl&start=4,-2&run=momentum,lr:0.1,gamma:0.5&run=nesterov,lr:0.1,gamma:0.5&tab=step";

const legend = (page) => page.locator("#step-arrows li:visible b");

/** Records the labels on the plot, which a canvas does not otherwise give back. */
async function watchLabels(page) {
  await page.addInitScript(() => {
    const { fillText, clearRect } = CanvasRenderingContext2D.prototype;
    Object.assign(CanvasRenderingContext2D.prototype, {
      clearRect(x, y, width, height) {
        // Clearing the strip for a title is not a new picture.
        if (height > this.canvas.clientHeight / 2) this.canvas.labels = [];
        clearRect.call(this, x, y, width, height);
      },
      fillText(label, ...args) {
        this.canvas.labels?.push(label);
        fillText.call(this, label, ...args);
      },
    });
  });
  return () => page.locator("#paths").evaluate((canvas) => canvas.labels);
}

test("shows the rule, then its numbers, ending on the next point", async ({ page }) => {
  await open(page, `${MOMENTUM}&step=1`);
  await expect(page.locator("#step-rule math")).toHaveText(["g=∇J(θ)", "v←γv+ηg", "Δ=v", "θ←θ−Δ"]);
  await expect(page.locator("#step-numbers")).toContainText("v←0.5⋅0.8+0.1⋅6.4=1.04");
  await expect(page.locator("#step-numbers")).toContainText("θ←−1.6−(−0.52)=−1.08");
  await expect(page.locator("#step-next")).toHaveText("Next point (2.16, −1.08), with J = 5.832.");
  await expect(legend(page)).toHaveText(["carried", "push", "step"]);
  await expectAccessible(page);
});

test("follows the playhead, a param and the chosen run", async ({ page }) => {
  await open(page, `${MOMENTUM}&step=0`);
  await expect(page.locator("#step-next")).toContainText("(3.2, −1.6)");
  await page.getByRole("button", { name: "One step on" }).click();
  await expect(page.locator("#step-span")).toHaveText("step 1 → 2");
  await page.locator('.sliders [data-key="gamma"] .value').fill("0.25");
  await page.keyboard.press("Enter");
  await expect(page.locator("#step-next")).toContainText("(2.36, −1.18)");
  await page.locator("#step select").selectOption("Nesterov");
  // The param drove the run in focus alone.
  await expect(page.locator("#all-gamma")).toHaveValue("0.5");
  await page.locator("#all-gamma").fill("0.25");
  await page.keyboard.press("Enter");
  await expect(page.locator("#step-next")).toContainText("(2.4, −1.2)");
  await expect(legend(page)).toContainText(["look-ahead"]);
});

test("keeps up while the race plays", async ({ page }) => {
  await open(page, "/?tab=step&step=0&focus=4&speed=0.1");
  await expect(page.locator("#step-span")).toHaveText("step 0 → 1");
  await page.locator("#play").click();
  await expect(page.locator("#step-span")).toHaveText(/^step \d\d → /);
  await expect(page.locator("#play")).toHaveAccessibleName("Pause");
});

test("labels the arrows on the plot, states their magnification, and takes them away again", async ({ page }) => {
  const labels = await watchLabels(page);
  for (const view of ["overlay", "side"]) {
    await open(page, `/?tab=step&step=100&focus=6&view=${view}`);
    await expect(legend(page)).toHaveText(["carried", "push", "step", "−g", "scaling"]);
    await expect(page.locator("#step-magnified")).toHaveText(/drawn at \d{2,} times/);
    const [times] = /\d+/.exec(await page.locator("#step-magnified").textContent());
    await expect.poll(labels).toEqual(expect.arrayContaining(["carried", "push", `step ×${times}`, "−g"]));
    await page.getByRole("radio", { name: "Loss" }).check();
    await expect.poll(labels).not.toContain("push");
  }
});

test("opens on an early step when the race is over, unless the link asks for the last", async ({ page }) => {
  await open(page);
  await page.getByRole("radio", { name: "Step" }).check();
  await expect(page.locator("#step-span")).toHaveText("step 5 → 6");
  await expect(page.locator("#step-next")).toBeInViewport();
  await open(page, `${MOMENTUM}&steps=4&step=4`);
  await expect(page.locator("#step-span")).toHaveText("step 3 → 4");
  await page.getByRole("button", { name: "See an early one" }).click();
  await expect(page.locator("#step-span")).toHaveText("step 2 → 3");
});

test("draws the Taylor models on request, and keeps that in the link", async ({ page }) => {
  const labels = await watchLabels(page);
  await open(page, "/?surface=ravine&run=gd,lr:0.4&tab=step&step=2");
  const blank = await pixels(page, "#step-taylor canvas[role]");
  await page.getByRole("checkbox", { name: "Taylor" }).check();
  await expect(page.locator('[data-legend="axes"]')).toContainText("λ₁ = 0.2, λ₂ = 4");
  await expect.poll(labels).toContain("λ₂");
  await expect.poll(() => pixels(page, "#step-taylor canvas[role]")).not.toBe(blank);
  await expect.poll(() => linkOf(page).get("taylor")).toBe("1");
  await expectAccessible(page);
});

test("explains a batch and noise only where there are some", async ({ page }) => {
  await open(page, "/?surface=line&run=gd,batch:5,noise:0.1&run=gd&tab=step&step=3");
  await expect(page.locator("#step-batch")).toBeVisible();
  await expect(page.locator("#step-noise")).toBeVisible();
  await page.locator("#step select").selectOption("2");
  await expect(page.locator("#step-batch")).toBeHidden();
  await expect(page.locator("#step-noise")).toBeHidden();
});

test("says so when a step has no value", async ({ page }) => {
  for (const start of ["0.1,1", "-1,1"]) {
    await open(page, `/?f=ln(x)%2By^2&start=${start}&run=gd,lr:1&tab=step&step=0&taylor=1`);
    await expect(page.locator("#step-next")).toContainText("no point where J has a value");
    await expect(page.locator("#step")).not.toContainText(/NaN|undefined/);
  }
});

test("typesets every method, within a phone's width", async ({ visitor, server }) => {
  const page = await visitor(phone);
  await open(page, server.url);
  const methods = await page
    .locator("#add-run option")
    .evaluateAll((all) => all.map((o) => o.value).filter((id) => id && id !== "custom"));
  expect(methods).toContain("radam");
  for (const [i, method] of methods.entries()) {
    const group = methods.slice(i, i + 8).map((id) => `&run=${id}`);
    if (i % 8 === 0)
      await open(page, `${server.url}/?surface=ravine&within=disc,0,0,99&tab=step&step=7${group.join("")}`);
    const before = await page.locator("#step-numbers").textContent();
    if (i % 8 > 0) {
      await page.locator("#step select").selectOption({ index: i % 8 });
      await expect(page.locator("#step-numbers")).not.toHaveText(before);
    }
    await expect(page.locator("#step-numbers math").last()).toContainText("θ←");
    await expect(page.locator("#step")).not.toContainText("\\");
    for (const part of ["#step-rule", "#step-numbers"]) {
      expect(await page.locator(part).evaluate((e) => e.scrollWidth - e.clientWidth), method).toBe(0);
    }
  }
});

test("a student's Step tab is empty while a question hides the runs", async ({ page, visitor }) => {
  await open(page, "/?surface=bowl&run=gd,lr:0.0123&step=3");
  await page.getByRole("button", { name: "Present" }).click();
  await expect(page.locator("#join-code")).toHaveText(/\w{3}/);
  const link = new URL(await page.locator("#invite img").evaluate((image) => image.src)).searchParams.get("to");
  await page.keyboard.press("Escape");
  const student = await visitor();
  await open(student, link);
  await student.getByRole("radio", { name: "Step" }).check();
  await expect(student.locator("#step-numbers")).toContainText("0.0123");
  await page.getByRole("button", { name: "Predict", exact: true }).click();
  await page.getByRole("button", { name: "Ask", exact: true }).click();
  await expect(student.locator("#step")).toBeHidden();
  await expect(student.locator("#step")).not.toContainText("0.0123");
  await page.getByRole("button", { name: /^Reveal/ }).click();
  await expect(student.locator("#step-numbers")).toContainText("0.0123");
});
