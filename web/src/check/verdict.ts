// The verdict on the link's path, above the Step tab's arithmetic.
import { navigate } from "../core/address";
import { boot } from "../core/boot";
import { find, findAll, make, onAction, setText, show } from "../core/dom";
import { brief, clamp } from "../core/format";
import { coalesced } from "../core/frame";
import { Link } from "../core/link";
import { playhead } from "../core/playhead";
import type { server } from "../core/protocol";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { typeset } from "../core/typeset";
import { latest } from "../net/api";
import { role } from "../net/session";
import { plot } from "../plot/plot";
import { drawChecked } from "./overlay";
import { check, requestFor } from "./parts";
import { checked } from "./shown";

let last: { answer: server.CheckAnswer; path: string; run: number } | undefined;
let refusal = "";
let revealing = false;
/** A notebook that could not reach the server does not know which step its link should open at. */
const opened = new Link(boot.link);
let seeking = opened.get("path") !== "" && opened.get("step") === "";

/** Brings the next verdict into view. */
export function revealNext(): void {
  revealing = true;
}

function shown(): server.CheckAnswer | undefined {
  const current = store.visibleScene && last?.path === store.link.get("path") && last.run === store.focused?.index;
  return current ? last?.answer : undefined;
}

/** The point that the step which differs, or else the last, leaves from. */
const stepOf = ({ step, steps }: server.CheckAnswer): number => Math.max(0, (step ?? steps) - 1);

function showNumbers({ expected, got, step }: server.CheckAnswer): void {
  const table = find("#verdict-numbers");
  show(table, step !== undefined);
  table.dataset.variable = store.scene?.surface.variable ?? "";
  setText(find("thead td", table), `θ${String(step).replace(/\d/g, (digit) => "₀₁₂₃₄₅₆₇₈₉"[Number(digit)] ?? "")}`);
  for (const [i, cell] of findAll("tbody td", table).entries()) {
    const [right, theirs] = [expected?.[i % 2] ?? Number.NaN, got?.[i % 2] ?? Number.NaN];
    const value = i < 2 ? right : theirs;
    // Enough digits to show the difference.
    const digits =
      right === theirs ? 5 : clamp(Math.ceil(Math.log10(Math.abs(right / (right - theirs)))) + 2 || 5, 5, 9);
    setText(cell, Number.isNaN(value) ? "—" : brief(value, digits));
  }
}

const write = coalesced(() => {
  const panel = document.querySelector<HTMLElement>("#verdict");
  const answer = shown();
  if (!panel) return;
  if (checked.answer !== answer) {
    [checked.answer, checked.label] = [answer, panel.dataset.yours ?? ""];
    store.emit("playhead"); // Every view of the paths draws again.
  }
  show(panel, Boolean(answer ?? (refusal && store.link.get("path") && store.visibleScene)));
  panel.className = answer?.verdict ?? "differs";
  setText(find("#verdict-summary"), answer?.summary ?? refusal);
  show(find("#verdict-line"), Boolean(answer?.lineTeX));
  typeset(find("#verdict-line span"), answer?.lineTeX ?? "");
  show(find('[data-action="check_go"]'), answer?.step !== undefined && playhead.step !== stepOf(answer));
  show(find('[data-action="check_offer"]'), Boolean(answer?.offer));
  const notes = find("#verdict-notes");
  if (notes.textContent !== (answer?.notes ?? []).join("")) {
    notes.replaceChildren(...(answer?.notes ?? []).map((note) => make("p", {}, note)));
  }
  if (!answer) return show(find("#verdict-numbers"), false);
  showNumbers(answer);
  if (revealing) {
    panel.focus({ preventScroll: true });
    find(".tabs").scrollIntoView({ block: "start" });
  }
  revealing = false;
});

const fetchVerdict = latest(
  check,
  (answer, link) => {
    [last, refusal] = [{ answer, path: link.get("path"), run: Number(link.get("focus")) - 1 }, ""];
    if (seeking && !role.following) playhead.seek(stepOf(answer), { quiet: true });
    seeking = false;
    write();
  },
  (message) => {
    [last, refusal] = [undefined, message];
    if (!document.querySelector("#verdict")) toast(message);
    write();
  },
);

function follow(): void {
  const [scene, run, path] = [store.visibleScene, store.focused, store.link.get("path")];
  if (scene && run && path) fetchVerdict(requestFor(scene.link, run.index, path));
  write();
}

plot.overlays.add((pen, panel) => {
  if (store.visibleScene && panel.runs.some((run) => run === store.focused)) drawChecked(pen, panel);
});

onAction({
  check_go: () => {
    if (last) playhead.seek(stepOf(last.answer));
    find("#verdict").focus();
  },
  check_offer: () => {
    const link = new Link(last?.answer.offer ?? "");
    for (const key of boot.keys.embedding) link.set(key, store.link.get(key));
    navigate(link);
  },
  check_again: async () => (await import("./dialog")).openCheck(),
  check_remove: () => {
    store.edit((link) => link.delete("path"));
    find("#step select").focus();
  },
});
store.on(["scene", "link"], coalesced(follow));
store.on("playhead", write);
follow();
