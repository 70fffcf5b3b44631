// Real WebKit, driven over WebDriver. Playwright's own build of it is not in any package manager.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { expect } from "@playwright/test";

const ELEMENT = "element-6066-11e4-a52e-4f735466cecf";

function miniBrowser() {
  const folders = readdirSync("/usr/lib").flatMap((name) =>
    ["4.1", "4.0"].map((version) => `/usr/lib/${name}/webkit2gtk-${version}/MiniBrowser`),
  );
  return folders.find(existsSync);
}

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await new Promise((done) => probe.close(done));
  return port;
}

export class WebKit {
  async start() {
    const port = await freePort();
    this.driver = spawn(
      "xvfb-run",
      ["-a", "-s", "-screen 0 1400x900x24", "dbus-run-session", "WebKitWebDriver", `--port=${port}`],
      {
        env: { ...process.env, LIBGL_ALWAYS_SOFTWARE: "1" },
        detached: true,
        stdio: "ignore",
      },
    );
    this.url = `http://127.0.0.1:${port}`;
    await expect.poll(() => this.call("GET", "/status").catch(() => undefined), { timeout: 30_000 }).toBeDefined();
    const options = { "webkitgtk:browserOptions": { binary: miniBrowser(), args: ["--automation"] } };
    const { sessionId } = await this.call("POST", "/session", { capabilities: { alwaysMatch: options } });
    this.url += `/session/${sessionId}`;
    return this;
  }

  async stop() {
    await this.call("DELETE", "").catch(() => {});
    process.kill(-this.driver.pid);
  }

  async call(method, path, body) {
    const response = await fetch(this.url + path, { method, body: body && JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  }

  /** Opens an address, and from then on collects what the page throws. */
  async open(url) {
    await this.call("POST", "/url", { url });
    await this.evaluate(() => {
      window.faults = [];
      addEventListener("error", ({ message }) => window.faults.push(message));
      addEventListener("unhandledrejection", ({ reason }) => window.faults.push(String(reason)));
    });
  }

  evaluate(action, ...args) {
    return this.call("POST", "/execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  /** Returns a function for expect.poll that reads the text of every match. */
  text(selector) {
    return () =>
      this.evaluate((wanted) => [...document.querySelectorAll(wanted)].map((e) => e.textContent).join("|"), selector);
  }

  async find(selector) {
    return await this.call("POST", "/element", { using: "css selector", value: selector });
  }

  async click(selector) {
    await this.call("POST", `/element/${(await this.find(selector))[ELEMENT]}/click`, {});
  }

  async type(selector, text) {
    await this.call("POST", `/element/${(await this.find(selector))[ELEMENT]}/value`, { text });
  }

  /** Drags from the middle of an element. */
  async drag(selector, x, y) {
    const actions = [
      { type: "pointerMove", origin: await this.find(selector), x: 0, y: 0 },
      { type: "pointerDown", button: 0 },
      { type: "pointerMove", origin: "pointer", x, y, duration: 100 },
      { type: "pointerUp", button: 0 },
    ];
    await this.call("POST", "/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
  }

  async resize(width, height) {
    await this.call("POST", "/window/rect", { width, height });
  }
}
