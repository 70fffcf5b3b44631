import { readFileSync } from "node:fs";
import { expect, expectAccessible, linkOf, open, phone, test } from "./support.js";

test.use({ permissions: ["clipboard-read", "clipboard-write"] });

const RACE = "/?surface=bowl&start=4,-2&steps=20&run=gd,lr:0.25&run=adam,lr:0.5,as:pytorch";

/** Written by the first release, and never to be changed. */
const SAMPLE = readFileSync("e2e/testdata/v1.downhill.json", "utf8");
/** Where the sample's runs end, as x, y and loss, from exact rational arithmetic. */
const SAMPLE_ENDS = [
  [1.0177088217569423, 1.8994259525532016, 0.4599661448563733],
  [1.3863669608764257, 1.5306940249650642, 0.3938330498375019],
];

const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());
const button = (page, name) => page.getByRole("button", { name, exact: typeof name === "string" });
const choose = (page, name) => page.getByRole("dialog").getByRole("radio", { name }).check();

async function share(page, part = "Link") {
  await button(page, "Share").click();
  await choose(page, part);
}

async function download(page, name) {
  const arriving = page.waitForEvent("download");
  await button(page, name).click();
  const file = await arriving;
  return { name: file.suggestedFilename(), content: readFileSync(await file.path()) };
}

/** Runs in the page: the mean difference, of 255, between the middles of two pictures at the first one's width. */
async function difference(files) {
  const images = await Promise.all(files.map((bytes) => createImageBitmap(new Blob([new Uint8Array(bytes)]))));
  const [a, b] = images.map((image) => {
    const pen = new OffscreenCanvas(images[0].width, 600).getContext("2d");
    pen.drawImage(image, 0, 0, images[0].width, (image.height * images[0].width) / image.width);
    return pen.getImageData(100, 100, 600, 400).data;
  });
  return a.reduce((sum, value, i) => sum + Math.abs(value - b[i]), 0) / a.length;
}

async function drop(page, content, name = "scene.txt") {
  const dataTransfer = await page.evaluateHandle(
    ([bytes, name]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([Uint8Array.from(atob(bytes), (byte) => byte.charCodeAt(0))], name));
      return transfer;
    },
    [Buffer.from(content).toString("base64"), name],
  );
  await page.dispatchEvent("#plot", "drop", { dataTransfer });
}

async function expectSample(page) {
  await expect(page.locator("#title")).toHaveText("Hours + scores");
  await expect(page.locator("#step-count")).toHaveText("step 7 / 20");
  await expect(page.locator('[name="view"][value="side"]')).toBeChecked();
  await expect(page.locator("#results td:nth-child(3)")).toHaveText(["1.018, 1.899", "1.386, 1.531"]);
}

