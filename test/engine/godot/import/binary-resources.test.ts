import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { readDocument } from "../../../../src/formats/import/godot/document.ts";
import { GamePaths } from "../../../../src/formats/import/godot/game-paths.ts";
import { GameSearch } from "../../../../src/formats/import/godot/game-search.ts";
import { readLook } from "../../../../src/formats/import/godot/scenes/look.ts";
import { readersFor, readScene } from "../../../../src/formats/import/godot/scenes/read-scene.ts";
import { Constructed } from "../../../../src/formats/import/godot/values.ts";
import { build, diskFiles } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

/** A document's sections, with each id replaced by the place of its section, and numbers cut to 32 bits. */
function contentOf({ sections }) {
  const placeOf = (tag, id) => sections.findIndex((each) => each.tag === tag && each.attributes.get("id") === id);
  const plain = (value) => {
    if (value instanceof Map) return [...value].map(plain).sort();
    if (Array.isArray(value)) return value.map(plain);
    if (!(value instanceof Constructed)) return typeof value === "number" ? Math.fround(value) : value;
    const tag = { SubResource: "sub_resource", ExtResource: "ext_resource" }[value.type];
    return [value.type, tag ? placeOf(tag, value.args[0]) : plain(value.args)];
  };
  // A text scene repeats the ids of a node's parents, which only help to find one that was renamed.
  const kept = ({ values }) => new Map([...values].filter(([key]) => !/^(id|format)$|id_path$/.test(key)));
  return sections.map(({ tag, attributes, properties }) => [tag, plain(kept(attributes)), plain(properties.values)]);
}

describeWith("godot", "Godot's binary files", (godot) => {
  const game = scratch({ "project.godot": "config_version=5\n" });
  const read = async (name) => contentOf(await readDocument(diskFiles, join(game, name)));
  let uid = "";
  beforeAll(() => {
    ({ uid } = askGodot(godot, game, "import/save_binary.gd", {}));
  });

  it.each([
    ["values", "res"],
    ["base", "scn"],
    ["heir", "scn"],
  ])("read as the text that Godot saves of %s, compressed or not", async (stem, ending) => {
    const [heading, ...text] = await read(`${stem}.t${ending}`);
    expect(await read(`${stem}.${ending}`)).toEqual([heading, ...text]);
    expect(readFileSync(join(game, `${stem}-compressed.${ending}`), "latin1")).toMatch(/^RSCC/);
    expect((await read(`${stem}-compressed.${ending}`)).slice(1)).toEqual(text);
  });

  it("are found by their uid", async () => {
    expect(await new GameSearch(diskFiles).fileOfUid(game, uid)).toMatch(/values-compressed\.res$/);
  });

  it("give an entity its fields and its look", async () => {
    const readers = readersFor(new GamePaths(diskFiles, game, []));
    const { scene } = await readScene(readers, join(game, "heir-compressed.scn"));
    expect(scene.fields.map(({ name }) => name)).toContain("target");
    // The arm of the base scene and that of its twin are a box each.
    expect((await readLook(readers.resources, join(game, "heir-compressed.scn"))).mesh).toHaveLength(24);
  });

  it("are copied out of their game with all that they need, and load there", async () => {
    const entity = { id: "one", type: "heir", at: [0, 0, 0] };
    const level = { format: 2, name: "hall", layers: [{ name: "Things", entities: [entity] }] };
    const entities = [{ name: "heir", scene: "res://heir-compressed.scn" }];
    writeFileSync(join(game, "hall.level.json"), JSON.stringify(level));
    writeFileSync(join(game, "tilewright.json"), JSON.stringify({ format: 2, entities, levels: ["hall.level.json"] }));
    const out = scratch();
    await build(game, out);
    const scene = "assets/heir-compressed.tscn";
    const { scenes } = askGodot(godot, out, "import/list_exports.gd", { scenes: [scene] });
    expect(scenes[scene]).toMatchObject([{ name: "target" }, { name: "speed", value: 3 }]);
    expect(readFileSync(join(out, "assets/base.tscn"), "utf8")).toContain("speed = 3.0");
    expect(readFileSync(join(out, "assets/shared.material"))).toEqual(readFileSync(join(game, "shared.material")));
  });
});
