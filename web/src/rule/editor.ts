// A box for an update rule, with its equations typeset below. It knows nothing of the scene.
import { make, setAttribute, setText, show } from "../core/dom";
import type { inspect, problem } from "../core/protocol";
import { typeset } from "../core/typeset";
import { type Snapshot, TextHistory } from "./history";

/** The messages editor.*, by the rest of their ids. */
export type Texts = Record<string, string>;

/** Returns the texts that the server has put in an element's data-texts. */
export function textsIn(element: HTMLElement): Texts {
  return JSON.parse(element.dataset.texts ?? "{}");
}

let made = 0;

export class RuleEditor {
  readonly element: HTMLElement;
  readonly box: HTMLTextAreaElement;
  /** Lies under the box with the same text, to mark a character and to give the box its height. */
  private readonly underlay = make("div", { className: "rule-underlay" });
  private readonly message = make("p", { id: `rule-message-${++made}` });
  private readonly equations = make("div", { className: "rule-equations", tabIndex: 0 });
  private readonly history = new TextHistory();
  private fault: problem.Report | undefined;
  /** The selection before the change that is under way. */
  private before: Snapshot = { text: "", from: 0, to: 0 };

  /** onChange hears each change that the user makes. */
  constructor(
    private readonly texts: Texts,
    private readonly onChange: (text: string) => void,
  ) {
    this.box = make("textarea", { rows: 1, spellcheck: false, autocomplete: "off", autocapitalize: "off" });
    this.box.setAttribute("autocorrect", "off");
    this.box.setAttribute("aria-label", texts.label ?? "");
    this.box.setAttribute("aria-describedby", this.message.id);
    this.underlay.setAttribute("aria-hidden", "true");
    this.message.setAttribute("aria-live", "polite");
    this.equations.setAttribute("role", "group");
    this.equations.setAttribute("aria-label", texts.equations ?? "");
    const field = make("div", { className: "rule-field" }, this.underlay, this.box);
    this.element = make("div", { className: "rule-editor" }, field, this.message, this.equations);
    this.box.addEventListener("beforeinput", (event) => this.aboutToChange(event));
    this.box.addEventListener("input", (event) => this.changed(event as InputEvent));
    this.box.addEventListener("keydown", (event) => this.pressed(event));
    this.message.addEventListener("click", () => this.goToFault());
    this.show({ tex: [] });
  }

  get text(): string {
    return this.box.value;
  }

  /** Puts in another text, as a step that the user can undo. It does not call onChange. */
  set text(text: string) {
    if (text.replace(/\r\n?/g, "\n") === this.text) return;
    if (this.text) this.history.record(this.snapshot());
    this.restore({ text, from: text.length, to: text.length });
  }

  /** Shows what the server made of the text. With an error and no equations, the last good ones stay. */
  show({ tex, error, warnings }: inspect.Reading): void {
    this.fault = error ?? warnings?.[0];
    setText(this.message, this.fault?.message ?? this.texts.help ?? "");
    setAttribute(this.message, "class", error ? "error" : this.fault ? "note warning" : "note");
    setAttribute(this.box, "aria-invalid", String(Boolean(error)));
    this.element.classList.toggle("refused", Boolean(error));
    this.mark(this.fault?.position);
    if (error && tex.length === 0) return;
    const { equations } = this;
    while (equations.children.length > tex.length) equations.lastElementChild?.remove();
    for (const [i, line] of tex.entries()) {
      typeset(
        (equations.children[i] ?? equations.appendChild(make("div"))) as HTMLElement,
        line.replaceAll("\\frac", "\\dfrac"),
      );
    }
    show(equations, tex.length > 0);
  }

  /** Returns where the word or sign at a position lies in the box. The server counts characters from 1. */
  private span(position: number): [number, number] {
    const from = [...this.text].slice(0, position - 1).join("").length;
    return [from, from + (/^(?:[\p{L}\d_]+|.)/u.exec(this.text.slice(from))?.[0].length ?? 0)];
  }

  private mark(position = 0): void {
    const { text } = this;
    const [from, to] = position ? this.span(position) : [0, 0];
    const marked = position ? [make("mark", {}, text.slice(from, to))] : [];
    // The last space keeps an empty last line open.
    this.underlay.replaceChildren(text.slice(0, from), ...marked, `${text.slice(to)} `);
  }

  private goToFault(): void {
    if (!this.fault?.position) return;
    this.box.focus();
    this.box.setSelectionRange(...this.span(this.fault.position));
  }

  private snapshot(): Snapshot {
    return { text: this.text, from: this.box.selectionStart, to: this.box.selectionEnd };
  }

  private restore({ text, from, to }: Snapshot): void {
    this.box.value = text;
    this.box.setSelectionRange(from, to);
    this.before = this.snapshot();
    this.mark();
  }

  private travel(direction: "undo" | "redo", event: Event): void {
    event.preventDefault();
    const target = this.history[direction](this.snapshot());
    if (!target) return;
    this.restore(target);
    this.onChange(this.text);
  }

  private aboutToChange(event: InputEvent): void {
    if (event.inputType === "historyUndo") this.travel("undo", event);
    else if (event.inputType === "historyRedo") this.travel("redo", event);
    else this.before = this.snapshot();
  }

  private changed({ inputType = "", timeStamp }: InputEvent): void {
    const replaces = this.before.from !== this.before.to && inputType !== "insertCompositionText";
    if (replaces) this.history.end();
    this.history.record(this.before, /Text|Content/.test(inputType) ? inputType : "", timeStamp);
    this.before = this.snapshot();
    this.mark();
    this.onChange(this.text);
  }

  private pressed(event: KeyboardEvent): void {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    this.travel(key === "y" || event.shiftKey ? "redo" : "undo", event);
  }
}
