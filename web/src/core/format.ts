/** Keeps some significant digits. */
export function round(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** Rounds to the power of ten at or below `unit`, so that a dragged value is no longer than it is precise. */
export function snap(value: number, unit: number): number {
  const grain = 10 ** Math.floor(Math.log10(unit));
  return round(Math.round(value / grain) * grain, 15);
}

export function clamp(value: number, low: number, high: number): number {
  return Math.min(high, Math.max(low, value));
}

/** Spells a number for reading, in few characters. */
export function brief(value: number, digits = 3): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 1e-3 && size < 10 ** Math.max(digits, 5));
  const spelled = plain ? String(round(value, digits)) : round(value, digits).toExponential().replace("+", "");
  return spelled.replaceAll("-", "−");
}

/** Returns about `count` round numbers between two ends. */
export function ticks(from: number, to: number, count: number): number[] {
  const rough = (to - from) / count;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const spacing = decade * ([1, 2, 5].find((multiple) => multiple * decade >= rough) ?? 10);
  const first = Math.ceil(from / spacing);
  const length = Math.floor(to / spacing) - first + 1;
  return length > 0 && length < 100 ? Array.from({ length }, (_, i) => round((first + i) * spacing, 14)) : [];
}
