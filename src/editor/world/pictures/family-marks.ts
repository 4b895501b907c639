import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { ShapeTable } from "../../../assets/kits/shape-table.ts";
import { intoCell } from "../../../assets/kits/tile-model.ts";
import type { RoomPieces } from "../../../assets/packs/room-pieces.ts";
import { getOrInsert } from "../../../base/collections.ts";
import { boundsOf } from "../../../geometry/triangle.ts";
import { ALL_AROUND } from "../../../model/mask.ts";
import { shapeThumbnail } from "../../3d/drawing/thumbnails.ts";
import { blankCanvas } from "../../ui/canvas.ts";

/** How a 3D family is drawn on the world map. */
export interface FamilyMark {
  /** A `surface` fills its cell, and a `flat` one adds no height, as a path adds none. The others stand on a surface. */
  kind: "surface" | "flat" | "prop" | "fence";
  /** The mean of its top, in sRGB from 0 to 255. */
  color: readonly number[];
  /** A prop's variants from above, each as often as suits its weight. */
  sprites: readonly HTMLCanvasElement[];
  /** How many cells wide a sprite is drawn, with its cell in the middle. */
  spriteCells: number;
}

/** Props are drawn larger than life, as on any map, and tall ones larger still, so that a tree stands out from a bush. */
const SPRITE_CELLS = { low: 1.4, tall: 2.1 };
const SPRITE_PIXELS = 32;
const MOST_VARIANTS = 4;

async function spriteOf(address: string): Promise<CanvasRenderingContext2D> {
  const image = Object.assign(new Image(), { src: address });
  await image.decode();
  const context = Object.assign(blankCanvas([SPRITE_PIXELS, SPRITE_PIXELS]), { imageSmoothingQuality: "high" });
  context.drawImage(image, 0, 0, SPRITE_PIXELS, SPRITE_PIXELS);
  return context;
}

function meanColor(sprite: CanvasRenderingContext2D): number[] {
  const { data } = sprite.getImageData(SPRITE_PIXELS / 4, SPRITE_PIXELS / 4, SPRITE_PIXELS / 2, SPRITE_PIXELS / 2);
  const sums = [0, 0, 0, 1];
  for (let at = 0; at < data.length; at += 4)
    for (let channel = 0; channel < 4; channel++)
      sums[channel] += data[at + 3] * (channel < 3 ? data[at + channel] : 1);
  return sums.slice(0, 3).map((sum) => sum / sums[3]);
}

function kindOf({ kit, collision }: LoadedFamily): FamilyMark["kind"] {
  if (kit.role !== "scenery") return "surface";
  if (kit.sidesOnly && collision === "solid") return "fence";
  if (kit.topOnly && kit.shapes.every(({ mask }) => mask === undefined)) return "prop";
  return kit.topOnly && collision !== "solid" ? "flat" : "surface";
}

/** Rooms are drawn in the colour of their floor, or in a pack with no floor in that of their walls. */
async function roomMark(family: LoadedFamily, pieces: RoomPieces): Promise<FamilyMark> {
  const [piece] = [...pieces.mixOf("floor"), ...pieces.mixOf("wall")];
  const mark = { kind: "surface", sprites: [], spriteCells: 1 } as const;
  if (!piece) return { ...mark, color: [0, 0, 0] };
  const [width, depth] = piece.size;
  const mesh = intoCell(piece.model.whole(), { min: [-width / 2, 0, -depth / 2], size: [width, piece.height, depth] });
  const picture = shapeThumbnail(family, { name: piece.model.name, mesh: () => mesh }, 0, "top");
  return { ...mark, color: meanColor(await spriteOf(picture)) };
}

const marks = new WeakMap<LoadedFamily, Promise<FamilyMark>>();

/** The colours come from rendered thumbnails, and so are right for any kit, tint and texture. */
export function markOf(family: LoadedFamily): Promise<FamilyMark> {
  return getOrInsert(marks, family, async () => {
    if (family.kit.rooms) return roomMark(family, family.kit.rooms);
    const kind = kindOf(family);
    const { variants, totalWeight } = new ShapeTable(family.kit).choice(ALL_AROUND, 0);
    const common = variants.toSorted((a, b) => b.weight - a.weight).slice(0, kind === "prop" ? MOST_VARIANTS : 1);
    const drawn = await Promise.all(
      common.map(({ shape }) => spriteOf(shapeThumbnail(family, family.kit.shapes[shape], 0, "top"))),
    );
    const sprites = common.flatMap(({ weight }, index) =>
      Array<HTMLCanvasElement>(Math.ceil((8 * weight) / totalWeight)).fill(drawn[index].canvas),
    );
    const isTall = boundsOf(family.kit.shapes[common[0].shape].mesh()).max[1] > 1;
    return { kind, color: meanColor(drawn[0]), sprites, spriteCells: SPRITE_CELLS[isTall ? "tall" : "low"] };
  });
}
