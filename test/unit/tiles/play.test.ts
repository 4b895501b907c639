import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { compileLevel2D } from "../../../src/compile/level-2d.ts";
import { SideGame } from "../../../src/editor/core/play-2d/side-game.ts";
import { Stage } from "../../../src/editor/core/play-2d/stage.ts";
import { TopDownGame } from "../../../src/editor/core/play-2d/top-down-game.ts";
import { WaysOut } from "../../../src/editor/core/ways-out.ts";
import { saveProject } from "../../../src/node/index.ts";
import { Driver, editFolder } from "../../support/editor-core.ts";
import { layer2d, project2d, savedWithSheets, TERRAIN } from "../../support/projects/projects-2d.ts";

const { parts: PARTS } = JSON.parse(readFileSync("examples/platformer/tilewright.json", "utf8"));
const polygon = (text) => text.split(" ").map((point) => point.split(",").map(Number));
const BOX = polygon("0,0 16,0 16,16 0,16");
const SHAPES = [
  { points: BOX },
  { points: polygon("0,16 16,0 16,16") },
  { points: polygon("0,0 16,0 16,4 0,4"), oneWay: true },
  { points: BOX, velocity: [32, 0] },
  { points: BOX, layers: 2 },
];
const TILESET = {
  name: "set",
  sheet: "grass.png",
  tileSize: [16, 16],
  tiles: SHAPES.map((shape, column) => ({ tile: [column, 0], collision: [shape] })),
};
const tile = (column, more = {}) => ({ family: "set", tile: [column, 0], ...more });
const LEGEND = {
  "#": tile(0),
  "/": tile(1),
  L: tile(1, { flip: 1 }),
  "-": tile(2),
  ">": tile(3),
  "2": tile(4),
  _: tile(5),
  g: "turf",
  m: "moving_platform",
  "|": "lift",
  o: "coin",
  D: "door",
  "~": "waves",
};

const RAFT = `[gd_scene format=3]
[ext_resource type="Script" path="raft.gd" id="1"]
[sub_resource type="RectangleShape2D" id="s"]
size = Vector2(32, 8)
[node name="Raft" type="AnimatableBody2D"]
script = ExtResource("1")
[node name="Shape" type="CollisionShape2D" parent="."]
position = Vector2(0, 4)
shape = SubResource("s")
`;

async function stageOf(rows, { view = "side", prepare = (_project, _folder) => {} } = {}) {
  const settings = {
    view,
    tilesets: [TILESET],
    terrain: [{ ...TERRAIN[0], name: "turf" }],
    parts: PARTS,
    tileSize: [16, 16],
  };
  const [folder, project] = [
    await savedWithSheets(project2d([])),
    project2d([layer2d("Ground", rows, LEGEND)], settings),
  ];
  cpSync("examples/platformer/parts", join(folder, "parts"), { recursive: true });
  prepare(project, folder);
  await saveProject(project, folder);
  const { editor } = await editFolder(folder);
  const { level, shownLayers: layers } = editor.document;
  return Object.assign(new Stage(editor, compileLevel2D(editor, { level, layers })), { editor });
}

/** A side view, whose player stands on the bottom of a cell. Places are in cells. */
async function play(rows, [x, y], options = undefined) {
  const game = new SideGame(await stageOf(rows, options), [16 * x + 8, 16 * y + 16]);
  const feet = () => game.runner.feet.map((pixels) => pixels / 16);
  const hold = (seconds, { stick = 0, jump = false } = {}) =>
    Array.from({ length: Math.round(seconds * 60) }, () => {
      game.advance(1 / 60 + 1e-9, { stick, jump });
      return { at: feet(), isOnFloor: game.runner.floor !== undefined };
    });
  hold(0.1);
  return { game, feet, hold };
}

const near = (x, y) => [expect.closeTo(x, 1), expect.closeTo(y, 2)];

