import { execSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** A build starts by removing dist/, and this is the last file that it writes there. */
const LAST_BUILT = "dist/app/licenses.txt";

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** Folders count as sources, since removing or renaming a file changes only its folder. */
function isStale() {
  const sources = readdirSync("src", { recursive: true }).map((path) => join("src", path));
  const settings = ["scripts/build.ts", "package.json", "package-lock.json", "tsconfig.json", "tsconfig.build.json"];
  return ["src", ...sources, ...settings].some((path) => changedAt(path) >= changedAt(LAST_BUILT));
}

/** Brings dist/ up to date, and makes one folder for all that the tests write, which is removed when they end. */
export default function setup() {
  // Vitest sets NODE_ENV to "test", with which Vite would not build what is released.
  if (isStale())
    execSync("npm run build", { stdio: ["ignore", 2, 2], env: { ...process.env, NODE_ENV: "production" } });
  const scratch = mkdtempSync(join(tmpdir(), "tilewright-test-"));
  process.env.TILEWRIGHT_TEST_SCRATCH = scratch;
  return () => rmSync(scratch, { recursive: true, force: true });
}
