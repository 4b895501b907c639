import type { Region } from "../../model/image-region.ts";
import type { Growth, PartRule, PartRules, PartSprite } from "../../model/settings/part-rules.ts";

const SIZE = 16;

const art = (column: number, row: number): Region => [column * SIZE, row * SIZE, SIZE, SIZE];

type Look = Omit<PartRule, "kind" | "icon">;

const SHEET = "parts/art.png";

const scene = (grow: Growth, name: string, region: Region, caps?: Pick<PartSprite, "start" | "end">): Look => ({
  grow,
  scene: `parts/${name}.tscn`,
  lengthProperty: "length",
  preview: { sheet: SHEET, region, ...caps },
});

const tile = (region: Region, collision?: PartRule["collision"]): Look => ({
  grow: "single",
  sprite: { sheet: SHEET, region },
  ...(collision && { collision }),
});

/** The rules are listed in the order of their icons. */
const LOOKS: Record<string, Look> = {
  none: { grow: "single", ignore: true },
  left_end: tile(art(0, 1), "one-way"),
  platform: scene("row", "platform", art(1, 1)),
  right_end: tile(art(2, 1), "one-way"),
  door: scene("column", "door", art(0, 2)),
  red_door: scene("column", "red_door", art(1, 2)),
  green_door: scene("column", "green_door", art(2, 2)),
  blue_door: scene("column", "blue_door", art(3, 2)),
  wall: scene("column", "wall", art(5, 0), { end: art(6, 0) }),
  up_steps: scene("up-right", "up_steps", art(3, 6)),
  down_steps: scene("up-left", "down_steps", art(4, 6)),
  lift: scene("column", "lift", art(6, 4), { start: art(6, 5), end: art(7, 4) }),
  grass: tile(art(0, 0), "solid"),
  water: tile(art(1, 0)),
  soil: tile(art(2, 0), "solid"),
  snow: tile(art(3, 0), "solid"),
};

/** The built-in rules. Their files are those of the `platformer` template, whose own rules begin with these. */
export const PLATFORMER: PartRules = {
  icons: "parts/icons.png",
  columns: 4,
  tileSize: [SIZE, SIZE],
  rules: Object.entries(LOOKS).map(([kind, look], icon) => ({ kind, icon, ...look })),
};
