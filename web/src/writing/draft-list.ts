import { boot } from "../core/boot";
import { find, make } from "../core/dom";
import { id as openId } from "../lesson/pages";
import { say } from "../lesson/texts";
import { allDrafts, deleteDraft } from "./drafts";

export function showDrafts(): void {
  const items = allDrafts().map(([id, { source, time }]) => {
    const title = /^# +(.{1,80})/m.exec(source)?.[1] ?? say("untitled");
    const when = new Date(time).toLocaleString(document.documentElement.lang, {
      dateStyle: "medium",
      timeStyle: "short",
    });
    const remove = make("button", { type: "button", className: "quiet", disabled: id === openId }, say("delete"));
    remove.addEventListener("click", () => {
      if (confirm(say("delete_draft", { title }))) deleteDraft(id);
      showDrafts();
    });
    const link = make("a", { href: `/?lesson=${id}&lang=${boot.language}` }, title);
    return make("li", {}, link, make("span", { className: "note" }, when), remove);
  });
  find("#drafts").replaceChildren(...items);
}
