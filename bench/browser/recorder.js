/**
 * Runs in the page before its own scripts, and notes from outside when pointers move, scenes are asked for
 * and answered, and the plot is painted. Times are on the page's clock. It must refer to nothing outside itself.
 */
export function record() {
  const log = { pointers: [], requests: [], paints: [], socketBytes: 0, answered: 0, endings: 0, firstPicture: null };
  window.benchLog = log;
  let newPaths = false;
  let paint;

  // The next request is the first that can carry an event's effect.
  const note = (type, event) => log.pointers.push({ type, time: event.timeStamp, request: log.requests.length + 1 });
  for (const type of ["pointerdown", "pointerup", "keydown"])
    addEventListener(type, (event) => note(type, event), true);
  // Every report of the mouse counts, also one that the browser merges into a later one.
  const isNew = (move) => move.buttons && move.timeStamp > (log.pointers.at(-1)?.time ?? 0);
  const moved = (event) => {
    for (const move of (event.getCoalescedEvents?.() ?? [event]).filter(isNew)) note("pointermove", move);
  };
  for (const type of ["pointerrawupdate", "pointermove"]) addEventListener(type, moved, true);

  function read(message) {
    const view = new DataView(message);
    log.socketBytes += message.byteLength;
    for (let at = 0; at < message.byteLength;) {
      const kind = String.fromCharCode(view.getUint8(at));
      const key = new Uint8Array(message, at + 2, view.getUint8(at + 1));
      if ("PDTZ".includes(kind)) newPaths = true;
      if (kind === "O") log.endings++;
      if ("HZ".includes(kind))
        log.answered = 1 + log.requests.findLastIndex(({ id }) => id === String.fromCharCode(...key));
      at += 6 + key.length + view.getUint32(at + 2 + key.length, true);
    }
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => typeof data !== "string" && read(data));
    }

    send(message) {
      const { type, id, link, draft } = JSON.parse(message);
      if (type === "scene") log.requests.push({ id, link, draft });
      super.send(message);
    }
  };

  // No task runs during a frame, so the first one after a stroke marks the frame's end. Input may jump the queue.
  function endFrame() {
    if (!paint) return;
    paint.time = performance.now();
    log.paints.push(paint);
    if (paint.stroked) log.firstPicture ??= { time: paint.time, socketBytes: paint.socketBytes };
    paint = undefined;
  }
  for (const type of ["pointerrawupdate", "pointermove"]) addEventListener(type, endFrame, true);

  function watch(context, method) {
    const original = context.prototype[method];
    context.prototype[method] = function (...args) {
      if (["paths", "drapes", "relief"].includes(this.canvas.id) || method === "putImageData") {
        if (!paint) scheduler.postTask(endFrame, { priority: "user-blocking" });
        paint ??= { socketBytes: log.socketBytes };
        paint.answered = log.answered;
        paint.fresh ||= newPaths;
        paint.stroked ||= method === "stroke" || method === "putImageData";
        newPaths = false;
      }
      return original.apply(this, args);
    };
  }
  watch(CanvasRenderingContext2D, "clearRect");
  watch(CanvasRenderingContext2D, "stroke");
  watch(CanvasRenderingContext2D, "putImageData"); // a network's boundaries
  watch(WebGL2RenderingContext, "clear");
}
