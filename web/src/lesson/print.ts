// A handout: every page, with its scene as a figure. Hidden answers stay off the paper.
import { find, findAll, make } from "../core/dom";
import { post } from "../net/api";
import { linkAt, pane, slides } from "./pages";
import { say } from "./texts";

async function figureOf(slide: HTMLElement, number: number): Promise<HTMLElement> {
  const link = (await linkAt(slide.dataset.scene ?? "")).set("size", "640x400");
  // Most pages pause at a step for a tab that paper lacks.
  if (link.get("tab") === "step") link.delete("step");
  const svg = await (await post("/figure.svg", link)).blob();
  const image = make("img", { src: URL.createObjectURL(svg), alt: say("figure", { number }) });
  await image.decode();
  return image;
}

export async function printHandout(report: (progress: string) => void): Promise<void> {
  const handout = make("div", { id: "handout", lang: pane.lang }, make("h1"));
  find("h1", handout).append(...find("#lesson-title").cloneNode(true).childNodes);
  for (const [i, slide] of slides().entries()) {
    report(say("figures", { number: i + 1, count: slides().length }));
    const words = make("div", {}, ...slide.cloneNode(true).childNodes);
    for (const part of findAll("details, .task > :not(p), .task-verdict, .task-review", words)) part.remove();
    for (const part of findAll("[id]", words)) part.removeAttribute("id");
    for (const card of findAll(".task", words)) card.replaceWith(make("blockquote", {}, ...card.childNodes));
    handout.append(make("section", {}, words, await figureOf(slide, i + 1)));
  }
  report("");
  for (const old of findAll<HTMLImageElement>("#handout img")) URL.revokeObjectURL(old.src);
  document.getElementById("handout")?.remove();
  document.body.append(handout);
  print();
}
