const due = new Set<() => void>();

function drawDue(): void {
  // A drawing may ask for another, which runs in this same frame unless it has already.
  const done = new Set<() => void>();
  for (const draw of due) {
    if (done.has(draw)) continue;
    done.add(draw);
    due.delete(draw);
    try {
      draw();
    } catch (error) {
      reportError(error);
    }
  }
  if (due.size > 0) requestAnimationFrame(drawDue);
}

/** Returns a function that has `draw` run before the next paint, once, however often it is called. */
export function coalesced(draw: () => void): () => void {
  return () => {
    if (due.size === 0) requestAnimationFrame(drawDue);
    due.add(draw);
  };
}

/** As coalesced, but `act` runs just after the next paint, when there is most time to spare. */
export function afterFrame(act: () => void): () => void {
  // A busy page may paint several frames before it gets to a timer.
  let waiting = false;
  return coalesced(() => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      act();
    });
  });
}

/** Draws what is due now, for a caller that is already inside a frame. */
export const flush: () => void = drawDue;

/** Returns a function that runs `act` at once if it is urgent, and otherwise no more often than every so many milliseconds. */
export function paced(milliseconds: number, act: () => void): (urgent: boolean) => void {
  let last = 0;
  let timer = 0;
  const later = coalesced(() => run(true));
  const run = (urgent: boolean): void => {
    const wait = last + milliseconds - performance.now();
    if (urgent || wait <= 0) {
      if (timer) clearTimeout(timer);
      [last, timer] = [performance.now(), 0];
      act();
    } else if (!timer) {
      timer = window.setTimeout(later, wait);
    }
  };
  return run;
}

/** Returns a function that runs `act` once calls have stopped for a while. */
export function debounced(milliseconds: number, act: () => void): () => void {
  // A drag calls this at every move, and noting the time is far cheaper than setting a timer anew.
  let due = 0;
  const check = (): void => {
    const wait = due - performance.now();
    if (wait >= 1) return void setTimeout(check, wait);
    due = 0;
    act();
  };
  return () => {
    if (!due) setTimeout(check, milliseconds);
    due = performance.now() + milliseconds;
  };
}
