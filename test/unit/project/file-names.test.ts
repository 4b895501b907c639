import { renameSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { distinctNames, fileStem } from "../../../src/base/names.ts";
import { locate } from "../../../src/formats/import/godot/paths.ts";
import { readObj } from "../../../src/formats/import/obj/read.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { filesOf } from "../../support/formats/tile-maps.ts";

describe("names", () => {
  it("a file is found by Windows separators, and in another case or Unicode form", async () => {
    const folder = scratch({ "art/a": "" }).replaceAll("\\", "/");
    renameSync(join(folder, "art/a"), join(folder, "art/Pre\u0301 1.PNG"));
    expect(await locate(diskFiles, `${folder}/maps/a.tmx`, "..\\art\\pré 1.png")).toBe(`${folder}/art/Pre\u0301 1.PNG`);
  });

  it("give file names that stay in their folder, and apart on every system", () => {
    const names = ["../a", "..\\a", "Σς", "σσ", "é", "e\u0301", "<b>", "COM¹", "nul .x", "__proto__"];
    const stems = ["__a", "__a-2", "Σς", "σσ-2", "é", "é-2", "_b_", "_COM¹", "_nul .x", "__proto__"];
    expect(distinctNames(names, fileStem)).toEqual(stems);
  });

  it("of two OBJ libraries, the first that has a material gives it", async () => {
    const files = filesOf({
      "a.obj": "mtllib a.mtl b.mtl\nusemtl m\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3",
      "a.mtl": "newmtl m\nKd 1 0 0",
      "b.mtl": "newmtl m\nKd 0 1 0",
    });
    expect((await readObj(files, "a.obj")).models[0].mesh[0].material.color).toEqual([1, 0, 0, 1]);
  });
});
