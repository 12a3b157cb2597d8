// Makes prepared/ from the theme's sources and the pinned npm packages. See templates.Prepared.
import { readdirSync } from "node:fs";
import { build } from "esbuild";
import { writeDictionaries } from "./dictionaries";
import { katexStyles } from "./fonts";
import { katexInternals } from "./katex";
import { writeLicences } from "./licences";
import { fontFiles } from "./subset";
import { textFaces } from "./text-faces";

/** The files directly in a folder. Its sub-folders hold the modules that they import. */
function entryPoints(folder: string): string[] {
  return readdirSync(folder)
    .filter((name) => /(?<!\.d)\.(ts|css)$/.test(name))
    .map((name) => `${folder}/${name}`);
}

const common = {
  bundle: true,
  format: "iife",
  charset: "utf8",
  legalComments: "none",
  // Otherwise esbuild obeys any tsconfig.json above this folder, and the bytes depend on where it is.
  tsconfigRaw: { compilerOptions: { strict: true, target: "es2022" } },
  define: { "process.env.NODE_ENV": '"production"' },
} as const;

await Promise.all([
  build({
    ...common,
    entryPoints: [...entryPoints("scripts"), ...entryPoints("styles")],
    outdir: "prepared/site",
    entryNames: "[name]",
    assetNames: "[name].[hash]",
    loader: { ".woff2": "file" },
    plugins: [katexStyles, textFaces, fontFiles],
    minify: true,
    target: ["chrome111", "firefox115", "safari16.4"],
  }),
  build({
    ...common,
    entryPoints: entryPoints("vm"),
    outdir: "bundles", // for templates.Bytecode to compile
    plugins: [katexInternals],
    minify: true,
    target: "es2022",
  }),
  build({ entryPoints: ["prepare/pack.ts"], outfile: "pack.mjs" }), // for templates.Engine to run
  writeDictionaries("prepared/opencc"),
  writeLicences("prepared/licenses.txt"),
]);
