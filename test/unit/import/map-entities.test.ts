import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { neighboursOf } from "../../../src/compile/world.ts";
import { buildParts, load } from "../../../src/index.ts";
import { toModel } from "../../../src/library/project.ts";
import { diskFiles, saveProject } from "../../../src/node/index.ts";
import { levelEntities, nodeNameOf } from "../../../src/resolve/entities/level-entities.ts";
import { runCommand } from "../../support/command.ts";
import { scratch } from "../../support/disk.ts";
import {
  LDTK_WORLD,
  ldtkLevel,
  ldtkReference,
  tiledMap,
  tiledObject,
  tiledProperty,
} from "../../support/formats/map-worlds.ts";
import { pathsUnder, refusal } from "../../support/formats/tile-maps.ts";
import { describePublicFiles } from "../../support/needs.ts";

/** Loads the first of some files. */
async function open(files, options = {}) {
  const folder = scratch(files);
  const parts = files["rules.json"] && join(folder, "rules.json");
  return (await load(diskFiles, join(folder, Object.keys(files)[0]), { parts, ...options })).project;
}

const entitiesOf = ({ layers }) => layers.flatMap(({ entities }) => [...entities]);

/** Each level as "name x,y: its neighbours". */
function worldOf(project) {
  const { levels } = toModel(project).project;
  return levels.map((level) => {
    const neighbours = neighboursOf(level, levels).map((each) => each.level.name);
    return `${level.name} ${level.place[0]},${level.place[2]}: ${neighbours.join(" ")}`.trim();
  });
}

const builtFrom = (project) => levelEntities(toModel(project), "2d", project.levels[0].layers);

describe("LDtk's entities", () => {
  it("are entities with references, points and typed fields", async () => {
    const project = await open({ "game.ldtk": LDTK_WORLD });
    expect(project.levels[0].layers[0].entities.get("Lever_l1")).toEqual({
      id: "Lever_l1",
      shape: { kind: "rectangle" },
      type: "Lever",
      at: [1, 0, 1],
      fields: {
        opens: { entity: "Gate_g1" },
        alerts: [{ entity: "Gate_g2", level: "Hill" }],
        route: [
          [0.5, 0.5],
          [2.5, -0.5],
        ],
        home: [[-0.5, -0.5]],
        speed: 3,
        item: "Key",
        size: [1, 1],
      },
    });
    expect(project.entities[0].fields).toEqual(
      expect.arrayContaining([
        { name: "speed", type: "float" },
        { name: "item", type: "enum", options: ["Sword", "Key"] },
      ]),
    );
    expect([project.levelFields, project.levels[0].fields]).toEqual([
      [{ name: "gravity", type: "float" }],
      { gravity: 2 },
    ]);
  });

  it("are still parts with LDtk's own values, and are listed once more as entities", async () => {
    const { list, problems } = buildParts(await open({ "game.ldtk": LDTK_WORLD }));
    const [{ parts, entities, fields }, { place }] = list.levels;
    expect(parts[0].properties).toMatchObject({
      opens: ldtkReference("g1", "cave"),
      home: { cx: 0, cy: 0 },
      gold: null,
    });
    expect(entities[0]).toMatchObject({
      id: "Lever_l1",
      layer: "Things",
      at: [1, 1],
      fields: { opens: { entity: "Gate_g1" } },
    });
    expect([parts.length, entities.length, fields, place]).toEqual([2, 2, { gravity: 2 }, [4, -1]]);
    expect(problems).toEqual([]);
  });

  it("are kept when the project is saved", async () => {
    const [project, folder] = [await open({ "game.ldtk": LDTK_WORLD }), scratch()];
    const levels = project.levels.map((level) => ({ ...level, file: `${level.name}.level.json` }));
    await saveProject({ ...project, levels }, folder);
    const saved = (await load(diskFiles, folder)).project;
    expect(saved.levels.map((level) => new Set(entitiesOf(level)))).toEqual(
      levels.map((level) => new Set(entitiesOf(level))),
    );
    expect([saved.entities, saved.levels[1].place]).toEqual([project.entities, [4, 0, -1]]);
    const { stdout } = await runCommand(["inspect", folder]);
    expect(stdout).toContain('  2 entities\n    Gate "Gate_g1" at (3, 1)\n    Lever "Lever_l1" at (1, 1)\n');
  });

  it("follow what a program does to them", async () => {
    const project = await open({ "game.ldtk": LDTK_WORLD });
    const { entities } = project.levels[0].layers[0];
    const lever = entities.get("Lever_l1");
    const { opens, ...others } = lever.fields;
    entities.set({ ...lever, at: [2, 0, 0], fields: { ...others, speed: 5 } });
    entities.delete("Gate_g1");
    const { parts } = buildParts(project).list.levels[0];
    expect(parts).toMatchObject([
      { x: 2, y: 0, object: { position: [32, 0] }, properties: { speed: 5, home: { cx: 0 } } },
    ]);
    expect(parts[0].properties).not.toHaveProperty("opens");
  });
});

