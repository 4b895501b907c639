import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch, tilewright } from "../../support/disk.ts";

it("--starter writes the Blender script", () => {
  const cwd = scratch();
  expect(tilewright(["texture", "--starter", "-o", "."], cwd).status).toBe(0);
  expect(readFileSync(join(cwd, "texture_array.py"))).toEqual(readFileSync("blender/texture_array.py"));
});
