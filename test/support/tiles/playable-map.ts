/** A Tiled map with what a picture does not show: collision, animation, properties, classes and a Wang set. */

import { join } from "node:path";
import { drawing, scratch, writePixels } from "../disk.ts";
import { properties, property, tileset, tmx } from "../formats/tiled-maps.ts";

const [FLIP_H, DIAGONAL] = [2 ** 31, 2 ** 29];

const shapes = (id, objects, inner = "") => `<tile id="${id}">${inner}<objectgroup>${objects}</objectgroup></tile>`;
/** Tiled lists the colours clockwise from the top side. Each bit of `id` says whether one of the four corners is sand. */
const wangTile = (id) =>
  `<wangtile tileid="${16 + id}" wangid="${[0, 1, 2, 3].flatMap((bit) => [0, 1 + ((id >> bit) & 1)])}"/>`;

const TILES = [
  shapes(0, '<object template="half.tx" x="0" y="8"/>'),
  shapes(1, '<object x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object>'),
  shapes(2, '<object width="16" height="16"><ellipse/></object>'),
  shapes(3, '<object x="16" y="0" width="16" height="4" rotation="90"/>'),
  shapes(4, '<object y="4"><polyline points="0,0 16,0"/></object>'),
  shapes(5, '<object y="4" width="16" height="8"><capsule/></object>'),
  shapes(6, '<object width="16" height="4"/>', properties(property("one_way", true, "bool"))),
  shapes(7, '<object type="navigation" width="16" height="16"/><object x="8" y="8"><point/></object>'),
  shapes(8, `<object width="16" height="16">${properties(property("layers", 4, "int"))}</object>`),
  `<tile id="9" type="lava">${properties(property("note", "hot"))}
    <animation><frame tileid="9" duration="100"/><frame tileid="12" duration="250"/></animation></tile>`,
  `<wangsets><wangset name="Ground" type="corner"><wangcolor name="grass"/><wangcolor name="sand"/>
    ${Array.from({ length: 16 }, (_, id) => wangTile(id)).join("")}</wangset></wangsets>`,
];

const GIDS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, FLIP_H + 2, DIAGONAL + 1];
const LAYERS = `<imagelayer name="Sky" parallaxx="0.5" repeatx="1"><image source="art.png"/></imagelayer>
  <group name="Land">${properties(property("depth", 2, "int"))}
    <layer name="Ground" class="floor" width="12" height="1"><data encoding="csv">${GIDS}</data></layer></group>
  <objectgroup name="Things">
    <object id="1" name="Fan" type="fan" y="32" width="16" height="16">${properties(property("speed", 3, "float"))}</object>
    <object id="2" name="Ramp" gid="${FLIP_H + 2}" x="32" y="64" width="32" height="32"/>
    <object id="3" name="Fire" gid="10" x="80" y="64"/></objectgroup>`;

const classOf = (name, members) => ({ name, type: "class", members });
const CLASSES = [
  classOf("lava", [{ name: "damage", type: "float", value: 2 }]),
  classOf("floor", [{ name: "sound", type: "string", value: "step" }]),
  classOf("fan", [{ name: "on", type: "bool", value: true }]),
];

/** Returns the path of the map. */
export async function writePlayableMap() {
  const folder = scratch({
    "game.tiled-project": { propertyTypes: CLASSES },
    "maps/half.tx": '<template><object width="16" height="8"/></template>',
    "maps/cave.tmx": tmx(tileset('firstgid="1"', TILES.join("")) + LAYERS, 'orientation="orthogonal"'),
  });
  await writePixels(
    join(folder, "maps/art.png"),
    drawing(64, 128, (x, y) => [x * 4, y * 2, 99]),
  );
  return join(folder, "maps/cave.tmx");
}