describe("LDtk's worlds", () => {
  const at = (name, worldX, worldY, worldDepth = 0) => ldtkLevel(name, { worldX, worldY, worldDepth });
  const read = async (world) => worldOf(await open({ "game.ldtk": { defs: {}, ...world } }));

  it("make neighbours of levels whose declared sizes touch, though nothing is painted", async () => {
    const levels = [at("A", 0, 0), at("B", 64, 16), at("C", 0, 64)];
    expect(await read({ worldLayout: "GridVania", levels })).toEqual(["A 0,0: B", "B 4,1: A", "C 0,4:"]);
  });

  it.each([
    ["LinearHorizontal", ["A 0,0:", "B 8,0:"]],
    ["LinearVertical", ["A 0,0:", "B 0,6:"]],
  ])("lay %s levels out in order, and apart", async (worldLayout, world) => {
    expect(await read({ worldLayout, levels: [at("A", -1, -1), at("B", -1, -1)] })).toEqual(world);
  });

  it("keep other depths and other worlds apart", async () => {
    const worlds = [
      { identifier: "Day", worldLayout: "Free", levels: [at("Cellar", 0, 0, -1), at("House", 0, 0)] },
      { identifier: "Night", worldLayout: "Free", levels: [at("West", 0, 0), at("East", 64, 0)] },
    ];
    expect(await read({ worldLayout: null, worlds })).toEqual([
      "Cellar 0,34:",
      "House 0,0:",
      "West 0,68: East",
      "East 4,68: West",
    ]);
  });
});

describe("Tiled's objects", () => {
  const layer = (name, ...objects) => `<objectgroup name="${name}">${objects.join("")}</objectgroup>`;
  const targets = [
    tiledProperty("opens", "object", 3),
    tiledProperty("none", "object", 0),
    tiledProperty("shy", "object", 4),
  ];

  it("are where the player starts if their class or their name says so", async () => {
    const project = await open({
      "map.tmx": tiledMap(layer("Front", tiledObject('id="1" name="player" x="48" y="24"')), 24),
    });
    expect(buildParts(project).list.levels[0].spawn).toEqual([60, 36]);
  });

  it("refer to one another by ids that are unique, while their nodes keep their names", async () => {
    const front = layer("Front", tiledObject('id="1" name="Lever"', ...targets), tiledObject('id="2" name="Gate"'));
    const back = layer("Back", tiledObject('id="3" name="Gate" x="48"'), tiledObject('id="4" visible="0"'));
    const project = await open({ "map.tmx": tiledMap(front + back.replace(">", ' offsetx="24">'), 24) });
    expect(
      builtFrom(project).map((each) => [each.entity.id, nodeNameOf(each), each.entity.at[0], each.entity.fields]),
    ).toEqual([
      ["Lever", "Lever", 0, { opens: { entity: "Gate-2" } }],
      ["Gate", "Gate", 0, undefined],
      ["Gate-2", "Gate", 2, undefined],
    ]);
    expect(buildParts(project).list.levels[0].parts[0].properties).toEqual({ opens: 3, none: 0, shy: 4 });
  });

  it("give a script a reference or Tiled's number, as its variable asks", async () => {
    const properties = ["node", "number"].map((name) => tiledProperty(name, "object", 2));
    const lever = tiledObject('id="1" type="lever" height="48"', ...properties, tiledProperty("unset", "object", 0));
    const project = await open({
      "map.tmx": tiledMap(layer("All", lever, tiledObject('id="2" name="Gate"'))),
      "rules.json": { rules: [{ kind: "lever", grow: "column", scene: "lever.tscn", lengthProperty: "length" }] },
      "lever.tscn":
        '[gd_scene format=3]\n[ext_resource type="Script" path="lever.gd" id="1"]\n[node name="L" type="Node2D"]\nscript = ExtResource("1")\n',
      "lever.gd":
        "extends Node2D\n@export var node: Node2D\n@export var unset: Node2D\n@export var number: int\n@export var length: int\n",
    });
    expect(builtFrom(project)[0].entity.fields).toEqual({ node: { entity: "Gate" }, number: 2 });
    const folder = scratch();
    await saveProject({ ...project, levels: [{ ...project.levels[0], file: "map.level.json" }] }, folder);
    const saved = (await load(diskFiles, folder, { cellsOnly: true })).project;
    expect(saved.entities[0]).toEqual({ name: "lever", scene: "lever.tscn" });
    expect(saved.levels[0].layers[0].entities.get("Lever_1")).toMatchObject({ at: [0, 0, 2], fields: { length: 3 } });
  });

  it("of one kind get a field that suits them all", async () => {
    const fan = (id, speed, note) =>
      tiledObject(`id="${id}" type="fan"`, tiledProperty("speed", speed, 1), tiledProperty("note", note, 1));
    const project = await open({ "map.tmx": tiledMap(layer("All", fan(1, "int", "int"), fan(2, "float", "string"))) });
    expect(project.entities[0].fields).toEqual([
      { name: "note", type: "any" },
      { name: "speed", type: "float" },
    ]);
  });
});