test.describe("the link", () => {
  test("is copied at the click, as the server spells it, with an edit made just before", async ({ page, request }) => {
    await open(page, `${RACE}&open=1&step=3`);
    await page.locator("#run0-lr").fill("0.1250");
    await button(page, "Share").click();
    await expect(page.locator(".share-link [role=status]")).toHaveText("Copied");
    const copied = new URL(await clipboard(page));
    expect(copied.searchParams.get("run")).toBe("gd,lr:0.125");
    expect(copied.searchParams.get("step")).toBe("3");
    expect(`?${(await (await request.get(`/api/run${copied.search}`)).json()).link}`).toBe(copied.search);
    await expect(page.locator("#share-qr img")).toHaveAttribute(
      "src",
      `${copied.origin}/qr.svg?to=${encodeURIComponent(copied)}`,
    );
    await expect(page.locator("#share [data-if-local]")).toContainText("-addr :8080");
    await expectAccessible(page);
  });

  test("is copied without the clipboard API, and admits it when it is not", async ({ page, context }) => {
    await page.addInitScript(() => delete Navigator.prototype.clipboard);
    await open(page, RACE);
    await button(page, "Share").click();
    await expect(page.locator(".share-link [role=status]")).toHaveText("Copied");
    const reader = await context.newPage();
    await reader.goto("/healthz");
    expect(await clipboard(reader)).toBe(await page.locator("#share-link").inputValue());
    await page.evaluate(() => {
      document.execCommand = () => false;
    });
    await button(page, "Copy link").click();
    await expect(page.locator(".share-link [role=status]")).toContainText("Not copied");
  });

  test("carries a title, a caption and the choice to pause", async ({ page, visitor, request }) => {
    const [title, caption] = ["A + B & <i>C</i>", "动量 100% (#1)"];
    await open(page, `${RACE}&step=5&tab=loss&chart=gradient`);
    await share(page);
    await page.getByLabel("Title").pressSequentially(title);
    await page.getByLabel("Caption").fill(caption);
    await expect(page.locator("#share-link")).toHaveValue(/caption=/);
    await expect(page.locator(".share-link [role=status]")).toBeEmpty();
    await button(page, "Copy link").click();
    await expect(page.locator(".share-link [role=status]")).toHaveText("Copied");
    const copied = new URL(await clipboard(page));
    expect(`?${(await (await request.get(`/api/run${copied.search}`)).json()).link}`).toBe(copied.search);
    const other = await visitor();
    await open(other, copied.href);
    await expect(other.locator("#heading > *")).toHaveText([title, caption]);
    await expect(other.locator("#step-count")).toHaveText("step 5 / 20");
    await choose(page, "Start playing");
    await expect(page.locator("#share-link")).not.toHaveValue(/[?&](step|play)=/);
    await expect(page.locator("#step-count")).toHaveText("step 5 / 20");
  });

  test("is the last picture's while the server is away", async ({ page, server }) => {
    await open(page, `${RACE}&open=1`);
    await share(page);
    await page.keyboard.press("Escape");
    await server.stop("SIGKILL");
    await page.locator("#run0-lr").fill("not a number");
    await share(page);
    await page.getByLabel("Title").fill("Offline");
    await expect(page.locator("#share-link")).toHaveValue(/run=gd,lr:0.25&.*title=Offline/);
    await choose(page, "Download");
    await button(page, /^PNG/).click();
    await expect(page.locator("#share-error")).toHaveText("The server did not answer.");
  });

  test("gives way to the scene file when a table makes it long", async ({ page, visitor }) => {
    const rows = Array.from({ length: 400 }, (_, i) => `${Math.sin(i).toFixed(6)},${Math.cos(i * i).toFixed(6)}`);
    await open(page, `/?surface=line&steps=20&step=20&run=gd,lr:0.1&data=${encodeURIComponent(rows.join("\n"))}`);
    await share(page);
    await expect(page.locator("#share-long")).toContainText("too long for a QR code");
    await expect(page.locator("#share-qr")).toBeHidden();
    const { name, content } = await download(page, "Save the scene file");
    expect(name).toBe("line.downhill.json");
    expect(JSON.parse(content).table).toBe(rows.join("\n"));
    const other = await visitor();
    await open(other);
    await drop(other, content, name);
    await expect(other.locator(".run-head")).toHaveText(await page.locator(".run-head").allTextContents());
  });

  test("is the presenter's scene for a follower, and nothing during a question", async ({ page, visitor }) => {
    test.slow();
    await open(page, `${RACE}&step=4`);
    await button(page, "Present").click();
    await expect(page.locator("#invite img")).toHaveAttribute("src", /to=/);
    const invite = new URL(await page.locator("#invite img").evaluate((image) => image.src)).searchParams.get("to");
    await page.keyboard.press("Escape");
    const student = await visitor();
    await open(student, invite);
    await expect(student.locator("#step-count")).toHaveText("step 4 / 20");
    await share(student);
    await expect(student.locator("#share-link")).toHaveValue(page.url());
    await page.getByRole("radio", { name: "Side by side" }).check();
    await expect(page).toHaveURL(/view=side/);
    await expect(student.locator("#share-link")).toHaveValue(page.url());
    await button(page, "Predict").click();
    await expect(student.locator("#share")).toBeHidden();
    await expect(button(student, "Share")).toBeHidden();
  });

  test("is not offered when there is no picture", async ({ page }) => {
    await open(page, "/?surface=line&table=0123");
    await expect(page.locator("#toast")).toContainText("needs its table");
    await button(page, "Share").click();
    await expect(page.locator("#toast")).toContainText("nothing to share");
    await expect(page.locator("#share")).toBeHidden();
  });

  test("fits a phone", async ({ visitor, baseURL }) => {
    test.slow();
    const page = await visitor(phone);
    await open(page, baseURL);
    await share(page);
    for (const part of ["Link", "Embed", "Download"]) {
      await choose(page, part);
      expect(await page.locator("#share").evaluate((dialog) => dialog.scrollWidth - dialog.clientWidth)).toBe(0);
      await expectAccessible(page);
    }
  });
});

test.describe("behind a proxy", () => {
  test.use({ serverFlags: ["-public-url=https://downhill.example.edu"] });

  test("the link has the public address, and no warning", async ({ page }) => {
    await open(page);
    await share(page);
    await expect(page.locator("#share-link")).toHaveValue(/^https:\/\/downhill\.example\.edu\/\?v=1&/);
    await expect(page.locator("#share [data-if-local]")).toBeHidden();
  });
});

