/**
 * Preloaded into the real command, to give it a disk with faults:
 * - KILL_AT kills it at the first change to the disk that matches, such as `rename .*land.tscn`. A write is half done.
 *   Its locks are made to look old, so that the next run need not wait for them, unless FRESH_LOCK is set.
 * - BUSY_AT refuses the first three such renames, as Windows does while a file is open.
 * - FAIL_AT refuses every such change with the error FAIL_WITH, such as `ENOSPC`. Again a write is half done.
 * - IGNORE_CASE_IN makes one folder ignore case, and keep it, as the disks of Windows and macOS do.
 */
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { basename, dirname, join } from "node:path";
import { Writable } from "node:stream";
import { getSystemErrorMap } from "node:util";

const { KILL_AT, BUSY_AT, FAIL_AT, FAIL_WITH, FRESH_LOCK, IGNORE_CASE_IN } = process.env;
const matches = (pattern, change) => pattern && new RegExp(pattern).test(change);
const isFaulty = (change) => matches(KILL_AT ?? FAIL_AT, change);

const locks = new Set();

function fail() {
  if (KILL_AT && !FRESH_LOCK) for (const lock of locks) if (existsSync(lock)) fs.utimesSync(lock, 1, 1);
  if (KILL_AT) process.kill(process.pid, "SIGKILL");
  const [errno] = [...getSystemErrorMap()].find(([, [code]]) => code === FAIL_WITH);
  return Object.assign(new Error(FAIL_WITH), { code: FAIL_WITH, errno, syscall: "write" });
}

const { existsSync, readdirSync } = fs;

function wrap(owner, name, around) {
  const real = owner[name];
  owner[name] = (...args) => around(real, ...args);
}

function asStored(path) {
  if (typeof path !== "string" || !path.startsWith(`${IGNORE_CASE_IN}/`)) return path;
  const parent = asStored(dirname(path).replaceAll("\\", "/"));
  const names = existsSync(parent) ? readdirSync(parent) : [];
  return join(parent, names.find((name) => name.toLowerCase() === basename(path).toLowerCase()) ?? basename(path));
}

let refusals = 0;
for (const [owner, name] of [
  [fs, "rename"],
  [fs, "renameSync"],
  [fs.promises, "rename"],
]) {
  wrap(owner, name, (real, from, to, ...rest) => {
    if (isFaulty(`rename ${to}`)) throw fail();
    if (matches(BUSY_AT, `rename ${to}`) && refusals++ < 3)
      throw Object.assign(new Error("busy"), { code: "EPERM", errno: -1, syscall: "rename" });
    const [source, target] = [asStored(from), asStored(to)];
    return real(source, source === target ? join(dirname(target), basename(to)) : target, ...rest);
  });
}

for (const [owner, name] of [
  [fs, "rmSync"],
  [fs.promises, "rm"],
]) {
  wrap(owner, name, (real, path, ...rest) => {
    if (isFaulty(`delete ${path}`)) throw fail();
    return real(asStored(path), ...rest);
  });
}

wrap(fs.promises, "access", (real, path, mode) =>
  mode === fs.constants.W_OK && isFaulty(`write ${path}`) ? Promise.reject(fail()) : real(asStored(path), mode),
);

wrap(fs, "mkdir", (real, path, ...rest) => {
  if (path.endsWith(".lock")) locks.add(path);
  return real(path, ...rest);
});

wrap(fs, "createWriteStream", (real, path, options) => {
  if (!isFaulty(`write ${path}`)) return real(asStored(path), options);
  return new Writable({
    write(bytes, _, done) {
      fs.writeFileSync(path, bytes.subarray(0, bytes.length >> 1));
      done(fail());
    },
  });
});

wrap(fs.promises, "writeFile", (real, path, ...rest) =>
  isFaulty(`write ${path}`) ? Promise.reject(fail()) : real(asStored(path), ...rest),
);

for (const [owner, name] of [
  [fs, "existsSync"],
  [fs, "createReadStream"],
  ...["readFile", "stat", "mkdir", "unlink"].map((name) => [fs.promises, name]),
])
  wrap(owner, name, (real, path, ...rest) => real(asStored(path), ...rest));

syncBuiltinESMExports();
