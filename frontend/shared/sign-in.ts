const REPORT_USE_EVERY_MS = 5 * 60_000;
const SLOW_PAGE_MS = 8000;

let leftAt = -Infinity;

/** Keeps a page from showing one player's sign-in, code or password to the next person at the device. */
export function guardSignIn(): void {
  const signedIn = "viewer" in document.body.dataset;
  const secrets = document.querySelector("[data-secret]") !== null;
  addEventListener("submit", noteLeaving);
  addEventListener("click", (event) => (event.target as Element).closest("a[href]") && noteLeaving(event));
  // A page that answered a form would otherwise send that form again on Back, with its code or password.
  if (secrets) history.replaceState(null, "", location.pathname.startsWith("/sign-") ? "/switch" : location.href);
  if (signedIn || secrets) {
    // Browsers keep a page in memory for Back, whatever its headers say.
    addEventListener("pagehide", hide);
    addEventListener("pageshow", (event) => event.persisted && location.reload());
  }
  if (signedIn) reportUse();
}

/** The page's own link or form may be what ended the sign-in, and then its answer must be allowed to arrive. */
export function leaveSignedOut(): void {
  hide();
  setTimeout(() => location.replace("/"), Math.max(0, leftAt + SLOW_PAGE_MS - performance.now()));
}

function noteLeaving(event: Event): void {
  if (!event.defaultPrevented) leftAt = performance.now();
}

function hide(): void {
  document.body.style.opacity = "0";
  document.body.inert = true;
}

/** A long game loads no page, so touches and keys are what tell the server that the sign-in is in use. */
function reportUse(): void {
  let reportedAt = Date.now();
  const report = () => {
    if (Math.abs(Date.now() - reportedAt) < REPORT_USE_EVERY_MS) return;
    reportedAt = Date.now();
    fetch("/still-here", { method: "POST" }).catch(() => undefined);
  };
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, report, { capture: true, passive: true });
}
