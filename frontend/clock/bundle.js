// The clock shares no chunk with other pages, so that it can be cached for offline use and exported as one file.
import { resolve } from "node:path";
import { build } from "esbuild";

export function bundleClock(outdir, target) {
  return build({
    entryPoints: [
      { in: "clock/main.ts", out: "clock" },
      { in: "clock/worker.ts", out: "clock-worker" },
      { in: "clock/clock.css", out: "clock" },
      { in: "clock/alone.css", out: "clock-alone" },
    ],
    // A wheel is built from a copy of this folder, so the package is found from the output.
    alias: { "category-rules": resolve(outdir, "../../rules/timing/categories.json") },
    outdir,
    bundle: true,
    minify: true,
    target,
    logLevel: "warning",
  });
}
