import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { isNodeClass, kindOfNode } from "../../../../src/formats/import/godot/scripts/engine-classes.ts";
import { loadInput } from "../../../../src/load/load.ts";
import { defaultValue } from "../../../../src/model/entities/field-values.ts";
import { diskFiles } from "../../../../src/node/index.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";
import { trickyProject } from "../../../support/projects/game-scenes.ts";

const SCENES = ["actors/guard.tscn", "actors/captain.tscn", "sign.tscn"];
/** These get a value that a level cannot store, or that is known only when the game runs. */
const NO_DEFAULT = ["chance", "box"];

/** A field's value as the game has it. */
function inGame(type, value) {
  if (type.type === "list") return value.map((item) => inGame(type.of, item));
  return type.values?.[type.options.indexOf(value)] ?? value;
}

const rounded = (value) =>
  JSON.parse(JSON.stringify(value, (_, each) => (typeof each === "number" ? Number(each.toPrecision(6)) : each)));

describeWith("godot", "the fields of a scene", (godot) => {
  let [answer, scenes] = [];
  beforeAll(async () => {
    const settings = { tileSize: [1, 1] };
    const folder = trickyProject(
      SCENES.map((path) => `res://${path}`),
      { settings },
    );
    ({ scenes } = (await loadInput(diskFiles, folder)).assets);
    runGodot(godot, join(folder, "game"), ["--import"]);
    answer = askGodot(godot, join(folder, "game"), "import/list_exports.gd", { scenes: SCENES });
  });

  it.each(SCENES)("%s has the variables, types, options, limits and values that Godot finds", (path) => {
    const { fields, kind } = scenes.get(`res://${path}`);
    expect(fields.map(({ name }) => name)).toEqual(answer.scenes[path].map(({ name }) => name));
    for (const [index, field] of fields.entries()) {
      const { name, type, value, hint_string: hint, is_node, is_enum, is_range } = answer.scenes[path][index];
      expect.soft(field.godotType.replace(/\[.*/, ""), name).toBe(type);
      expect.soft(field.godotClass === "node", name).toBe(is_node);
      if (is_enum && field.type === "enum") {
        const last = hint.split(",").at(-1).split(":")[0].toUpperCase();
        expect.soft(field.options.at(-1).toUpperCase(), name).toBe(last);
      }
      if (is_range && !/or_less|radians/.test(hint)) expect.soft(field.min, name).toBe(Number.parseFloat(hint));
      if (NO_DEFAULT.includes(name)) expect.soft(field.default, name).toBeUndefined();
      else if (value === null || field.type === "entity") expect.soft(field.default, name).toBeUndefined();
      else expect.soft(rounded(inGame(field, defaultValue(field, kind))), name).toEqual(rounded(value));
    }
  });

  it("knows each of Godot's classes of node, and whether it is 2D or 3D", () => {
    const ours = Object.keys(answer.classes).map((name) => [name, isNodeClass(name) && (kindOfNode(name) ?? "")]);
    expect(Object.fromEntries(ours)).toEqual(answer.classes);
  });
});
