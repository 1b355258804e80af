// Gathers the licences of what a page holds. A page travels alone, so it must carry them itself.
import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { URL } from "node:url";

const IN_THE_ENGINE = ["fmt", "nlohmann-json", "tomlplusplus", "Emscripten", "musl", "LLVM"];

function notice(name, text) {
  return `==== ${name} ====\n\n${text.trim()}\n`;
}

async function projectNotice(name, path) {
  return notice(name, await readFile(new URL(`../${path}`, import.meta.url), "utf8"));
}

async function packageNotice(folder) {
  const { name, version } = JSON.parse(await readFile(join(folder, "package.json"), "utf8"));
  const file = (await readdir(folder)).find((each) => /^licen[cs]e/i.test(each));
  if (!file) throw new Error(`${name} has no licence file, so it cannot be bundled`);
  return notice(`${name} ${version}`, await readFile(join(folder, file), "utf8"));
}

/** The text of an HTML comment, for a page that is made of these source files. */
export async function notices(sources, hasEngine) {
  const packages = sources.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []);
  const texts = await Promise.all([
    projectNotice("pramlab", "LICENSE"),
    ...[...new Set(packages)].sort().map(packageNotice),
    ...(hasEngine ? IN_THE_ENGINE.map((name) => projectNotice(name, `licences/${name}.txt`)) : []),
  ]);
  return texts.join("\n").replaceAll("-->", "-- >");
}
