// Bundles each page into one HTML file.
//
//   node viz/build.mjs viewer|sweep OUTPUT
//   node viz/build.mjs playground OUTPUT ENGINE.js
import { readFile, writeFile } from "node:fs/promises";
import { argv } from "node:process";
import { fileURLToPath, URL } from "node:url";
import { build } from "esbuild";
import { notices } from "./notices.mjs";

// A page can fetch nothing, whatever a program or a trace holds.
const POLICY =
  "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; style-src 'unsafe-inline'; img-src data:";

const bundled = [];

async function bundle(entry, define = {}) {
  const entryPoints = [fileURLToPath(new URL(entry, import.meta.url))];
  const { outputFiles, metafile } = await build({
    entryPoints,
    define,
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    target: "es2022",
  });
  bundled.push(...Object.keys(metafile.inputs));
  return outputFiles[0].text;
}

async function workerSource(engine) {
  return `${await readFile(engine, "utf8")}\n${await bundle("playground/worker.ts")}`;
}

// pages/pages.cpp puts a run's JSON in place of @DATA@.
async function data(engine) {
  return engine ? JSON.stringify(await workerSource(engine)).replaceAll("<", "\\u003c") : "@DATA@";
}

const [name, output, engine] = argv.slice(2);
await writeFile(
  output,
  `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="pram">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="${POLICY}">
<title>pram</title>
<link rel="icon" href="data:,">
<style>${await bundle(`${name}/${name}.css`)}</style>
<body>
<noscript>This page needs JavaScript.</noscript>
<script type="application/json" id="data">${await data(engine)}</script>
<script>${await bundle(`${name}/main.ts`)}</script>
<!--
${await notices(bundled, Boolean(engine))}
-->
</html>
`,
);
