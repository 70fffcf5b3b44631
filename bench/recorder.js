/**
 * Runs in the page before its own scripts, and notes from outside when pointers move, scenes are asked for
 * and answered, and the plot is painted. Times are on the page's clock. It must refer to nothing outside itself.
 */
export function record() {
  const log = { pointers: [], requests: [], paints: [], socketBytes: 0, answered: 0, endings: 0, firstPicture: null };
  window.benchLog = log;
  let newPaths = false;
  let paint;

  for (const type of ["pointerdown", "pointermove", "pointerup"]) {
    const note = (event) => {
      if (!event.isTrusted || (type === "pointermove" && !event.buttons)) return;
      // The next request is the first that can carry this event's effect.
      log.pointers.push({ type, time: event.timeStamp, request: log.requests.length + 1 });
    };
    addEventListener(type, note, true);
  }

  function read(message) {
    const view = new DataView(message);
    log.socketBytes += message.byteLength;
    for (let at = 0; at < message.byteLength; ) {
      const kind = String.fromCharCode(view.getUint8(at));
      const key = new Uint8Array(message, at + 2, view.getUint8(at + 1));
      if (kind === "P" || kind === "D") newPaths = true;
      if (kind === "O") log.endings++;
      if (kind === "H") log.answered = 1 + log.requests.findLastIndex(({ id }) => id === String.fromCharCode(...key));
      at += 6 + key.length + view.getUint32(at + 2 + key.length, true);
    }
  }

  window.WebSocket = class extends WebSocket {
    constructor(...args) {
      super(...args);
      this.addEventListener("message", ({ data }) => read(data));
    }

    send(message) {
      const { type, id, link, draft } = JSON.parse(message);
      if (type === "scene") log.requests.push({ id, link, draft });
      super.send(message);
    }
  };

  // A message posted while a frame is being drawn arrives once the main thread has finished that frame.
  const afterFrame = new MessageChannel();
  afterFrame.port1.onmessage = () => {
    paint.time = performance.now();
    log.paints.push(paint);
    if (paint.stroked) log.firstPicture ??= { time: paint.time, socketBytes: paint.socketBytes };
    paint = undefined;
  };

  function watch(context, method) {
    const original = context.prototype[method];
    context.prototype[method] = function (...args) {
      if (["paths", "drapes", "relief"].includes(this.canvas.id)) {
        if (!paint) afterFrame.port2.postMessage(null);
        paint ??= { socketBytes: log.socketBytes };
        paint.answered = log.answered;
        paint.fresh ||= newPaths;
        paint.stroked ||= method === "stroke";
        newPaths = false;
      }
      return original.apply(this, args);
    };
  }
  watch(CanvasRenderingContext2D, "clearRect");
  watch(CanvasRenderingContext2D, "stroke");
  watch(WebGL2RenderingContext, "clear");
}
