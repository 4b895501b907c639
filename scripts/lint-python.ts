import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type Diagnostic, PositionEncoding, Workspace } from "@astral-sh/ruff-wasm-nodejs";

const RULES = ["E", "F", "W", "B", "UP", "SIM", "RUF"];
/** What ships must have type annotations too. */
const FOLDERS = { blender: [...RULES, "ANN"], "test/engine/blender": RULES };

for (const [folder, select] of Object.entries(FOLDERS)) {
  const settings = { "line-length": 120, "target-version": "py311", lint: { select, ignore: ["B905"] } };
  const ruff = new Workspace(settings, PositionEncoding.Utf16);
  for (const name of readdirSync(folder).filter((file) => file.endsWith(".py"))) {
    const path = join(folder, name);
    for (const { start_location, code, message } of ruff.check(readFileSync(path, "utf8")) as Diagnostic[]) {
      console.error(`${path}:${start_location.row}: ${code} ${message}`);
      process.exitCode = 1;
    }
  }
}
