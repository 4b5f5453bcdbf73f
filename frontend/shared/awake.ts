import NoSleep from "nosleep.js";

/**
 * Keeps the screen on while `wanted()` holds. Call the returned function when that may have changed.
 *
 * A plain-http address has no wake lock, so there a silent video plays, which browsers allow only after a touch.
 * `onLock` hears whether a request for a real wake lock was granted.
 */
export function keepAwakeWhile(wanted: () => boolean, onLock: (granted: boolean) => void = () => {}): () => void {
  const hasWakeLock = "wakeLock" in navigator;
  const video = hasWakeLock ? undefined : new NoSleep();
  let lock: Promise<WakeLockSentinel | undefined> | undefined;

  const forget = () => {
    lock = undefined;
    return undefined;
  };
  const update = () => {
    const hold = wanted() && !document.hidden;
    if (video) {
      if (hold && !video.isEnabled) video.enable().catch(forget);
      else if (!hold && video.isEnabled) video.disable();
    } else if (hold && !lock) {
      lock = navigator.wakeLock.request("screen").catch(forget);
      lock.then((sentinel) => onLock(sentinel !== undefined));
    } else if (!hold && lock) {
      lock.then((sentinel) => sentinel?.release());
      forget();
    }
  };
  for (const event of ["visibilitychange", "pointerup", "touchend"]) document.addEventListener(event, update);
  update();
  return update;
}