describe("the editor's play of a side view", () => {
  it("runs at full speed across the seams between tiles, and stops at a wall", async () => {
    const { hold, feet } = await play("...........#\n############", [0, 0]);
    const run = hold(1.2, { stick: 1 }).slice(10);
    for (const [index, { at }] of run.slice(1).entries()) expect(at[0] - run[index].at[0]).toBeCloseTo(6.5 / 60, 5);
    hold(1, { stick: 1 });
    expect(feet()).toEqual(near(10.75, 1));
  });

  it("keeps to the ground over a hill whose far side is flipped tiles, and does not slide on it", async () => {
    const hill = ".../#L....\n../###L...\n##########";
    const { hold, feet } = await play(hill, [0, 1]);
    const run = hold(2.5, { stick: 1 });
    expect(run.every(({ isOnFloor }) => isOnFloor)).toBe(true);
    expect(Math.min(...run.map(({ at }) => at[1]))).toBeCloseTo(0, 2);
    expect(feet()).toEqual(near(9.7, 2));

    const still = await play(hill, [2, 0]);
    still.hold(2);
    expect(still.feet()[0]).toBe(2.5);
  });

  it("jumps through a one-way tile and lands on it, but not through a solid one", async () => {
    const rows = "-.#\n...\n###";
    const [through, under] = [await play(rows, [0, 1]), await play(rows, [2, 1])];
    for (const { hold } of [through, under]) hold(1, { jump: true });
    expect([through.feet(), under.feet()]).toEqual([near(0.5, 0), near(2.5, 2)]);
  });

  it("jumps lower if the key is let go", async () => {
    const heightOf = async (seconds) => {
      const { hold } = await play("###", [1, -1]);
      return -Math.min(...[...hold(seconds, { jump: true }), ...hold(1)].map(({ at }) => at[1]));
    };
    expect(await heightOf(1)).toBeCloseTo(2.5, 1);
    expect(await heightOf(0.05)).toBeLessThan(1.5);
  });

  it("stands on terrain, and is carried by a conveyor", async () => {
    const { hold, feet } = await play(">>gggg", [0, -1]);
    hold(3);
    expect(feet()).toEqual([expect.closeTo(2.1, 0), expect.closeTo(0, 2)]);
  });

  it.each([
    ["tiles without collision", "___", {}],
    ["tiles on another collision layer than most", "222..#", {}],
    ["a layer that does not collide", "###", { collides: false }],
  ])("falls through %s, and starts again", async (_, rows, style) => {
    const prepare = ({ levels }) => Object.assign(levels[0].layers[0], { style });
    const depths = (await play(rows, [1, -1], { prepare })).hold(1).map(({ at }) => at[1]);
    expect(Math.max(...depths)).toBeGreaterThan(3);
    expect(depths.some((depth, index) => depth < depths[index - 1] - 3)).toBe(true);
  });

  it("stands on a layer where its offset puts it", async () => {
    const prepare = ({ levels }) => Object.assign(levels[0].layers[0], { style: { offset: [160, 8] } });
    const { hold, feet } = await play("###", [11, -1], { prepare });
    hold(1);
    expect(feet()).toEqual(near(11.5, 0.5));
  });

  it("starts on top of the ground that it is put into", async () => {
    const { hold, feet } = await play("###\n###\n###", [1, 2]);
    hold(0.5);
    expect(feet()).toEqual(near(1.5, 0));
  });

  it("rides a moving platform there and back, and a lift up and down", async () => {
    const across = (await play("mm....#", [0, -1])).hold(5);
    expect(across.every(({ at, isOnFloor }) => isOnFloor && Math.abs(at[1]) < 0.01)).toBe(true);
    expect(Math.max(...across.map(({ at }) => at[0]))).toBeCloseTo(3.5, 1);

    const ride = (await play("|.\n|.\n|.\n.#", [0, 2])).hold(4.5);
    expect(ride.every(({ isOnFloor }) => isOnFloor)).toBe(true);
    expect(Math.min(...ride.map(({ at }) => at[1]))).toBeCloseTo(0, 1);
    expect(ride.at(-1).at[1]).toBeCloseTo(3, 1);
  });

  it("takes a coin for good, opens a door while near it, and is sent back by waves", async () => {
    const { game, hold, feet } = await play(".o...D.....\n#########~~", [0, 0]);
    const gone = () => game.gone.map(({ of }) => of.entity.type);
    hold(0.65, { stick: 1 });
    expect(gone()).toEqual(["coin", "door"]);
    hold(0.6, { stick: 1 });
    expect(gone()).toEqual(["coin"]);
    hold(0.3, { stick: 1 });
    hold(0.5);
    expect(feet()[0]).toBeLessThan(1.5);
  });

  it("stands on the colliders of a game's own scene, and rides it along the field that its type names", async () => {
    const prepare = (project, folder) => {
      writeFileSync(join(folder, "raft.gd"), "extends AnimatableBody2D\n@export var to := Vector2(48, 0)\n");
      writeFileSync(join(folder, "raft.tscn"), RAFT);
      project.entities = [{ name: "raft", scene: "raft.tscn", standIn: { travel: "to", inPixels: true } }];
      project.levels[0].layers[0].entities.set({ id: "raft_1", type: "raft", at: [2.5, 0, 0] });
    };
    const { hold, feet } = await play("#.......#", [2, -1], { prepare });
    hold(1.9);
    expect(feet()).toEqual(near(5.5, 0));
  });

  it("leaves by a level's side at any height above the next level's ground, and keeps its speed", () => {
    const project = project2d([layer2d("Ground", "###", LEGEND)], { view: "side", tilesets: [TILESET] });
    const [first] = project.levels;
    first.place = [0, 0, 0];
    project.levels.push({ ...first, name: "next", file: "next.level.json", place: [3, 0, 0] });
    const waysOut = new WaysOut(new Driver(project).editor);
    expect(waysOut.from([2, 0, -2], [0.7, 0, 0])).toBeUndefined();
    expect(waysOut.from([2.7, 0, -2], [0.7, 0, 0], [9, -5])).toMatchObject({
      level: { name: "next" },
      at: [expect.closeTo(0.4), 0, -2],
      velocity: [9, -5],
    });
  });
});

describe("the editor's play from above", () => {
  const walk = async (rows, from, step, prepare = undefined) => {
    const stage = await stageOf(rows, { view: "top", prepare });
    const game = new TopDownGame(stage.editor, stage, from);
    game.walk(step);
    return game.position;
  };

  it("slides along solid tiles, and stays within a level that has no terrain", async () => {
    expect(await walk("__#_\n__#_\n__#_", [0.5, 0.5], [6, 3])).toEqual(near(1.7, 2.7));
  });

  it("is stopped by tiles of another collision layer where most solid tiles are on that", async () => {
    expect(await walk("__2_", [0.5, 0.5], [6, 0])).toEqual(near(1.7, 0.5));
    expect(await walk("__2_#", [0.5, 0.5], [6, 0])).toEqual(near(3.7, 0.5));
  });

  it("is stopped by tiles that lie on terrain", async () => {
    const prepare = ({ levels }) => levels[0].layers.push(layer2d("Things", "..#", LEGEND));
    expect(await walk("gggg", [0.5, 0.5], [3, 0], prepare)).toEqual(near(1.7, 0.5));
  });

  it("walks across the screen on an isometric grid", async () => {
    const prepare = ({ levels }) => Object.assign(levels[0], { grid: { shape: "isometric", tileSize: [32, 16] } });
    expect(await walk("___\n___\n___", [0.5, 2.5], [1, 0], prepare)).toEqual(near(1.5, 1.5));
  });
});
