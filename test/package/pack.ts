import { execSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

/** Runs a line in the shell and returns what it prints. If it fails, the error has all of its output. */
export function run(command, cwd) {
  try {
    return execSync(command, { cwd, encoding: "utf8", stdio: "pipe" });
  } catch ({ stdout, stderr }) {
    throw new Error(`${command}\n${stdout}${stderr}`);
  }
}

/**
 * Gives all of the package's tests one `repository` and one `tarball`. Both are made from a copy of the files as they
 * are now, since packing builds dist/ again, which would disturb other tests.
 */
export default function pack({ provide }) {
  const [repository, packed] = ["repository", "tarball"].map((name) =>
    mkdtempSync(join(tmpdir(), `tilewright-${name}-`)),
  );
  const files = run("git ls-files -z --cached --others --exclude-standard").split("\0");
  for (const file of files.filter((file) => file && existsSync(file))) cpSync(file, join(repository, file));
  run(
    'git init -q && git add -A && git -c user.name=test -c user.email=test@example.com commit -q -m "Copy"',
    repository,
  );
  symlinkSync(resolve("node_modules"), join(repository, "node_modules"), "junction");
  run(`npm pack --pack-destination "${packed}"`, repository);
  provide("repository", repository);
  provide("tarball", join(packed, readdirSync(packed)[0]));
  return () => {
    for (const folder of [repository, packed]) rmSync(folder, { recursive: true, force: true });
  };
}
