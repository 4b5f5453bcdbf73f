// Bundles one entry a page into the folder given as the argument.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { bundleClock } from "./clock/bundle.js";
import { writeAvatars } from "./house/avatars/write.js";

const outdir = process.argv[2] ?? "../src/flagfall/web/static";
const bundled = ["@lichess-org/chessground", "morphdom", "nosleep.js"];
// School tablets are old.
const target = ["es2020", "safari14.1", "chrome87", "firefox78"];
// A feature's main.ts becomes FEATURE.js, which a template names in its `script` block. The clock is bundled apart.
const pages = readdirSync(".").filter((folder) => folder !== "clock" && existsSync(join(folder, "main.ts")));

rmSync(outdir, { recursive: true, force: true });
await build({
  entryPoints: [
    ...pages.map((feature) => ({ in: `${feature}/main.ts`, out: feature })),
    { in: "flag_fall/styles.css", out: "flag_fall" },
    { in: "site/site.css", out: "site" },
    { in: "site/icon.svg", out: "icon" },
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
