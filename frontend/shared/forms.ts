import { toast } from "./dom";

/** Sends `data-live` forms without leaving the page, whose socket then brings the change. */
export function sendFormsInPlace(): void {
  document.addEventListener("submit", async (event) => {
    const form = event.target as HTMLFormElement;
    if (!("live" in form.dataset)) return;
    event.preventDefault();
    const request = { method: "POST", body: new FormData(form), headers: { "X-Requested-With": "fetch" } };
    if (form.dataset.confirm && !confirm(form.dataset.confirm)) return;
    try {
      const response = await fetch(form.action, request);
      if (!response.ok) toast((await response.json()).error);
    } catch {
      toast("That did not reach the club's computer. Try again.");
    }
  });
}
