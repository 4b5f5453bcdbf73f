/**
 * Shows each `data-shown-if="name=value"` only while its form's field of that name has that value.
 *
 * Without a script all of them stay visible, so every form can still be filled.
 */
export function showFieldsAsChosen(): void {
  const update = () => {
    for (const part of document.querySelectorAll<HTMLElement>("form [data-shown-if]")) {
      const [name = "", value] = (part.dataset.shownIf ?? "").split("=");
      part.hidden = new FormData(part.closest("form") ?? undefined).get(name) !== value;
    }
  };
  update();
  document.addEventListener("change", update);
  // The Back button restores a form's choices without a change event.
  addEventListener("pageshow", update);
}
