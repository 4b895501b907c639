import { join } from "node:path";
import { expect, it } from "vitest";
import { proposePack } from "../../../../src/assets/packs/sorting/propose-pack.ts";
import { readModels } from "../../../../src/load/assets/models.ts";
import { build, diskFiles, saveProject } from "../../../../src/node/index.ts";
import { scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { projectOf } from "../../../support/levels.ts";
import { describePublicFiles, describeWith } from "../../../support/needs.ts";
import { changeRoom, roomsFrom } from "../../../support/projects/rooms.ts";

/** A hall with a doorway into a second room, whose stairs rise against its north wall to a room above. */
function twoStoreys() {
  const layer = roomsFrom(["..... ..... aabbb aabbb aabbb", "..ccc ..ccc"]);
  changeRoom(layer, [2, 0, 3], { west: "doorway" });
  return changeRoom(layer, [3, 0, 2], { stairs: { to: "north" } });
}

describeWith("godot", "rooms in real Godot", (godot) => {
  /** Builds those storeys from a pack as it is proposed, with nothing corrected. */
  async function gameOf(path, playerHeight) {
    const { cellSize, models } = proposePack((await readModels(diskFiles, path)).models);
    const project = projectOf(twoStoreys(), {
      cellSize,
      families: [{ name: "crypt", kit: "crypt", joins: [] }],
      packs: [{ name: "crypt", path, cellSize, models }],
    });
    project.levels[0].environment = { playerHeight, sea: false };
    const [folder, game] = [scratch(), scratch()];
    await saveProject(project, folder);
    expect((await build(folder, game, { navmesh: true })).problems).toEqual([]);
    runGodot(godot, game, ["--import"]);
    return { game, inMetres: (cells) => cells.map((value, axis) => value * cellSize[axis]) };
  }

  describePublicFiles("from other people's packs", (folder) => {
    const PACKS = [
      ["kaykit-dungeon-whole", 1.8, "swings"],
      ["kenney-mini-arena", 0.5, "slides"],
    ];
    it.each(PACKS)("an agent walks up and down the stairs of %s, whose door opens", async (pack, height, motion) => {
      const { game, inMetres } = await gameOf(join(folder, pack), height);
      const [below, above] = [
        [0.7, 0, 3.5],
        [2.8, 1, 0.8],
      ].map(inMetres);
      const trips = [
        [below, above],
        [above, below],
      ];
      const { walks } = askGodot(godot, game, "3d/walk.gd", { scene: "res://test.tscn", height, trips });
      for (const [index, [, to]] of trips.entries())
        expect(Math.hypot(...walks[index].at(-1).map((value, axis) => value - to[axis]))).toBeLessThan(height / 3);

      const places = [
        [0.6, 0, 3.5],
        [1.55, 0, 3.5],
        [0.6, 0, 3.5],
      ].map(inMetres);
      const request = { scene: "res://play/test.tscn", doorway: "Level/Rooms/doorway_2_0_3_west", places };
      const [closed, open, closedAgain] = askGodot(godot, game, "3d/doorways.gd", request).middles;
      // A door swings away from the player, to the east.
      const axis = motion === "swings" ? 0 : 1;
      expect(open[axis] - closed[axis]).toBeGreaterThan(height / 3);
      expect(closedAgain).toEqual(closed.map((value) => expect.closeTo(value, 3)));
    });
  });
});