test.describe("a scene file", () => {
  test("of version 1 opens whole, gives the same numbers, and is what the page writes", async ({ page }) => {
    await open(page);
    await button(page, "More").click();
    const chooser = page.waitForEvent("filechooser");
    await button(page, "Open a lesson, scene file or table…").click();
    await (await chooser).setFiles("e2e/testdata/v1.downhill.json");
    await expectSample(page);
    await share(page, "Download");
    const rows = String((await download(page, /^CSV/)).content).split("\n");
    const ends = rows.map((row) => row.split(",")).filter((cells) => cells[2] === "20");
    expect(ends.map((cells) => cells.slice(3, 6).map(Number))).toEqual(
      SAMPLE_ENDS.map((end) => end.map((value) => expect.closeTo(value, 12))),
    );
    expect(String((await download(page, /^Scene file/)).content)).toBe(SAMPLE);
  });

  test("opens by drop after an editor has added a BOM and CRLF, and lives on in the address", async ({
    page,
    server,
  }) => {
    await open(page);
    await drop(page, `\uFEFF${SAMPLE.replaceAll("\n", "\r\n")}`);
    await expectSample(page);
    await expect(page).toHaveURL(/#data=/);
    await server.stop();
    await server.start();
    await page.reload();
    await expectSample(page);
  });

  test("that is damaged names the cause, and changes nothing", async ({ page }) => {
    await open(page, `${RACE}&step=3`);
    await expect.poll(() => linkOf(page).get("v")).toBe("1");
    const before = page.url();
    const changed = (keys) => JSON.stringify({ ...JSON.parse(SAMPLE), ...keys });
    for (const [content, cause] of [
      [SAMPLE.slice(0, -20), "cut short"],
      [changed({ downhill: 2, link: undefined }), "format 2, which needs a newer release"],
      [changed({ link: 7 }), "“link” is missing"],
      [changed({ table: undefined }), "“table” is missing"],
      [SAMPLE.replace("3,75", "3,76"), "does not match"],
      [SAMPLE.replace("gamma:0.8", "gamma:8"), "gamma cannot be 8"],
      [SAMPLE.replace("v=1", "v=2"), "v=2"],
      [SAMPLE + " ".repeat(3_200_000), "too large"],
      ["PK\x03\x04\0\0", "could not be read as text"],
    ]) {
      await drop(page, content);
      await expect(page.locator("#toast")).toContainText(cause);
      await expect(page.locator("#step-count")).toHaveText("step 3 / 20");
      expect(page.url()).toBe(before);
    }
    await drop(page, SAMPLE);
    await expectSample(page);
  });
});

test("any other file is a table, and its numbers are the same in any encoding", async ({ page }) => {
  const table = "größe,b\n1,2\n2,3\n4,9\n";
  const views = new Set();
  for (const [bytes, name, notice] of [
    [Buffer.from(table), "größe", /^$/],
    [Buffer.from(`\uFEFF${table}`, "utf16le"), "größe", /^$/],
    [Buffer.from(`\uFEFF${table}`, "utf16le").swap16(), "größe", /^$/],
    [Buffer.from(table, "latin1"), "gr\uFFFD", /table.csv is not saved as UTF-8/],
  ]) {
    await open(page);
    await drop(page, bytes, "table.csv");
    await expect(page.locator("#columns option").first()).toContainText(name);
    await expect(page.locator("#toast")).toHaveText(notice);
    await expect.poll(() => linkOf(page).get("table")).toBeTruthy();
    views.add(linkOf(page).get("start") + linkOf(page).get("box"));
  }
  expect(views.size).toBe(1);
});

test.describe("downloads", () => {
  test("have the chosen size, layout and title", async ({ page, request }) => {
    await open(page, `${RACE}&title=碗: a/b`);
    await share(page, "Download");
    await page.getByLabel("Width in pixels").fill("640");
    await page.getByLabel("Height in pixels").fill("400");
    await choose(page, "Side by side");
    for (const format of ["svg", "png", "gif"]) {
      const { name, content } = await download(page, new RegExp(`^${format}`, "i"));
      expect(name).toBe(`碗-a-b.${format}`);
      const direct = await request.get(`/figure.${format}${RACE.slice(1)}&title=碗: a/b&view=side&size=640x400`);
      if (format === "png") expect([content.readUInt32BE(16), content.readUInt32BE(20)]).toEqual([640, 400]);
      else expect(content.equals(await direct.body())).toBe(true);
    }
    await expectAccessible(page);
  });

  test("draw a title in any script that the browser has", async ({ page }) => {
    const pictures = new Set();
    for (const title of ["ש", "ל", "?"]) {
      await open(page, `${RACE}&title=${title}`);
      await share(page, "Download");
      pictures.add((await download(page, /^PNG/)).content.toString("base64"));
    }
    expect(pictures.size).toBe(3);
  });

  for (const [keys, canvas] of [
    ["view=3d", "#view3d canvas"],
    ["tab=tune&map=basins", "#background"],
    ["tab=tune&stage=tab", "#map canvas"],
    ["tab=step&step=2", "#background"],
  ]) {
    test(`are what is on the stage, with ${keys}`, async ({ page }) => {
      await open(page, `/?surface=himmelblau&steps=60&run=momentum,lr:0.01&${keys}`);
      await expect(page.locator(canvas).first()).toBeVisible();
      const { x, y, width, height } = await page.locator(".stage").boundingBox();
      await expect(async () => {
        const screen = await page.screenshot({ clip: { x, y, width, height } });
        await share(page, "Download");
        await expect(button(page, /^SVG/)).toBeHidden();
        const { content } = await download(page, /^PNG/);
        await page.keyboard.press("Escape");
        const files = [screen, content].map((file) => [...file]);
        expect(await page.evaluate(difference, files)).toBeLessThan(5);
      }).toPass();
    });
  }

  test("show a refusal in the dialog", async ({ page }) => {
    await open(page, RACE);
    await share(page, "Download");
    await page.getByLabel("Width in pixels").fill("9000");
    await button(page, /^SVG/).click();
    await expect(page.locator("#share-error")).toContainText("width cannot be 9000");
    await page.getByLabel("Width in pixels").fill("3000");
    await button(page, /^GIF/).click();
    await expect(page.locator("#share-error")).toContainText("Choose a smaller size");
    await download(page, /^SVG/);
    await expect(page.locator("#share-error")).toBeEmpty();
  });

  test("of the animation show progress, and can be cancelled", async ({ page }) => {
    // An answer that stays at a quarter until it is aborted.
    await page.addInitScript(() => {
      window.fetch = async (_, { signal }) => {
        const start = (stream) => {
          stream.enqueue(new TextEncoder().encode('{"done":1,"total":4}\n'));
          signal.onabort = () => stream.error(signal.reason);
        };
        window.signal = signal;
        return new Response(new ReadableStream({ start }));
      };
    });
    await open(page, RACE);
    await share(page, "Download");
    await button(page, /^GIF/).click();
    await expect(page.getByRole("progressbar")).toHaveAttribute("value", "0.25");
    await button(page, "Cancel").click();
    expect(await page.evaluate(() => window.signal.aborted)).toBe(true);
    await expect(page.getByRole("progressbar")).toBeHidden();
    await expect(button(page, /^GIF/)).toBeFocused();
    await expect(page.locator("#share-error")).toBeEmpty();
  });
});

test.describe("code", () => {
  test("is the open run's, in its own library first, to copy or download", async ({ page }) => {
    await open(page, `${RACE}&open=2`);
    await button(page, "Code").click();
    await expect(page.locator("#code-text")).toHaveValue(/torch\.optim\.Adam\(.*lr=0\.5/);
    await expectAccessible(page);
    await choose(page, "Keras");
    await expect(page.locator("#code-text")).toHaveValue(/^# The path will differ.*keras\.optimizers\.Adam/s);
    const script = await page.locator("#code-text").inputValue();
    await button(page, "Copy").click();
    await expect.poll(() => clipboard(page)).toBe(script);
    expect(await download(page, "Download")).toEqual({ name: "adam-keras.py", content: Buffer.from(script) });
  });

  test("offers only the libraries that can take the run's steps", async ({ page }) => {
    await open(page, "/?surface=bowl&run=newton&open=1");
    await button(page, "Code").click();
    await expect(page.locator("#code-text")).toHaveValue(/import numpy/);
    await expect(page.locator("#code .segments label:visible")).toHaveText(["NumPy"]);
    await open(page, "/?surface=bowl&within=disc,1,1,1&run=adam,as:pytorch&open=1");
    await button(page, "Code").click();
    await expect(page.locator("#code-text")).toHaveValue(/def project/);
    await expect(page.locator("#code .segments label:visible")).toHaveText(["NumPy"]);
  });
});
