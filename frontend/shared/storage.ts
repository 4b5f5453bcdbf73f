/** Does nothing where the browser forbids storage. */
export function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // Nothing that is kept there is needed to play.
  }
}
