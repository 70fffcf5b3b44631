// An editor for a rule that is no run of the scene.
import { Link } from "../core/link";
import type { inspect } from "../core/protocol";
import { latest, post, Refused } from "../net/api";
import { RuleEditor, textsIn } from "./editor";

async function read(link: Link): Promise<inspect.Reading> {
  try {
    return await (await post("/api/rule", link)).json();
  } catch (error) {
    if (error instanceof Refused) return { tex: [], error: error.refusal };
    throw error;
  }
}

/** Returns an editor that has the server read each change. Its place holds its texts. */
export function checkedEditor(place: HTMLElement, first: string, onChange: (text: string) => void): RuleEditor {
  const check = (text: string): void => {
    if (text.trim()) ask(new Link("run=custom").set("rule", text));
    else editor.show({ tex: [] });
  };
  const editor = new RuleEditor(textsIn(place), (text) => {
    check(text);
    onChange(text);
  });
  const ask = latest(read, (reading, link) => link.get("rule") === editor.text && editor.show(reading), reportError);
  editor.text = first;
  check(editor.text);
  return editor;
}
