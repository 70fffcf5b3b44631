// Features that must work together, as a week of teaching meets them.
import { readFileSync } from "node:fs";
import { ask, join, present, press, status } from "./class.js";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

const fence = (lines) => `\`\`\`task\n${lines}\n\`\`\``;
const WEEK = `# Week 4

## A curve

/?f=x^2&start=2.9&box=-3,3,-2,2&steps=20&run=gd,lr:0.25

${fence("answer: x at 2")}

## A line search

/?surface=rosenbrock&steps=100&run=gd,lr:1,search:backtrack&step=0

$$J(\\theta - \\eta g) \\le J(\\theta) - c_1 \\eta \\lVert g \\rVert^2 \\le J(\\theta) + \\text{any positive number}$$

## A rule

/?f=x^2%2B2y^2&start=3,2&steps=20&rule=theta-%3Dlr*g*k&run=custom,lr:0.01,k:1

${fence("goal: loss < 1e-6\nchange: lr")}
`;
// Plain descent's path, where Momentum's is wanted.
const PATH = "0.9,-1.8:0.81,-1.62:0.729,-1.458";

async function drop(page, name, content) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.content], file.name));
      return transfer;
    },
    { name, content },
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

test("a draft is presented without its answers, and the class keeps step", async ({ page, visitor }) => {
  test.slow();
  const { link } = await present(page, "/?lesson=draft:a");
  const [box, review] = [page.locator("#write-text"), page.locator(".task-review").first()];
  await expect(box).toBeHidden();
  await press(page, "Edit");
  await box.fill(WEEK);
  await box.press("Control+Home");
  await expect(review).toContainText("0.725"); // 2.9 × 0.5²
  await press(page, "Restore this page’s scene");
  await expect(page.locator(".verdict")).toHaveText("hidden");
  await press(page, "Update");
  await expect(box).toHaveValue(/v=1.*run=gd,lr:0\.25&/);
  await press(page, "Edit");
  await expect(review).toBeHidden();
  await expectAccessible(page);
  await press(page, "Predict");
  await expect(page.locator("#toast")).toContainText("Every run is hidden");

  const student = await join(visitor, link);
  await expect(student.locator("#class-page")).toContainText("A curve");
  await press(page, "Next");
  await expect(student.locator("#step-count")).toHaveText("step 0 / 100");
  await press(page, "Next");
  await expect(page.locator(".task:visible")).toContainText("theta-=lr*g*k");
  await ask(page, "Your rule");
  await expect(page.locator(".task:visible")).toHaveCount(0);
});

test("a lesson dropped on the index opens on its own first scene, and fits a phone", async ({ visitor, server }) => {
  const page = await visitor(phone);
  const asked = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => asked.push(String(payload))));
  await page.goto(`${server.url}/lessons`);
  await drop(page, "essay.pdf", "%PDF");
  await expect(page.getByRole("alert")).toContainText("A lesson is a .md file");
  await drop(page, "week4.md", WEEK);
  await expect(page.locator(".task:visible")).toContainText("Start: x = 2.9.");
  await expect(page.locator(".plot-tools")).toHaveClass(/aside/);
  await page.locator("#start").tap({ trial: true });
  await expect.poll(() => asked[0]).toContain("start=2.9");
  expect(JSON.parse(await page.locator("#boot").textContent()).opening).toBeUndefined();
  await press(page, "Next");
  const formula = page.locator(".displayed:has(math)");
  await expect.poll(() => formula.evaluate((block) => block.scrollWidth - block.clientWidth)).toBe(0);
});

test("Back shows an earlier try, and leaves the answer as it was", async ({ page }) => {
  await page.goto("/lessons");
  await drop(page, "week4.md", WEEK.replace(/## A curve.*(?=## A rule)/s, ""));
  const [rate, verdict] = [page.locator("#task1-lr"), page.locator(".task-verdict")];
  await expect(verdict).toContainText("Not yet");
  await expect(page).toHaveURL(/lr:0\.01/);
  await rate.fill("0.3");
  await rate.press("Enter");
  await expect(verdict).toContainText("Met");
  await expect(page).toHaveURL(/lr:0\.3/);
  await page.goBack();
  await expect(verdict).toContainText("Not yet");
  await page.reload();
  await expect(verdict).toContainText("Met");
});

test("a question gives a typed schedule and a region, and its address no checked path", async ({ page, visitor }) => {
  const scene = "f=x^2%2By^2&start=1,-2&within=disc,0,0,3&schedule=1/t&run=gd,lr:0.1&run=momentum,lr:0.05,schedule:1";
  const { link } = await present(page, `/?${scene}&tab=step&path=${PATH}`);
  const student = await join(visitor, link);
  await ask(page, "Momentum");
  await expect(student.locator("#run-settings")).toContainText("η × (1/t), Disc (x, y, r) = (0, 0, 3)");
  await expect(page).not.toHaveURL(/run=|schedule=|path=/);
  await page.reload();
  await press(page, "Reveal");
  await expect.poll(() => linkOf(page).get("focus")).toBe("2");
  expect(linkOf(page).get("path")).toBe(PATH);

  await press(page, "Predict");
  await page.locator("#surface").selectOption("network");
  await press(page, "Ask");
  await expect(page.locator("#toast")).toContainText("no plane to guess on");
});

test("a follower checks a path against the values that were listed", async ({ page, visitor }) => {
  const { link } = await present(page, "/?f=x^2%2By^2&start=1,-2&run=momentum,lr:0.05&open=1");
  const student = await join(visitor, link);
  await press(student, "Code");
  await press(student, "Check mine");
  await expect(status(student)).toHaveText("You are on your own copy");
  await student.getByLabel("Your path").fill(PATH.replaceAll(":", "\n"));
  await press(student, "Check");
  await expect(student.locator("#verdict-summary")).toContainText("does not keep its state");
});

test("a scene file keeps a typed rule, a schedule and a region", async ({ page }) => {
  const typed = "rule=v%3Dk*v%2Bg%0Atheta-%3Dlr*v&schedule=1/sqrt(t)&within=box,-1,3,0.2,2";
  await open(page, `/?surface=bowl&start=2,1&${typed}&run=custom,lr:0.05,k:0.5,schedule:1`);
  await expect(page).toHaveURL(/v=1/);
  const address = page.url();
  await press(page, "Share");
  await page.locator('label:has([value="download"])').click();
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.locator('.share-files [value="scene"]').click(),
  ]);
  await open(page, "/");
  await drop(page, "rule.downhill.json", readFileSync(await file.path(), "utf8"));
  await expect(page).toHaveURL(address);
});

test("a network's chart is drawn though its code comes after its paths", async ({ page }) => {
  const ended = Promise.withResolvers();
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => String(payload).includes('"ending"') && ended.resolve()),
  );
  const charted = page.waitForResponse("**/dist/tab-*.js");
  await page.route("**/dist/network-*.js", async (route) => {
    await Promise.all([ended.promise, charted]);
    await route.continue();
  });
  await page.goto("/?surface=network&dataset=moons&layers=4&steps=50&run=adam,lr:0.1");
  const isInked = (canvas) =>
    canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean);
  await expect(page.locator("#pictures span")).toContainText("%");
  await expect.poll(() => page.locator("#chart canvas").evaluate(isInked)).toBe(true);
});
