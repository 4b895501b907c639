import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { STARTER_FAMILIES } from "../../../src/assets/kits/families.ts";
import { layerFrom } from "../levels.ts";
import { layer2d, project2d, TERRAIN } from "./projects-2d.ts";

export function withEntities(layer, ...entities) {
  for (const entity of entities) layer.entities.set(entity);
  return layer;
}

export const levelOf = (name, layer, more = {}) => ({
  name,
  file: `${name}.level.json`,
  seed: 0,
  layers: [layer].flat(),
  ...more,
});

const door = (id, at, entity, level) => ({ id, type: "door", at, fields: { to: { entity, ...(level && { level }) } } });
const flat = (width, depth) => `${"#".repeat(width)} `.repeat(depth);
const land = (text) => layer2d("Land", text.replaceAll(" ", "\n"), { "#": "grass", w: "water" });
const rock = (text, at) => layer2d("Rock", text.replaceAll(" ", "\n"), { "#": "water" }, { at });

const ROOM_WALLS = `######### ${"#.......# ".repeat(7)}#########`;

/**
 * Two 3D fields side by side, the eastern one a cell higher on the world map, with doors to a roofed room and to a town
 * of two levels that is seen from above. The town has a door to a mine of three levels that is seen from the side.
 */
export function linkedLevels() {
  const west = withEntities(
    layerFrom([flat(10, 12), flat(10, 12), `${". ".repeat(9)}.gg .gg`], { "#": "grass", g: "reeds" }),
    door("house", [2.5, 2, 1.5], "exit", "room"),
    door("well", [5.5, 2, 1.5], "well end"),
    door("well end", [8.5, 2, 1.5], "well"),
    door("gate", [7.5, 2, 10.5], "gate", "town"),
    { id: "trap", type: "trigger", at: [5, 2, 10], fields: { event: "ambush" } },
  );
  const east = withEntities(layerFrom(flat(10, 12)), door("shed", [8.5, 1, 1.5], "exit", "room"));
  const room = withEntities(
    layerFrom([flat(9, 9), ROOM_WALLS, ROOM_WALLS, flat(9, 9)], { "#": "stone" }),
    door("exit", [4.5, 1, 7.5], "house", "west"),
    { id: "lamp", type: "light", at: [3, 2, 3], fields: { energy: 2 } },
  );
  const town = withEntities(
    land(flat(8, 8)),
    door("gate", [1.5, 0, 1.5], "gate", "west"),
    door("pit", [1.5, 0, 6.5], "ladder", "mine"),
    { id: "bell", type: "trigger", at: [5, 0, 4], fields: { event: "ring" } },
  );
  const mine = withEntities(
    rock(`#........... ${"# ".repeat(3)}####..######`),
    door("ladder", [2.5, 0, 3.5], "pit", "town"),
    { id: "lamp", type: "light", at: [8, 0, 3], fields: { range: 3, energy: 1 } },
  );
  const dark = { sky: false, ambientColor: "#8080ff", ambientEnergy: 0.5 };
  return project2d([], {
    terrain: TERRAIN,
    families: [
      ...STARTER_FAMILIES,
      { name: "stone", kit: "cube", joins: [] },
      { name: "reeds", kit: "meadow/tall-grass", joins: [], data: { event: "encounter" } },
    ],
    levels: [
      levelOf("west", west, { place: [0, 0, 0], spawn: [5, 2, 5] }),
      levelOf("east", east, {
        place: [10, 1, -2],
        spawn: [5, 1, 5],
        environment: { sea: false, sunBearing: 90, sunHeight: 20, sunColor: "#ff8040" },
      }),
      levelOf("room", room, { spawn: [4, 1, 4], environment: { sky: false } }),
      levelOf("town", town, { view: "top", place: [0, 0, 0], spawn: [3, 0, 3] }),
      levelOf("farm", land(`${flat(20, 4)}.#### w#### ${flat(20, 2)}`), { view: "top", place: [8, 0, 2] }),
      levelOf("mine", mine, { view: "side", place: [100, 0, 0], spawn: [8, 0, 3], environment: dark }),
      levelOf("tunnel", rock(flat(40, 1), [0, 7]), { view: "side", place: [112, 0, -3], spawn: [3, 0, 6] }),
      levelOf("shaft", rock("#......# #......# #......# ########"), { view: "side", place: [101, 0, 5] }),
    ],
  });
}

/** Turns the play files in an output into those that release 0.1 wrote. */
export function withFirstPlayFiles(game) {
  cpSync("test/fixtures/first-play-files", join(game, "play"), { recursive: true });
  for (const newer of ["shared", "parts/setting.gd", "parts/indoor_camera.gd"])
    rmSync(join(game, "play", newer), { recursive: true });
}
