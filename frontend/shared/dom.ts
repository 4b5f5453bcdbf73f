export function byId<T extends HTMLElement = HTMLElement>(id: string): T {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element as T;
}

/** Leaves equal text alone, so that a screen reader does not read it out again. */
export function setText(element: Element, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}

const TOAST_MS = 5000;
let toastTimer: number | undefined;

export function toast(message: string, url: string | null = null): void {
  const element = byId("toast");
  element.replaceChildren(
    url ? Object.assign(document.createElement("a"), { href: url, textContent: message }) : message,
  );
  element.hidden = false;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => {
    element.hidden = true;
  }, TOAST_MS);
}
