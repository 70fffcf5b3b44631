/** Returns an element that the templates always render. */
export function find<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T {
  const element = within.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

export function findAll<T extends Element = HTMLElement>(selector: string, within: ParentNode = document): T[] {
  return [...within.querySelectorAll<T>(selector)];
}

export function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// These three write only what differs, since even an idle write makes the browser lay the page out again.

export function setText(element: Element, content: string): void {
  if (element.textContent !== content) element.textContent = content;
}

export function setAttribute(element: Element, name: string, value: string): void {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

export function show(element: Element, visible: boolean): void {
  element.toggleAttribute("hidden", !visible);
}

type Action = (button: HTMLButtonElement) => unknown;

/** Says what buttons do, by their data-action. */
export function onAction(actions: Record<string, Action>): void {
  document.addEventListener("click", (event) => {
    const button = (event.target as Element).closest<HTMLButtonElement>("[data-action]");
    if (button) actions[button.dataset.action ?? ""]?.(button);
  });
}
