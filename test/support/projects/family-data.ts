import { load } from "../../../src/index.ts";
import { diskFiles } from "../../../src/node/index.ts";
import { scratch } from "../disk.ts";

export const GRASS = { speed: 1.5, "foot step": 'soft"]\n[node', tags: ["wet", 2, null], loot: { rare: true } };
export const WATER = { x: 1, y: 2 };
export const BY_FAMILY = { grass: GRASS, water: WATER };

export async function projectWithData(data = GRASS) {
  const families = [{ name: "grass", data }, { name: "water", data: WATER }, { name: "sand" }];
  const cells = families.map(({ name }, x) => [x, 0, 0, 1, name]);
  const folder = scratch({
    "tilewright.json": { format: 1, families, levels: ["a.level.json"] },
    "a.level.json": { format: 1, name: "a", layers: [{ name: "Ground", cells }] },
  });
  return (await load(diskFiles, folder)).project;
}
