import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { loadInput } from "../../../src/load/load.ts";
import { importProject } from "../../../src/node/commands/import/import-project.ts";
import { build, diskFiles } from "../../../src/node/index.ts";
import { drawing, scratch, writePixels } from "../../support/disk.ts";
import { base64, HEAD, node, OTHERS } from "../../support/formats/godot-tile-maps.ts";
import { messages } from "../../support/formats/tile-maps.ts";
import { csv, layer, tileset, tmx } from "../../support/formats/tiled-maps.ts";

/** Writes some files and a sheet, and returns the path of the first. */
async function written(files, sheet = "art.png") {
  const folder = scratch(files);
  await writePixels(
    join(folder, sheet),
    drawing(64, 64, (x, y) => [x, y, 0]),
  );
  return join(folder, Object.keys(files)[0]);
}

async function imported(map, options = {}) {
  const folder = scratch();
  const { problems } = await importProject(map, folder, options);
  return { ...(await loadInput(diskFiles, folder)), warnings: messages(problems) };
}

function compiled(loaded) {
  const [level] = loaded.project.levels;
  return compileLevel2D(loaded, { level, layers: level.layers });
}

const GROUND = layer(csv([1, 1, 1, 1, 1, 1]));
const PLAIN = tmx(tileset('firstgid="1"') + GROUND);

describe("the start of a map", () => {
  it.each([
    ["a square grid", 'orientation="orthogonal"', "", [2, 1]],
    ["an isometric grid", 'orientation="isometric"', "", [2, 1]],
    ["a layer that is moved", 'orientation="orthogonal"', 'offsetx="-16"', [1, 1]],
  ])("is at its player on %s, before and after import", async (_, grid, offset, cell) => {
    const player = `<objectgroup ${offset}><object name="Player" x="40" y="24"><point/></object></objectgroup>`;
    const map = await written({
      "a.tmx": tmx(tileset('firstgid="1"') + GROUND + player, `${grid} width="3" height="2"`),
    });
    expect(compiled(await loadInput(diskFiles, map)).start).toEqual(cell);
    expect(compiled(await imported(map)).start).toEqual(cell);
  });
});

describe("the view of a map", () => {
  const viewOf = async (text, options) =>
    (await imported(await written({ "a.tmx": text }), options)).project.levels[0].view;

  it("is from the side if a tile is one-way, unless another is asked for", async () => {
    const plank = '<tile id="0" type="one-way"><objectgroup><object width="16" height="4"/></objectgroup></tile>';
    const withPlank = tmx(tileset('firstgid="1"', plank) + GROUND);
    expect([await viewOf(PLAIN), await viewOf(withPlank)]).toEqual(["top", "side"]);
    expect([await viewOf(PLAIN, { view: "side" }), await viewOf(withPlank, { view: "top" })]).toEqual(["side", "top"]);
  });

  it("cannot be asked of a project, which has its own", async () => {
    const folder = scratch();
    await importProject(await written({ "a.tmx": PLAIN }), folder, {});
    expect((await loadInput(diskFiles, folder, { view: "side" })).problems).toMatchObject([{ code: "unused-option" }]);
  });
});

describe("an import", () => {
  it("joins an IntGrid's walls into boxes once they are solid", async () => {
    const walls = { __identifier: "Walls", __type: "IntGrid", __cWid: 3, __cHei: 2, __gridSize: 16, layerDefUid: 1 };
    const ldtk = {
      defs: { layers: [{ uid: 1, identifier: "Walls", intGridValues: [{ value: 1, identifier: "wall" }] }] },
      levels: [{ identifier: "Cave", layerInstances: [{ ...walls, intGridCsv: [1, 1, 1, 1, 1, 1] }] }],
    };
    const loaded = await imported(await written({ "a.ldtk": ldtk }));
    Object.assign(loaded.project.parts.rules[0], { ignore: undefined, collision: "solid" });
    expect(compiled(loaded).layers[0].parts).toMatchObject([{ part: { kind: "wall", length: 3, height: 2 } }]);
  });

  it("says once that cells are left out, however many layers have some", async () => {
    const map = await written({ "a.tmx": tmx(tileset('firstgid="1"', "", "gone.png") + GROUND + GROUND) });
    const { warnings } = await imported(map);
    expect(warnings.filter((each) => each.includes("left out"))).toEqual([expect.stringContaining("12 cells")]);
  });

  it("names the nodes of a Godot scene that it leaves out", async () => {
    const scene = `${HEAD}${node("Map", "TileMapLayer", base64([[0, 0, 0, 0, 0, 0]]))}
[node name="Empty" type="Node2D" parent="."]
[node name="Coins" type="Node2D" parent="."]
[node name="Coin" type="Area2D" parent="Coins"]
[node name="Lamp" type="PointLight2D" parent="Map"]
`;
    const map = await written({ "a.tscn": scene, "project.godot": "", ...OTHERS }, "icons.png");
    expect((await imported(map)).warnings).toEqual([expect.stringContaining('and not "Lamp", "Coins".')]);
  });

  it("does not take the sheets in a map's folder for heightmaps", async () => {
    const folder = join(await written({ "a.tmx": PLAIN }), "..");
    await expect(imported(folder)).rejects.toThrow(/Name a map in it, such as .*a\.tmx/);
  });
});

it("a build does not say that the files of a map's Tiled project come from outside it", async () => {
  const map = await written({
    "maps/a.tmx": tmx(tileset('firstgid="1"', "", "../art.png") + GROUND),
    "a.tiled-project": {},
  });
  expect((await build(map, scratch())).outside).toBeUndefined();
});
