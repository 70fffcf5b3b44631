import { spawn } from "node:child_process";
import { once } from "node:events";

/** The binary that make builds, running on a free port. */
export class Server {
  constructor(...flags) {
    this.flags = flags;
    this.log = "";
  }

  /** A second start listens on the same port, as a restarted server would. */
  async start() {
    const addr = this.url ? new URL(this.url).host : "localhost:0";
    this.process = spawn(".tools/downhill", ["-addr", addr, ...this.flags]);
    this.process.stderr.on("data", (chunk) => {
      this.log += chunk;
    });
    this.exited = once(this.process, "close");
    const [greeting] = await Promise.race([once(this.process.stdout, "data"), this.exited]);
    this.url = /http:\S+/.exec(greeting)?.[0];
    if (!this.url) throw new Error(`The server did not start: ${this.log}`);
    return this;
  }

  async stop(signal = "SIGTERM") {
    this.process.kill(signal);
    await this.exited;
  }
}
