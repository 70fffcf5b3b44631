/** What the server puts in the page: texts, defaults and limits, so that none is written here too. */
export interface Boot {
  language: string;
  texts: Record<string, string>;
  defaults: Record<string, string>;
  looks: { light: string; dark: string; marker: [number, number][] }[];
  themes: [Theme, Theme];
  limits: {
    steps: number;
    tableBytes: number;
    tallestPlot: number;
    widestPlot: number;
    farthestEdge: number;
    narrowestBox: number;
    tilt: [number, number];
    zoom: [number, number];
  };
  origin?: string;
  room?: string;
  link: string;
  table?: string;
  opening?: { documents: Record<string, unknown>; frames: string };
}

export interface Theme {
  low: string;
  high: string;
  contour: string;
  paper: string;
  ink: string;
  faint: string;
}

export const boot: Boot = JSON.parse(document.getElementById("boot")?.textContent ?? "");

export const embedded: boolean = document.body.classList.contains("embedded");

/** Returns the message ui.<id> with its placeholders filled in. */
export function text(id: string, args: Record<string, string | number> = {}): string {
  const template = boot.texts[id.replace(/^ui\./, "")] ?? id;
  return template.replace(/\{\{\.(\w+)\}\}/g, (_, name: string) => String(args[name]));
}
