import { expect, it } from "vitest";
import { entityProblems } from "../../../src/compile/entity-problems.ts";
import { readValue } from "../../../src/model/entities/field-values.ts";
import { partDefinition, storedValue } from "../../../src/resolve/entities/definitions.ts";
import { levelEntities } from "../../../src/resolve/entities/level-entities.ts";
import { gameOf, levelWith } from "../../support/projects/entities.ts";

function problemsOf(entities, { others = [], level = {}, project = {}, withHidden = false } = {}) {
  const source = gameOf([levelWith("town", entities, level), ...others], project);
  const [town] = source.project.levels;
  return entityProblems(source, { level: town, withHidden }, levelEntities(source, town.kind, town.layers));
}
const chest = (fields, id = "a") => ({ id, type: "chest", fields });
const messagesOf = (...args) => problemsOf(...args).map(({ message }) => message.replace("town.level.json: ", ""));

it("good values, and a node's own properties, are no problem", () => {
  expect(problemsOf([chest({ gold: 100, weight: 2, key: { entity: "a" }, loot: [null], visible: false })])).toEqual([]);
});

it("a field that the scene lacks is reported once, with the nearest field and a fix", () => {
  const [problem, ...others] = problemsOf([chest({ glod: 1 }), chest({ glod: 2 }, "b")]);
  expect([problem, others]).toEqual([
    {
      code: "unknown-field",
      severity: "warning",
      message:
        'town.level.json: "a" and 1 more: there is no field "glod" in chest.tscn. The nearest is "gold". Its value is kept until you move or remove it.',
      file: "town.level.json",
      level: "town",
      entity: "a",
      fix: { kind: "rename-field", type: "chest", from: "glod", to: "gold" },
    },
    [],
  ]);
});

it("the fix for a far name offers only a field that is free and can hold the value", () => {
  const fixes = [{ mass: 1.5 }, { mass: 1.5, weight: 1 }, { motto: "Hello" }].map(
    (fields) => problemsOf([chest(fields)])[0].fix.to,
  );
  expect(fixes).toEqual(["weight", undefined, undefined]);
});

it("a value of the wrong type, or past its limits, says what to give", () => {
  expect(messagesOf([chest({ gold: 2.5, loot: [3] }), chest({ gold: 101 }, "b")])).toEqual([
    '"a": "gold" is 2.5, so the default is used. Give a whole number.',
    '"a": "loot" is [3], so the default is used. Give a list in which each item is an entity, such as { "entity": "key_1" }.',
    '"b": "gold" is 101, which is past its limits. Give at least 0 and at most 100.',
  ]);
});

it("a broken reference names a close id, or the level that has that id", () => {
  const others = [levelWith("cave", [{ id: "treasure" }])];
  const loot = [
    { entity: "key_2" },
    { entity: "treasure" },
    { entity: "treasure", level: "cove" },
    { entity: "nothing" },
  ];
  expect(messagesOf([chest({ loot }), { id: "key_1" }], { others })).toEqual([
    '"a": "loot" points at "key_2", which level "town" does not have. Did you mean "key_1"?',
    '"a": "loot" points at "treasure", which level "town" does not have. Did you mean "treasure" in "cave"?',
    '"a": "loot" points at "treasure", but there is no level "cove". Did you mean "treasure" in "cave"?',
    '"a": "loot" points at "nothing", which level "town" does not have. Point it at another, or clear it.',
  ]);
});

it("a type that is missing, or of the other kind of level, is an error", () => {
  const problems = problemsOf([{ id: "a", type: "chets" }, chest({}, "b")], { level: { kind: "2d", view: "top" } });
  expect(problems.map(({ severity, code }) => [severity, code])).toEqual([
    ["error", "unknown-entity-type"],
    ["error", "wrong-input"],
  ]);
  expect(problems[0].message).toContain('Did you mean "chest"?');
});