describe("Tiled's worlds", () => {
  const music = `<properties>${tiledProperty("music", "string", "cave.ogg")}</properties>`;

  it("place the maps that they list and those that their patterns find", async () => {
    const project = await open({
      "land.world": `\uFEFF${JSON.stringify({
        maps: [{ fileName: "rooms\\start.tmx", x: -96, y: 0 }],
        patterns: [{ regexp: "p(-?\\d+)_(-?\\d+)\\.tmx", multiplierX: 96, multiplierY: 48, offsetY: 24 }],
      })}`,
      "rooms/start.tmx": tiledMap(`${music}<objectgroup/>`, 24),
      "p0_0.tmx": tiledMap("", 24),
      "p1_-2.tmx": tiledMap("", 24),
      "p0_0.tmx.bak": "",
      "other.tmx": "",
    });
    expect(worldOf(project)).toEqual(["start -4,0: p0_0", "p0_0 0,1: start", "p1_-2 4,-3:"]);
    expect(project.levels[0].fields).toEqual({ music: "cave.ogg" });
  });

  it.each([
    [{ maps: [{ fileName: "gone.tmx" }] }, "gone.tmx"],
    [{ maps: [{ x: 1 }] }, "fileName"],
    [{ patterns: [{ regexp: "p(\\d+" }] }, "is no regular expression"],
    [{ patterns: [{ regexp: "p(\\d+)" }] }, "needs two groups"],
    [{ patterns: [{ regexp: "q(\\d+)_(\\d+)" }] }, "No map beside it"],
    [{ patterns: [{ regexp: "p(\\d+)_(\\d+)", multiplierX: 1e9 }] }, 'the level "p1_0" is over 4,000,000 cells'],
  ])("%j is refused with its cause", async (world, cause) => {
    expect(await refusal(open({ "land.world": world, "p1_0.tmx": tiledMap() }))).toContain(cause);
  });
});

describePublicFiles("other people's LDtk worlds", (folder) => {
  it("have the neighbours that LDtk lists, and every reference", async () => {
    let references = 0;
    for (const path of pathsUnder(folder, /\.ldtk$/)) {
      const json = JSON.parse(new TextDecoder().decode(await diskFiles.read(path)));
      const { project } = await load(diskFiles, path, { cellsOnly: true });
      const { levels } = toModel(project).project;
      for (const [index, level] of levels.entries()) {
        const theirs = json.levels[index].__neighbours.filter(({ dir }) => !"<>".includes(dir));
        const ours = neighboursOf(level, levels).map((each) => json.levels[levels.indexOf(each.level)].iid);
        expect(new Set(ours), `${path} ${level.name}`).toEqual(new Set(theirs.map(({ levelIid }) => levelIid)));
      }
      const count = (value, key) => JSON.stringify(value).split(`"${key}":`).length - 1;
      const objects = levels.flatMap(({ layers }) => layers.flatMap((layer) => layer.objects));
      const found = count(levels.map(entitiesOf), "entity");
      expect(found, path).toBe(
        count(
          objects.map(({ properties }) => properties),
          "entityIid",
        ),
      );
      references += found;
    }
    expect(references).toBeGreaterThan(10);
  });
});
