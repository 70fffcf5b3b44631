import { expect, expectAccessible, linkOf, open, phone, pixels, test } from "./support.js";

const ADAM = "/?surface=himmelblau&start=-1,1&steps=60&run=momentum,lr:0.002&run=adam,lr:0.1";

/** Adam on Himmelblau's function from (−1, 1), as Python would print it. */
function adam({ stuck = false } = {}) {
  const [theta, m, u, rows] = [[-1, 1], [0, 0], [0, 0], []];
  for (let step = 1; step <= 60; step++) {
    const [x, y] = theta;
    const [a, b, t] = [x * x + y - 11, x + y * y - 7, stuck ? 1 : step];
    for (const [j, g] of [4 * a * x + 2 * b, 2 * a + 4 * b * y].entries()) {
      m[j] = 0.9 * m[j] + 0.1 * g;
      u[j] = 0.999 * u[j] + 0.001 * g * g;
      theta[j] -= (0.1 * m[j]) / (1 - 0.9 ** t) / (Math.sqrt(u[j] / (1 - 0.999 ** t)) + 1e-8);
    }
    rows.push(`tensor([${theta.map((value) => value.toFixed(4)).join(", ")}])`);
  }
  return rows.join("\n");
}

async function drop(page, content) {
  await page.evaluate((text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "numbers.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, content);
}

async function paste(page, content) {
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, content);
}

const button = (page, name) => page.getByRole("button", { name, exact: true });

test("finds the mistake in a pasted path, and keeps it through reload and Back", async ({ page }) => {
  await open(page, `${ADAM}&open=2`);
  await page.locator('[data-action="code"]:visible').click();
  await button(page, "Check mine").click();
  await expect(page.locator("#check-values")).toContainText(/lr\s=\s0.1/);
  await page.getByLabel("Your path").fill("[[0.9 1.1]\n ...\n [2 3]]");
  await button(page, "Check").click();
  await expect(page.locator("#check-error")).toContainText("tolist()");
  await expectAccessible(page);

  await page.getByLabel("Your path").fill(adam({ stuck: true }));
  await button(page, "Check").dblclick();
  const verdict = page.locator("#verdict");
  await expect(verdict).toContainText("first differs from Adam at step 2. Your code never advances t");
  await expect(page.locator("#step-span")).toContainText(/1.*2/);
  await expect(verdict.getByRole("row", { name: "Yours" })).toContainText(
    adam({ stuck: true }).split("\n")[1].slice(9, 15),
  );
  await expect(verdict.locator("math")).toBeVisible();
  await expect.poll(() => linkOf(page).get("path")).toMatch(/^-1.1000,1.1000:/);
  await expectAccessible(page);

  await page.reload();
  await expect(verdict).toContainText("never advances t");
  await expect(page.locator("#step-span")).toContainText(/1.*2/);
  const withPath = await pixels(page);
  await button(page, "Remove my path").click();
  await expect(verdict).toBeHidden();
  await expect.poll(() => pixels(page)).not.toBe(withPath);
  await expect.poll(() => linkOf(page).has("path")).toBe(false);
  await page.goBack();
  await expect(verdict).toContainText("never advances t");
});

test("asks whether numbers are a path or data, and offers a scene that hides less", async ({ page }) => {
  await open(page, ADAM.replace("&run=momentum,lr:0.002", ""));
  await paste(page, adam());
  await button(page, "Check it as my path").click();
  await expect(page.locator("#verdict")).toContainText(/matches Adam.*ε under the root/s);
  await expect.poll(() => linkOf(page).has("path")).toBe(true);
  await button(page, "Open a scene that shows the difference").click();
  await expect.poll(() => linkOf(page).get("surface")).toBe("booth");
  await page.goBack();
  await expect(page.locator("#verdict")).toBeVisible();

  await drop(page, "x,y\n-1,1\n0,3\n1,4\n2,8");
  await button(page, "Fit it as data").click();
  await expect.poll(() => linkOf(page).get("surface")).toBe("line");
  expect(linkOf(page).has("path")).toBe(false);
  const fitted = linkOf(page).get("table");
  await drop(page, "year,price\n2001,10\n2005,14\n2010,21");
  await expect.poll(() => linkOf(page).get("table")).not.toBe(fitted);
});

test("a notebook's link opens at the step that differs, on a phone and in Chinese", async ({ visitor, server }) => {
  const page = await visitor(phone);
  const path = adam({ stuck: true })
    .replaceAll("\n", ":")
    .replace(/[^-\d.,:]/g, "");
  await open(page, `${server.url}${ADAM}&focus=2&tab=step&lang=zh&path=${path}`);
  await expect(page.locator("#verdict-summary")).toContainText("第 2 步");
  await expect(page.locator("#verdict-summary")).toBeInViewport();
  await expect.poll(() => linkOf(page).get("step")).toBe("1");
  await button(page, "再检查一条").tap();
  await page.getByLabel("在笔记本中").tap();
  await expect(page.locator("#check-cell")).toHaveValue(/def downhill_check.*run=adam,lr:0.1/s);
});