it("a level's own fields are checked as well, once the project declares some", () => {
  const level = { fields: { musik: "a.ogg" } };
  expect(problemsOf([], { level })).toEqual([]);
  const [{ fix }] = problemsOf([], { level, project: { levelFields: [{ name: "music", type: "file" }] } });
  expect(fix).toEqual({ kind: "rename-field", from: "musik", to: "music" });
});

it("a scene that cannot be read takes any field, unless the project declares its fields", () => {
  const codes = (fields) =>
    problemsOf([chest({ gold: 1 })], { project: { entities: [{ name: "chest", scene: "Chest.scn", fields }] } }).map(
      ({ code }) => code,
    );
  expect([codes([]), codes([{ name: "Gold", type: "int" }])]).toEqual([[], ["unknown-field"]]);
});

it.each([
  [{ type: "enum", options: ["red", "blue"], values: [0, 5] }, 5, "blue"],
  [{ type: "enum", options: ["red", "blue"] }, 0, undefined],
  [{ type: "vector", size: 2 }, { x: 1, y: 2 }, [1, 2]],
  [{ type: "vector" }, [1, 2], undefined],
  [{ type: "vector", whole: true }, [1, 2, 0.5], undefined],
  [{ type: "points" }, [[1, 2, 3], [4]], undefined],
  [{ type: "color" }, "#ffcc0080", "#ffcc0080"],
  [{ type: "color" }, "red", undefined],
  [{ type: "entity" }, { entity: "a", extra: 1 }, undefined],
  [{ type: "bool" }, 0, undefined],
])("%j reads %j as %j", (type, given, value) => {
  expect(readValue(type, given, "3d")).toEqual(value);
});

it("a variable that holds a node cannot point into another level", () => {
  const others = [levelWith("cave", [{ id: "key" }])];
  const elsewhere = { entity: "key", level: "cave" };
  expect(messagesOf([chest({ key: elsewhere, loot: [elsewhere] })], { others })).toEqual([
    expect.stringContaining(
      `"key" points into level "cave", but the script's variable can hold only a node of this level`,
    ),
  ]);
});

it("a part's vector is stored with named axes, and an entity's as a list", () => {
  const field = { name: "travel", type: "vector" };
  const ofPart = partDefinition("lift", undefined, gameOf([]).assets);
  expect([ofPart, { fields: [field] }].map((list) => storedValue(list, field, [3, 0]))).toEqual([
    { x: 3, y: 0 },
    [3, 0],
  ]);
});

it("a broken reference is not pointed at an entity that only has a similar number", () => {
  const [{ fix }] = problemsOf([chest({ key: { entity: "gate_1" } }), { id: "path_1" }]);
  expect([fix.kind, fix.to]).toEqual(["relink", undefined]);
});

it("a door into a hidden layer of another level is a warning, unless hidden layers are built", () => {
  const cave = levelWith("cave", [{ id: "mat" }]);
  cave.layers[0].visible = false;
  const door = { id: "in", type: "door", fields: { to: { entity: "mat", level: "cave" } } };
  expect([false, true].map((withHidden) => messagesOf([door], { others: [cave], withHidden }))).toEqual([
    ['"in": "to" points at "mat", whose layer is hidden or left out. Show it.'],
    [],
  ]);
});

it("a renamed variable is not taken for one that is in use, nor text for a file", () => {
  const fields = [
    { name: "speed", type: "text" },
    { name: "spell", type: "file", endings: [".ogg"] },
    { name: "words", type: "text" },
  ];
  const project = { entities: [{ name: "chest", fields }] };
  expect(problemsOf([chest({ spiel_text: "Hello" }), chest({ speed: "slow" }, "b")], { project })[0].fix.to).toBe(
    "words",
  );
});

it("a scale of nothing is a warning", () => {
  expect(messagesOf([{ id: "a", scale: [0, 1, 1] }])).toEqual([
    expect.stringContaining("its scale is 0 along an axis"),
  ]);
});
