// Bundles one entry a page into the folder given as the argument.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";

const outdir = process.argv[2] ?? "../src/flagfall/web/static";
const bundled = ["@lichess-org/chessground", "morphdom", "nosleep.js"];

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    { in: "site/main.ts", out: "site" },
    { in: "arena/main.ts", out: "arena" },
    { in: "game/main.ts", out: "game" },
    { in: "styles/site.css", out: "site" },
    { in: "styles/icon.svg", out: "icon" },
  ],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  // School tablets are old.
  target: ["es2020", "safari14.1", "chrome87", "firefox78"],
  loader: { ".svg": "copy" },
  logLevel: "warning",
});

// The licences of bundled code must travel with it.
const notices = bundled.map((name) => `${name}\n\n${readFileSync(join("node_modules", name, "LICENSE"), "utf8")}`);
writeFileSync(join(outdir, "licences.txt"), notices.join("\n\n"));
