// The Share dialog: one link, to send, to embed or to download.
import { isStaged } from "../controls/tabs";
import { addressAtOnce, addressOf } from "../core/address";
import { boot, text } from "../core/boot";
import { find, findAll, onAction, setAttribute, setText, show } from "../core/dom";
import { debounced } from "../core/frame";
import type { Link } from "../core/link";
import { playhead } from "../core/playhead";
import { publicAddress, qrPicture } from "../core/public-address";
import { store } from "../core/store";
import { toast } from "../core/toast";
import { isOpen } from "../net/socket";
import { choose, chosen } from "./choice";
import { copyField, fillField } from "./clipboard";
import { cancelDownload, download } from "./downloads";

/** Slide and chat programs cut links near this length, and a QR code of it is too fine for a phone. */
const LONGEST_LINK = 2000;
/** Browsers let a page copy for only a few seconds after a click. */
const LONGEST_WAIT = 1500;

const dialog = find<HTMLDialogElement>("#share");
const linkField = find<HTMLTextAreaElement>("#share-link");
const embedField = find<HTMLTextAreaElement>("#share-embed");
const qr = find<HTMLAnchorElement>("#share-qr");
const qrImage = find<HTMLImageElement>("img", qr);
const prose = findAll<HTMLInputElement | HTMLTextAreaElement>("#share-heading, #share-caption");
let pausedStep = "0";
let refreshes = 0;
let onAnswer: (() => void) | undefined;

/** Returns the canonical link of what is on screen, with the dialog's choices. */
function sharedLink(controls: string = store.link.get("controls")): Link {
  const choices: Record<string, string> = {
    step: chosen("share-start") === "paused" ? pausedStep : "",
    play: "",
    controls,
  };
  // The paths are those of the last answer. The rest of the screen is as last edited, also while the server is away.
  const link = (store.scene?.link ?? store.link).copy().deleteAll("screen");
  link.set("box", store.link.get("box") || link.get("box"));
  for (const key of boot.keys.screen) link.set(key, choices[key] ?? store.link.get(key));
  return link;
}

function embedLink(): Link {
  const panels = findAll<HTMLInputElement>('[name="share-panel"]:checked').map((box) => box.value);
  return sharedLink(panels.join(",") || "none").delete("lesson", "slide");
}

/** Reports whether the stage shows nothing that the server's figure lacks. */
function isPlainRace(): boolean {
  const [view, tab, map] = ["view", "tab", "map"].map((key) => store.link.get(key));
  return !isStaged() && view !== "3d" && tab !== "step" && !(tab === "tune" && map === "basins");
}

function snippet(address: string, title: string): string {
  const entities: Record<string, string> = { "&": "&amp;", '"': "&quot;", "<": "&lt;", ">": "&gt;" };
  const escaped = (value: string): string => value.replace(/[&"<>]/g, (mark) => entities[mark] ?? mark);
  return (
    `<iframe title="${escaped(title)}" width="800" height="500" style="border:1px solid #8884;max-width:100%" ` +
    `loading="lazy" allowfullscreen src="${escaped(address)}"></iframe>`
  );
}

const drawQR = debounced(150, () => {
  if (!qr.hidden && qrImage.src !== qr.href) qrImage.src = qr.href;
});

async function refresh(): Promise<void> {
  for (const part of findAll("[data-share-as]"))
    show(part, Boolean(part.dataset.shareAs?.includes(chosen("share-as"))));
  for (const part of findAll('.share-size, .share-files :is([value="svg"], [value="gif"])'))
    show(part, chosen("share-view") !== "screen");
  for (const field of prose) if (field !== document.activeElement) field.value = store.link.get(field.name);
  const turn = ++refreshes;
  const page = addressAtOnce(sharedLink()) ?? (await addressOf(sharedLink()));
  const embed = addressAtOnce(embedLink(), "/embed") ?? "";
  if (turn !== refreshes) return;
  const address = publicAddress(page);
  const tooLong = address.length > LONGEST_LINK;
  fillField(linkField, address);
  fillField(embedField, snippet(publicAddress(embed), store.link.get("title") || "Downhill"));
  setAttribute(find("#share-preview"), "href", embed);
  // An embed's address is never pasted by itself, nor scanned.
  show(find("#share-long"), tooLong && chosen("share-as") === "link");
  setText(find("#share-long span"), text("share.long", { length: address.length }));
  show(qr, !tooLong);
  if (!tooLong) setAttribute(qr, "href", qrPicture(address));
  drawQR();
}

/** Waits for the answer to an edit made just before the click, such as a number typed into a box. */
function answered(): Promise<void> {
  return new Promise((done) => {
    onAnswer = done;
    setTimeout(done, LONGEST_WAIT);
  });
}

/** Waits for nothing if it need not, since Safari lets a page copy only within the click. */
export async function openShare(): Promise<void> {
  if (store.link !== store.scene?.link && isOpen()) await answered();
  if (!store.visibleScene) return toast(text("share.hidden"));
  const paused = !playhead.playing && store.link.get("play") === "0" && store.link.get("step") !== "";
  pausedStep = paused ? store.link.get("step") : String(playhead.step);
  setText(find('[value="paused"] + span', dialog), text("share.paused", { step: playhead.step }));
  choose("share-as", "link");
  choose("share-start", paused ? "paused" : "playing");
  choose("share-view", isPlainRace() ? store.link.get("view").replace(/curve|landscape/, "overlay") : "screen");
  // An earlier link's code must not show, even for a moment.
  qrImage.removeAttribute("src");
  const refreshed = refresh();
  if (!addressAtOnce(sharedLink())) await refreshed;
  dialog.showModal();
  find('[data-action="share_link"]').focus();
  await copyField(linkField);
}

store.on(["link", "scene"], () => {
  if (store.link === store.scene?.link) onAnswer?.();
  if (!dialog.open) return;
  if (store.visibleScene) void refresh();
  else dialog.close();
});
for (const field of prose) {
  field.addEventListener("input", () => store.edit((link) => link.set(field.name, field.value), { gesture: "prose" }));
}
for (const field of [linkField, embedField]) field.addEventListener("click", () => field.select());
qrImage.addEventListener("error", () => qrImage.removeAttribute("src"));
dialog.addEventListener("change", refresh);
dialog.addEventListener("close", cancelDownload);
onAction({
  share_link: () => copyField(linkField),
  share_embed: () => copyField(embedField),
  share_download: ({ value }) => download(value, sharedLink()),
  share_cancel: cancelDownload,
});
