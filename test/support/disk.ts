import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import sharp from "sharp";

export const CLI = resolve("dist/cli/main.js");
export const ISLAND_64 = resolve("bench/terrains/island-64.png");

/** A new folder holding the given text files. Values that are not text are written as JSON. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(process.env.TILEWRIGHT_TEST_SCRATCH, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  }
  return folder;
}

/** The environment of a command that first runs a script from preload/. */
export const preloading = (script) => ({
  ...process.env,
  NODE_OPTIONS: `--import ${pathToFileURL(`test/support/preload/${script}`)}`,
});

/** The environment of a command whose disk has faults; see faulty-disk.js. */
export const withFaults = (faults) => ({ ...preloading("faulty-disk.js"), ...faults });

/** Runs the real command. `json` is there when `--json` was given. */
export function tilewright(args, cwd = undefined, env = undefined) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  return { status, stdout, stderr, json: args.includes("--json") ? JSON.parse(stdout) : undefined };
}

/** Writes rows of pixels, each a grey or a list of channels. */
export async function writePixels(path, rows) {
  const channels = rows[0][0].length ?? 1;
  mkdirSync(dirname(path), { recursive: true });
  await sharp(Buffer.from(rows.flat(2)), { raw: { width: rows[0].length, height: rows.length, channels } }).toFile(
    path,
  );
  return path;
}

export const grey = (height) => Math.round((height * 255) / 16);

export function writeHeights(path, width, depth, heightAt) {
  const rows = Array.from({ length: depth }, (_, z) => Array.from({ length: width }, (_, x) => grey(heightAt(x, z))));
  return writePixels(path, rows);
}

/** Every file under a folder that is `wanted`, with what would show if it were rewritten. */
export function snapshot(folder, wanted = (_file) => true) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(folder, join(entry.parentPath, entry.name)).replaceAll("\\", "/"));
  const stateOf = (path) => `${statSync(path).mtimeMs} ${readFileSync(path).toString("base64")}`;
  return Object.fromEntries(files.filter(wanted).map((file) => [file, stateOf(join(folder, file))]));
}

/** Every file under a folder, with what it holds. */
export const readFolder = (folder, encoding = "base64") =>
  Object.fromEntries(Object.keys(snapshot(folder)).map((file) => [file, readFileSync(join(folder, file), encoding)]));

/** Replaces a piece of a text file, which must be there. */
export function rewrite(path, from, to) {
  const text = readFileSync(path, "utf8");
  if (!text.includes(from)) throw new Error(`${path} does not hold ${from}.`);
  writeFileSync(path, text.replace(from, to));
}

export const changedBetween = (before, after) =>
  [...new Set([...Object.keys(before), ...Object.keys(after)])].filter((file) => before[file] !== after[file]).sort();

/** Rows of whatever `at` gives for x and y. */
export const drawing = (width, height, at) =>
  Array.from({ length: height }, (_, y) => Array.from({ length: width }, (_, x) => at(x, y)));

/** An image, as a function from x and y to RGBA. */
export async function pixelsOf(path) {
  const { data, info } = await sharp(path).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return (x, y) => [...data.subarray(4 * (y * info.width + x), 4 * (y * info.width + x + 1))];
}

export const digestsOf = (folder) =>
  Object.entries(snapshot(folder))
    .map(([file, state]) => [file, createHash("sha1").update(state.split(" ")[1]).digest("hex")])
    .sort();

/** A copy of an example, in chunks small enough to be many. */
export function exampleInSmallChunks(example) {
  const folder = scratch();
  cpSync(`examples/${example}`, folder, { recursive: true });
  const file = join(folder, "tilewright.json");
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, "utf8")), chunkSize: 16 }));
  return folder;
}
