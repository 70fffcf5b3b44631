import { readFileSync } from "node:fs";
import { strToU8, zipSync } from "fflate";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

const BOWL = "/?f=x^2+2y^2&start=3,2&box=-4,4,-3,3&steps=20";
const fence = (lines) => `\`\`\`task\n${lines}\n\`\`\``;
const WEEK = `# Week 3: $\\eta$ <b>and</b> more

## Tune

${BOWL}&run=gd,lr:0.01

${fence("goal: loss < 1e-6\nchange: lr\npoints: 2")}

## By hand

${BOWL}&run=gd,lr:0.1

> Answer: Secret.

${fence("answer: x at 2\nvary: start")}

## Write

${BOWL}&run=momentum,lr:0.1,gamma:0.5

${fence("write: momentum")}
`;

const button = (page, name) => page.getByRole("button", { name, exact: true });
const heading = (page) => page.locator("#slides h3:visible");
const verdict = (page) => page.locator(".task-verdict:visible");

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle(
    (entries) => {
      const transfer = new DataTransfer();
      for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
  );
  await page.dispatchEvent("body", "drop", { dataTransfer });
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

async function openWeek(page, origin = "") {
  await open(page, `${origin}/`);
  await drop(page, { "week3.md": WEEK });
  await expect(verdict(page)).toContainText("Not yet");
}

test("a student solves three kinds of task and hands in, and the teacher grades a zip", async ({ page }) => {
  test.slow();
  await openWeek(page);
  await expect(page.locator("#lesson-title math")).toBeVisible();
  await expect(page.locator("#lesson-title")).toContainText("<b>and</b>");
  await expect(page.getByText("Not one of Downhill’s own.")).toBeVisible();
  await expect(page.locator("#all-lr")).toBeHidden();
  await expect(page.locator('[data-choice="tune"]')).toBeHidden();
  await page.locator("#task1-lr").fill("0.1");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("the loss is 0.0012 at step 20"); // 9 × 0.8⁴⁰
  await page.locator("#flat").click({ position: { x: 100, y: 100 } });
  await expect(page.locator("#toast")).toContainText("This task fixes that");
  await page.locator("#task1-lr").fill("0.3");
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("Met");
  expect(linkOf(page).get("start")).toBe("3,2");
  await expectAccessible(page);

  await button(page, "Next").click();
  await page.locator('.task:visible [name="student"]').fill("007");
  await page.keyboard.press("Enter");
  await expect.poll(() => linkOf(page).get("start")).not.toBe("3,2");
  await expect(page.locator(".playback")).toBeHidden();
  const x = Number(linkOf(page).get("start").split(",")[0]) * 0.64;
  await page.getByLabel("Your answer").fill(String(-x));
  await page.keyboard.press("Enter");
  await expect(verdict(page)).toContainText("not the sign");
  await page.getByLabel("Your answer").fill(x.toFixed(3));
  await button(page, "Check").click();
  await expect(verdict(page)).toContainText("Right");
  await page.reload();
  await expect(verdict(page)).toContainText("Right");

  await button(page, "Next").click();
  await page.locator(".task textarea").fill("theta -= lr*g");
  await expect(verdict(page)).toContainText("at step 2");
  await expect(page.locator(".run .label")).toHaveCount(2);
  await page.locator(".task textarea").fill("v = gamma*v + g\ntheta -= lr*v");
  await expect(verdict(page)).toContainText("Right");
  await button(page, "Hand in").click();
  await expect(page.locator("#hand-in-score")).toHaveText("4 of 4 points.");
  const own = await saved(page, "Save my hand-in");
  await page.keyboard.press("Escape");

  const other = (student, ...answers) => strToU8(JSON.stringify({ ...JSON.parse(own), student, answers }));
  const zip = zipSync({
    "Bond_11_assignsubmission_file/007.handin.json": strToU8(own),
    "b.json": other("s2", "lr:0.45", "", ""),
    "c.json": other("s2", "lr:0.3", "", ""),
    "essay.pdf": strToU8("%PDF"),
  });
  await drop(page, { "moodle.zip": zip });
  await expect(page.locator("#grade-status")).toContainText("Graded: 1. Not counted: 3.");
  await expectAccessible(page);
  await page
    .getByRole("row", { name: /c\.json/ })
    .getByRole("button", { name: "Leave out" })
    .click();
  await expect(page.getByRole("row", { name: /Solved by/ })).toContainText("50%50%50%");
  expect(await saved(page, "CSV for Moodle")).toContain("007,2,1,1,4,\ns2,0,0,0,0,\n");
  await page.getByRole("row", { name: /^s2 0/ }).getByRole("button").first().click();
  await expect(page.locator("#task1-lr")).toHaveValue("0.45");
  await expect(page.locator("#reviewing")).toContainText("s2");
  await expect(page).toHaveURL(/lr:0\.45/);
  await page.reload();
  await expect(page.locator("#task1-lr")).toHaveValue("0.3");
});

test("a lecturer writes a lesson, keeps it, shares it and prints it", async ({ page, context, visitor }) => {
  test.slow();
  const box = page.locator("#write-text");
  await page.goto("/lessons");
  await page.getByRole("link", { name: "New lesson" }).click();
  await expect(box).toHaveValue(/# My lesson/);
  await expect(page.locator(".run").first()).toBeVisible();
  await button(page, "Add this scene").dblclick();
  await expect(heading(page)).toHaveText("New page");
  await page.keyboard.type("First");
  await page.locator("#surface").selectOption("ravine");
  await expect(page).toHaveURL(/surface=ravine.*run=/);
  await button(page, "Add this scene").click();
  await expect(page.locator("#slide-number")).toHaveText("2");
  await page.keyboard.type("Second");
  await page.getByLabel("Insert").selectOption("goal");
  await expect(page.locator(".task-review")).toContainText("The goal can be met");
  await expectAccessible(page);
  await page.keyboard.type("los < 1");
  await expect(page.locator("#lesson-faults")).toContainText("Line 14: A goal is loss");
  await box.fill((await box.inputValue()).replace("los <", "loss <"));
  await expect(page.locator("#lesson-faults")).toBeHidden();

  await button(page, "Move this page earlier").click();
  await expect(box).toHaveValue(/is about\.\n\n## Second[\s\S]*```\n\n## First/);
  await expect(page.locator("#slide-number")).toHaveText("1");
  const whole = await box.inputValue();
  await button(page, "Remove this page").click();
  await expect(heading(page)).toHaveText("First");
  await expect(page).toHaveURL(/surface=beale/);
  await button(page, "Undo in the text").click();
  await expect(box).toHaveValue(whole);

  const second = await context.newPage();
  await second.goto(page.url());
  await second.locator("#write-text").fill(`${whole}\n![cat](cat.png) $\\frac{1$\n`);
  await expect(page.locator("#lesson-faults li")).toContainText(["“cat.png” cannot be shown", "cannot be typeset"]);
  await second.close();
  await page.reload();
  await expect(box).toHaveValue(/cat\.png/);

  await button(page, "Share").click();
  await expect(page.locator("#drafts a")).toHaveText(["My lesson"]);
  const link = await page.locator("#lesson-link").inputValue();
  await page.evaluate(() => {
    window.print = () => {};
  });
  await button(page, "Print a handout").click();
  await expect(page.locator("#handout img")).toHaveCount(2);
  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.locator("#handout img").first()).toBeVisible();

  const student = await visitor(phone);
  await student.goto(link);
  await expect(heading(student)).toHaveText("Second");
  await expect(verdict(student)).toContainText("Met");
  await student.getByRole("button", { name: "Lesson options" }).tap();
  expect(await saved(student, "Save .md")).toBe(await box.inputValue());
  await button(student, "Edit a copy").tap();
  await expect(student.locator("#write-text")).toHaveValue(await box.inputValue());
  await expect(heading(student)).toHaveText("Second");
  await student.goto(link.slice(0, -40));
  await expect(student.locator("#lesson-faults")).toContainText("cut short");
});

test("the class gets a lesson's pages in step, without its answers, also after a restart", async ({
  page,
  visitor,
  server,
}) => {
  await openWeek(page);
  await button(page, "Present").click();
  await expect(page.locator("#invite [data-code]")).toHaveText(/\w{3} \w+/);
  const code = await page.locator("#invite [data-code]").textContent();
  await page.keyboard.press("Escape");
  const student = await visitor(phone);
  await student.goto(`${server.url}/join/${code.replace(" ", "")}`);
  await expect(student.locator("#class-page")).toHaveText("Tune");
  await button(page, "Next").click();
  await expect(student.locator("#class-page")).toHaveText("By hand");
  await server.stop();
  await server.start();
  await button(page, "Next").click();
  await expect(student.locator("#class-page")).toHaveText("Write", { timeout: 15_000 });
});

test("a table and a typed rule travel with a lesson, and a draft outlasts its server", async ({
  page,
  visitor,
  server,
}) => {
  const box = page.locator("#write-text");
  await open(page, "/?lesson=draft:a&surface=line&data=x,y%0A-1,-2%0A0,0%0A1,2&rule=theta-%3Dlr*g&run=custom,lr:0.001");
  await expect(box).toHaveValue(/# My lesson/);
  await button(page, "Add this scene").click();
  await expect(box).toHaveValue(/table=.*rule=.*#data=/);
  await server.stop();
  await box.fill(`${await box.inputValue()}\n${fence("goal: loss < 1e-6\nchange: lr")}\n`);
  await expect(page.locator("#lesson-faults")).toContainText("Your text is kept");
  await server.start();
  await expect(page.locator(".task-review")).toContainText("The goal can be met", { timeout: 15_000 });
  await drop(page, { "s1.handin.json": JSON.stringify({ downhill: 1, student: "s1", answers: ["lr:0.25"] }) });
  await page.locator("#grade-table").getByRole("button", { name: "1" }).click();
  await expect(verdict(page)).toContainText("Met");
  await page.getByRole("button", { name: "Restore this page’s scene" }).click();
  await expect(page.locator("#reviewing")).toBeHidden();
  await expect(page.locator("#task1-lr")).toHaveValue("0.001");
  await button(page, "Share").click();
  await expect(page.locator("#lesson-link")).toHaveValue(/#lesson=/);
  const link = await page.locator("#lesson-link").inputValue();
  await server.stop();
  await server.start();

  const student = await visitor();
  await student.goto(link);
  await expect(verdict(student)).toContainText("Not yet");
  await expect(student).toHaveURL(/lr:0\.001/);
  await student.locator("#task1-lr").fill("0.3");
  await student.keyboard.press("Enter");
  await expect(verdict(student)).toContainText("Met");
  await expect(student).toHaveURL(/lr:0\.3.*#data=.*&lesson=/);
  await student.reload();
  await expect(verdict(student)).toContainText("Met");
  await student.goBack();
  await expect(verdict(student)).toContainText("Not yet");
});
