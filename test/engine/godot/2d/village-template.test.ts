import { cpSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, it } from "vitest";
import { build } from "../../../../src/node/index.ts";
import { pixelsOf, scratch } from "../../../support/disk.ts";
import { askGodot, runGodot } from "../../../support/godot.ts";
import { describeWith } from "../../../support/needs.ts";

const TEMPLATE = "examples/village";

/** A cell and a level. */
const TOUR = {
  "on the footbridge": [22, 17, 1],
  "under the bent bridge": [29, 12, 0],
  "under two bridges": [26, 8, 0],
  "on the bend": [26, 12, 2],
  "between the ground and the high bridge": [26, 8, 2],
  "on the northern hill": [26, 3, 0],
  "above them all": [26, 8, 3],
  "on the western highland": [9, 8, 0],
  "on the stone bridge": [8, 17, 2],
  "on the southern hill": [7, 22, 0],
  "at the end of the jetty": [8, 31, 1],
  "under the stone bridge": [7, 17, 0],
};

/** Only drawn: it has no rules, so no collision and no land. Its tiles are twice the size of the player's art. */
const YARD = `<map orientation="orthogonal" width="8" height="3" tilewidth="32" tileheight="32">
  <tileset firstgid="1" name="icons" tilewidth="32" tileheight="32" tilecount="4" columns="2">
    <image source="icons.png" width="64" height="80"/>
  </tileset>
  <layer name="Ground" width="8" height="3"><data encoding="csv">${Array(24).fill(1)}</data></layer>
</map>`;

const at = (x, y, level) => [expect.closeTo(x, 0), expect.closeTo(y, 0), level];

describeWith("godot", "the village template in real Godot", (godot) => {
  const game = scratch();
  const play = (request) => askGodot(godot, game, "2d/top_route.gd", { scene: "play/village.tscn", ...request });

  beforeAll(async () => {
    expect((await build(TEMPLATE, game)).problems).toEqual([]);
    const drawn = scratch({ "yard.tmx": YARD });
    cpSync(join(TEMPLATE, "parts/icons.png"), join(drawn, "icons.png"));
    await build(join(drawn, "yard.tmx"), game);
    await build("test/fixtures/deck-over-tall-part", join(game, "tower"));
    runGodot(godot, game, ["--import"]);
  });

  it("lets the player walk on decks of three heights, and under them", () => {
    const places = Object.values(TOUR);
    expect(play({ steps: places.map((to) => ({ to })) }).stops).toEqual(
      places.map(([x, y, level]) => at(x + 0.5, y + 0.5, level)),
    );
  });

  it("stops the player at the river, a rail, a house, its side and a cliff", () => {
    const steps = [
      [
        [20, 18, 0],
        [1, 0],
      ],
      [
        [22, 17, 1],
        [0, 1],
      ],
      [
        [32, 17, 0],
        [0, -1],
      ],
      [
        [24, 15, 0],
        [1, 0],
      ],
      [
        [11, 16, 0],
        [0, -1],
      ],
    ].flatMap(([to, push]) => [{ to }, { push }]);
    const pushed = play({ steps }).stops.filter((_, index) => index % 2);
    expect(pushed).toEqual([
      at(20.7, 18.5, 0),
      at(22.5, 17.6, 1),
      at(32.5, 17.3, 0),
      at(24.7, 15.5, 0),
      at(11.5, 15.3, 0),
    ]);
  });

  async function pictureOf(scene, picture) {
    const { folder } = askGodot(godot, game, "2d/describe.gd", { scene, picture }, { display: true });
    return pixelsOf(join(folder, "picture.png"));
  }

  it("draws a bridge's shadow beside it, and a pier under its bridge", async () => {
    const pixel = await pictureOf("village.tscn", [768, 528]);
    const [shaded, lit] = [3, 12].map((down) => pixel(18 * 16 + 8, 9 * 16 + down));
    expect(shaded[0]).toBeLessThan(lit[0] - 30);
    expect(pixel(20 * 16 + 8, 8 * 16 + 14)).toEqual(pixel(22 * 16 + 8, 8 * 16 + 14));
  });

  it("draws a tower over the deck that passes behind it", async () => {
    const pixel = await pictureOf("tower/a.tscn", [112, 112]);
    expect(pixel(56, 56)).toEqual(pixel(56, 88));
    expect(pixel(56, 56)).not.toEqual(pixel(40, 56));
  });

  it("has villagers who wander, also onto bridges, and never bump into the level", () => {
    const { villagers } = play({ watch: 60 * 90 });
    expect(villagers.map(({ bumps }) => bumps)).toEqual([0, 0, 0]);
    expect(Math.min(...villagers.map(({ cells }) => cells))).toBeGreaterThan(60);
    expect(Math.max(...villagers.map(({ level }) => level))).toBeGreaterThan(1);
  });

  it("has villagers who stand still in a game with no HeightAdjuster", () => {
    expect(play({ without_adjuster: true, watch: 300 }).villagers.map(({ cells }) => cells)).toEqual([1, 1, 1]);
  });

  it("keeps the player within a map that is only drawn, at a pace that suits its tiles", () => {
    const steps = [{ push: [-1, -1], frames: 200 }, { push: [1, 0] }, { push: [1, 1], frames: 200 }];
    expect(play({ scene: "play/yard.tscn", steps }).stops).toEqual([at(0.3, 0.3, 0), at(5.3, 0.3, 0), at(7.7, 2.7, 0)]);
  });
});
