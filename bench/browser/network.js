import { once } from "node:events";
import { connect, createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

/** The browser is told that this is the machine itself. */
export const PLAIN_HOST = "classroom.test";

export async function listen(server) {
  await once(server.listen(0, "localhost").unref(), "listening");
  return `http://localhost:${server.address().port}`;
}

/** One direction of a link, which all connections share. It queues without limit, as a bloated router does. */
function wire({ delay, bitsPerSecond }) {
  const PACKET = 1460;
  let free = 0;
  return (from, to) => {
    let delivered = Promise.resolve();
    from.on("data", (chunk) => {
      const size = Number.isFinite(bitsPerSecond) ? PACKET : chunk.length;
      for (let at = 0; at < chunk.length; at += size) {
        const packet = chunk.subarray(at, at + size);
        free = Math.max(free, performance.now()) + (8000 * packet.length) / bitsPerSecond;
        const due = free + delay;
        delivered = delivered.then(async () => {
          const wait = due - performance.now();
          if (wait > 0) await sleep(wait);
          to.write(packet);
        });
      }
    });
    from.on("error", () => to.destroy());
    from.on("close", () => delivered.then(() => to.end()));
  };
}

/** Returns the address of a slower way to a server on this machine. */
export function throttle(server, { roundTrip = 0, bitsPerSecond = Number.POSITIVE_INFINITY }) {
  const link = { delay: roundTrip / 2, bitsPerSecond };
  const [up, down] = [wire(link), wire(link)];
  return listen(
    createServer({ noDelay: true }, (browser) => {
      const upstream = connect({ host: "localhost", port: Number(new URL(server.url).port), noDelay: true });
      up(browser, upstream);
      down(upstream, browser);
    }),
  );
}
