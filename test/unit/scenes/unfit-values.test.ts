/** Values that Godot would ignore, or fail to load, with no word of why. */
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { build } from "../../../src/node/index.ts";
import { scratch } from "../../support/disk.ts";
import { sceneWith } from "../../support/projects/game-scenes.ts";

const CHEST = `class_name Chest extends StaticBody3D
@export var friend: Chest
@export var route: Path3D
@export var bodies: Array[PhysicsBody3D]
@export var turn: Quaternion
@export var room: AABB
@export var stock: Dictionary
@export var bytes: PackedByteArray
@export var loot: PackedScene
`;

function projectWith(entities, scene = "chest.tscn") {
  const placed = entities.map((entity, index) => ({ id: `e${index}`, type: "chest", at: [0, 0, 0], ...entity }));
  return scratch({
    "tilewright.json": { format: 2, entities: [{ name: "chest", scene }], levels: ["a.json"] },
    "a.json": { format: 2, name: "a", layers: [{ name: "Things", entities: placed }] },
    "chest.tscn": sceneWith("chest.gd", "StaticBody3D"),
    "chest.gd": CHEST,
    "notes.txt": "",
  });
}

async function built(entities) {
  const out = scratch();
  const { problems } = await build(projectWith(entities), out);
  return { messages: problems.map(({ message }) => message), scene: readFileSync(join(out, "a.tscn"), "utf8") };
}

it("a reference to a node of another class is a warning", async () => {
  const [chest, marker, path] = ["e0", "e1", "e2"].map((entity) => ({ entity }));
  const good = { friend: chest, route: path, bodies: [chest] };
  const bad = { friend: marker, route: chest, bodies: [path] };
  const { messages } = await built([{ fields: good }, { type: "marker" }, { type: "path" }, { fields: bad }]);
  expect(messages.map((message) => /"e3": (.*), so Godot/.exec(message)[1])).toEqual([
    '"friend" points at "e1", which is no Chest',
    '"route" points at "e0", which is no Path3D',
    '"bodies" points at "e2", which is no PhysicsBody3D',
  ]);
});

it("Godot's other types of value are written as such, and a value that they cannot take is a warning", async () => {
  const { messages, scene } = await built([
    { fields: { turn: [0, 1, 0, 0], room: [0, 0, 0, 1, 2, 3] } },
    { fields: { room: [1, 2], stock: [1], bytes: [300], loot: "notes.txt" } },
  ]);
  expect(scene).toContain("turn = Quaternion(0, 1, 0, 0)\nroom = AABB(0, 0, 0, 1, 2, 3)");
  expect(messages.map((message) => /Give .*/.exec(message)[0])).toEqual([
    "Give a list of 6 numbers, as a scene file has them.",
    "Give an object in { }.",
    "Give at least 0 and at most 255.",
    expect.stringContaining("Give a file that ends in .tscn"),
  ]);
});

it("a built-in type's node gets only what it can take", async () => {
  const { messages, scene } = await built([
    { type: "trigger", fields: { size: [-1, 1, 2] } },
    { type: "sound", fields: { file: "notes.txt" } },
  ]);
  expect([messages.length, scene.includes("stream =")]).toEqual([2, false]);
  expect(scene).toContain("size = Vector3(0.01, 1, 2)");
});

it("a script that is named in place of its scene stops a build for Godot", async () => {
  await expect(build(projectWith([{}], "chest.gd"), scratch())).rejects.toThrow("chest.gd is not a Godot scene");
});

it("a res:// path with no game to look in says so", async () => {
  const { problems } = await build(projectWith([{}], "res://things/chest.tscn"), join(scratch(), "a.glb"));
  expect(problems[0].message).toContain("since no Godot project is known");
});

it("a copied script that was edited names its original", async () => {
  const [folder, out] = [projectWith([{}]), scratch()];
  await build(folder, out);
  writeFileSync(join(out, "assets/chest.gd"), "extends StaticBody3D\n");
  expect((await build(folder, out)).problems[0].message).toContain(`It is a copy of ${join(folder, "chest.gd")}`);
});

it("a base class that no script has is named", async () => {
  const folder = projectWith([{}]);
  writeFileSync(join(folder, "chest.gd"), "extends Interactabl\n");
  expect((await build(folder, scratch())).problems[0].message).toContain("it extends Interactabl, but no script has");
});

it("a part's property that its scene lacks is a warning in format 1 only if it looks like a slip", async () => {
  const warningsOf = async (more) => {
    const rules = [{ kind: "lift", scene: "lift.tscn", properties: { sped: 1, reward: 2, pause: 9 } }];
    const folder = scratch({
      "tilewright.json": { format: 1, parts: { rules }, levels: ["a.json"], ...more },
      "a.json": { format: 1, name: "a", view: "side", layers: [{ name: "Icons", cells: [[0, 0, 1, "lift"]] }] },
      "lift.tscn": sceneWith("lift.gd", "Node2D"),
      "lift.gd": "extends Node2D\n@export var speed := 1\n@export_range(0, 5) var pause := 1\n",
    });
    return (await build(folder, scratch())).problems.map(
      ({ message }) => /: "Lift_0_0": [^"]*"(\w+)"/.exec(message)[1],
    );
  };
  expect(await warningsOf({})).toEqual(["sped"]);
  expect(await warningsOf({ entities: [{ name: "sign" }] })).toEqual(["sped", "reward", "pause"]);
});
