// Bundles one entry a page into the folder given as the argument.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { writeAvatars } from "./avatars/write.js";
import { bundleClock } from "./clock/bundle.js";

const outdir = process.argv[2] ?? "../src/flagfall/web/static";
const bundled = ["@lichess-org/chessground", "morphdom", "nosleep.js"];
// School tablets are old.
const target = ["es2020", "safari14.1", "chrome87", "firefox78"];

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    { in: "site/main.ts", out: "site" },
    { in: "arena/main.ts", out: "arena" },
    { in: "game/main.ts", out: "game" },
    { in: "watch/main.ts", out: "watch" },
    { in: "trainer/main.ts", out: "trainer" },
    { in: "friends/main.ts", out: "friends" },
    { in: "flag-fall/main.ts", out: "flag-fall" },
    { in: "styles/flag-fall.css", out: "flag-fall" },
    { in: "styles/site.css", out: "site" },
    { in: "styles/icon.svg", out: "icon" },
  ],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  minify: true,
  target,
  loader: { ".svg": "copy" },
  logLevel: "warning",
});
await bundleClock(outdir, target);
writeAvatars(join(outdir, "avatars"));

// The licences of bundled code must travel with it.
const notice = (name) => `${name}\n\n${readFileSync(join("node_modules", name, "LICENSE"), "utf8")}`;
writeFileSync(join(outdir, "licences.txt"), bundled.map(notice).join("\n\n"));
writeFileSync(join(outdir, "clock-licences.txt"), notice("nosleep.js"));
