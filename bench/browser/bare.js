// The floors: what the browser and the network cost a page that does next to nothing.
import { createServer } from "node:http";
import { WebSocketServer } from "ws";
import { listen } from "./network.js";

const STILL = `<!doctype html>
<meta name="viewport" content="width=device-width">
<input id="slider" type="range" step="any" style="width: 300px; touch-action: none"><canvas id="paths" width="1000" height="700"></canvas>
<script>
  const pen = paths.getContext("2d");
  requestAnimationFrame(() => (pen.lineTo(0, 0), pen.lineTo(1000, 700), pen.stroke()));
  slider.oninput = () => requestAnimationFrame(() => pen.clearRect(0, 0, 0, 0));
</script>`;

const ANSWERED = `${STILL}<script>
  const socket = new WebSocket("ws://" + location.host);
  let [asked, frame] = [0, 0];
  socket.binaryType = "arraybuffer";
  socket.onmessage = () => (frame ||= requestAnimationFrame(() => ((frame = 0), pen.clearRect(0, 0, 1000, 700), pen.stroke())));
  slider.oninput = null;
  window.onpointerdown = window[isSecureContext ? "onpointerrawupdate" : "onpointermove"] = ({ buttons }) => buttons && socket.send(JSON.stringify({ type: "scene", id: String(++asked) }));
</script>`;

/** Returns the address of a copy of a server's opening page, whose script only draws one line. */
export async function serveShell({ url }) {
  const page = await (await fetch(url)).text();
  const styles = await (await fetch(new URL(/"([^"]+app\.css)"/.exec(page)[1], url))).text();
  const line = `const pen = paths.getContext("2d"); requestAnimationFrame(() => (pen.lineTo(0, 0), pen.lineTo(99, 99), pen.stroke()));`;
  const files = { css: ["text/css", styles], js: ["text/javascript", `{${line}}`] };
  const server = createServer((request, response) => {
    const [type, body] = request.url === "/" ? ["text/html", page] : (files[request.url.split(".").at(-1)] ?? []);
    response.writeHead(type ? 200 : 404, { "Content-Type": `${type}; charset=utf-8` }).end(body);
  });
  return listen(server);
}

/** An empty header frame, as internal/stream/wire spells it. */
const headerFor = (id) => Buffer.from(`H${String.fromCharCode(id.length)}${id}\0\0\0\0`, "latin1");

/**
 * Returns the address of a canvas with one line, and a slider that draws nothing. Under /answered, the page
 * reports the mouse at once to a server that computes nothing, and redraws the line on each answer.
 */
export function serveBarePages() {
  const server = createServer(({ url }, response) =>
    response.setHeader("Content-Type", "text/html").end(url === "/answered" ? ANSWERED : STILL),
  );
  new WebSocketServer({ server }).on("connection", (socket) =>
    socket.on("message", (message) => socket.send(headerFor(JSON.parse(message).id))),
  );
  return listen(server);
}
