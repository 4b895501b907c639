import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { scratch, tilewright, writeHeights } from "../../support/disk.ts";

it("a problem has the same code and fix in the library and on the command line, which alone names the flag", async () => {
  const folder = scratch({ "hill.glb": "someone's own" });
  const [image, output] = [await writeHeights(join(folder, "hill.png"), 1, 1, () => 1), join(folder, "hill.glb")];
  const [problem] = await build(image, output).catch((error) => error.problems);
  expect(problem).toMatchObject({ code: "file-not-ours", severity: "error", fix: { kind: "overwrite" } });
  expect(problem.message).toMatch(/Move it away\.$/);
  expect(tilewright(["build", image, "-o", output, "--json"]).json.problems).toEqual([
    { ...problem, message: `${problem.message} To overwrite it, add --force.` },
  ]);
});

it("the command line adds the flag that helps, by the problem's code", async () => {
  const image = await writeHeights(join(scratch(), "void.png"), 1, 1, () => 0);
  expect(tilewright(["inspect", image]).stderr).toMatch(/use more heights\. --heights sets how many there are\.\n$/);
});
