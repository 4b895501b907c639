import { Canvas, CELL, sheet } from "../canvas.ts";
import { blueHouse, redHouse, windmill } from "./buildings.ts";
import { footbridge, redBridge, stoneBridge } from "./decks.ts";
import { cobbles, crops, dirt, fence, grass, pond, shadow, water } from "./ground.ts";
import { cliff, highland, hill, stairs, waterfall } from "./hills.ts";
import { player, villagers } from "./people.ts";
import { boulder, bush, cherry, daisies, lilies, oak, pine, poppies } from "./plants.ts";
import { barrel, boat, cave, lamp, pier, sheep, stall, well } from "./things.ts";

const props = [
  [redHouse, blueHouse, windmill],
  [oak, cherry, pine, well, stall],
  [lamp, pier, boat],
  [bush, boulder, poppies, daisies, lilies, cave, barrel, sheep],
];

/** Every nth pixel, so that it fits a cell. */
function iconOf(picture: Canvas): Canvas {
  const step = Math.max(picture.width, picture.height) / CELL;
  const margin = (CELL * step - picture.width) / 2;
  return new Canvas().paint((x, y) => picture.at(Math.floor((x + 0.5) * step - margin), Math.floor((y + 0.5) * step)));
}

const icons = [...props.flat(), villagers.crop(0, 0)].map(iconOf);

const TERRAIN = {
  water,
  grass,
  dirt,
  cobbles,
  crops,
  pond,
  hill,
  highland,
  cliff,
  stairs,
  waterfall,
  shadow,
  fence,
  footbridge,
  stone_bridge: stoneBridge,
  red_bridge: redBridge,
};

export const VILLAGE: Record<string, Canvas> = {
  ...Object.fromEntries(Object.entries(TERRAIN).map(([name, art]) => [`examples/village/terrain/${name}.png`, art])),
  "examples/village/parts/art.png": sheet(props),
  "examples/village/parts/icons.png": sheet([0, 4, 8, 12, 16].map((first) => icons.slice(first, first + 4))),
  "examples/village/parts/villager.png": villagers,
  "godot/top/player.png": player,
};
