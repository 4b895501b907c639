import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { COLOR, NORMAL, UV } from "../../../src/geometry/vertex.ts";
import { readModels } from "../../../src/load/assets/models.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { readFile } from "../../support/formats/gltf-files.ts";

const POINTS = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

it.each([
  ["latin1", ""],
  ["utf8", "\ufeff"],
  ["utf16le", "\ufeff"],
])("an OBJ and its materials are read in %s", async (encoding, mark) => {
  const folder = scratch();
  const obj = `# Créé le 3 février\nmtllib a.mtl\no pavé\n${POINTS}usemtl béton\nf 1 2 3\n`;
  writeFileSync(join(folder, "a.obj"), mark + obj, encoding);
  writeFileSync(join(folder, "a.mtl"), `${mark}newmtl béton\nKd 1 0 0\n`, encoding);
  expect(await readModels(diskFiles, join(folder, "a.obj"))).toMatchObject({
    models: [{ name: "pavé", mesh: [{ material: { name: "béton", color: [1, 0, 0, 1] } }] }],
    problems: [],
  });
});

it.each(["nan", "-nan(ind)", "-1.#IND00", "inf"])("a normal of %s gives way to its face's", async (word) => {
  const text = `${POINTS}vn ${word} ${word} ${word}\nvt ${word} 1\nf 1/1/1 2/1/1 3/1/1\n`;
  const [corner] = (await readFile(text, "a.obj")).models[0].mesh[0].corners;
  expect([corner.slice(NORMAL, COLOR), corner.slice(UV)]).toEqual([
    [0, 0, 1],
    [0, 0],
  ]);
});
