import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Kit, Shape } from "../../assets/kits/kit.ts";
import { getOrInsert } from "../../base/collections.ts";
import type { Vec3 } from "../../base/space.ts";
import { boundsOf } from "../../geometry/triangle.ts";
import type { Cell } from "../../model/cell.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";
import { groundAt } from "../slopes/ground-at.ts";
import { playerHeightOf } from "./player-size.ts";

/** How far below a spawn there must be something to land on. */
export const MAX_DROP = 256;
/** How many cells each way are searched for a place to stand. */
const SEARCH_REACH = 32;
/** A kit whose shapes all stay under this share of a cell's height is a floor tile, and the player stands in its cell. */
export const THIN = 0.3;

/** About how many cells the radius of the player's body is. */
const BODY_RADIUS = 0.3;

/** What a solid cell is to the player. */
interface Solid {
  role: Kit["role"];
  /** For a thin floor tile, how high in its cell its top lies. */
  thinTop: number | undefined;
}

const solids = new WeakMap<Kit, Solid>();

function solidOf(kit: Kit): Solid {
  const topOf = (shape: Shape): number => Math.max(boundsOf(shape.mesh()).max[1], 0);
  return getOrInsert(solids, kit, () => {
    const isThin = kit.shapes.every((shape) => topOf(shape) < THIN);
    return { role: kit.role, thinTop: isThin ? Math.max(0, ...kit.shapes.map(topOf)) : undefined };
  });
}

/** A cell of a room may have only walls, or have stairs on its floor. */
const hasNoFloor = (cell: Cell | undefined): boolean => cell?.room?.floor === false || cell?.room?.stairs !== undefined;

const isAny = (): boolean => true;
const isThin = ({ thinTop }: Solid): boolean => thinTop !== undefined;
const isThick = (solid: Solid): boolean => !isThin(solid);
const bearsWeight = (solid: Solid): boolean => isThick(solid) && solid.role !== "scenery";

/** Says where the player has room in a level. */
export class StandingRoom {
  private readonly layers: readonly Layer[];
  /** For each layer, the kit of each code that stands for a solid cell. */
  private readonly kits: (Kit | undefined)[][];
  private readonly families: readonly LoadedFamily[];
  private readonly cellSize: Vec3;
  /** How many cells tall the player is. */
  private readonly height: number;

  constructor(level: Level3D, layers: readonly Layer[], families: readonly LoadedFamily[], cellSize: Vec3) {
    const solid = families.filter(({ collision }) => collision === "solid");
    this.layers = layers;
    this.families = families;
    this.kits = layers.map(({ palette }) =>
      palette.map((cell) => (hasNoFloor(cell) ? undefined : solid.find(({ name }) => name === cell?.family)?.kit)),
    );
    this.cellSize = cellSize;
    this.height = Math.ceil(playerHeightOf(level, cellSize) / cellSize[1]);
  }

  fitsIn([x, y, z]: Vec3): boolean {
    for (let up = 0; up < this.height; up++) if (this.find(x, y + up, z, up === 0 ? isThick : isAny)) return false;
    return true;
  }

  /** Whether the player fits in a cell, and has ground, stairs or a floor tile right under its feet there. */
  standsIn([x, y, z]: Vec3): boolean {
    return Boolean(this.find(x, y - 1, z, bearsWeight) ?? this.find(x, y, z, isThin)) && this.fitsIn([x, y, z]);
  }

  hasFloorTile([x, y, z]: Vec3): boolean {
    return this.find(x, y, z, isThin) !== undefined;
  }

  landsFrom([x, top, z]: Vec3): boolean {
    for (let y = top; y > top - MAX_DROP; y--) if (this.find(x, y, z, isAny)) return true;
    return false;
  }

  /** The first cell, from this one up, that no ground fills. */
  liftedOutOfGround([x, y, z]: Vec3): Vec3 {
    let top = y;
    while (this.find(x, top, z, (solid) => solid.role === "ground" && isThick(solid))) top++;
    return [x, top, z];
  }

  /** The nearest cell that the player can stand in. If there is none, it is the first free one above. */
  nearest([fromX, fromY, fromZ]: Vec3): Vec3 {
    let best = { at: undefined as Vec3 | undefined, distance: SEARCH_REACH };
    for (let ring = 0; ring < best.distance; ring++) {
      for (let z = fromZ - ring; z <= fromZ + ring; z++) {
        const step = Math.abs(z - fromZ) === ring ? 1 : 2 * ring;
        for (let x = fromX - ring; x <= fromX + ring; x += step) {
          for (let y = fromY + SEARCH_REACH; y >= fromY - SEARCH_REACH; y--) {
            const distance = Math.hypot(x - fromX, y - fromY, z - fromZ);
            if (distance < best.distance && this.standsIn([x, y, z])) best = { at: [x, y, z], distance };
          }
        }
      }
    }
    let top = fromY;
    while (!best.at && !this.fitsIn([fromX, top, fromZ])) top++;
    return best.at ?? [fromX, top, fromZ];
  }

  /** The middle of a cell's floor, of the top of its floor tile, or of the sloping ground under it, in metres. */
  feetIn([x, y, z]: Vec3): Vec3 {
    const [width, height, depth] = this.cellSize;
    const floor = y + (this.find(x, y, z, isThin)?.thinTop ?? 0);
    return [(x + 0.5) * width, (this.slopeUnder([x, y, z]) ?? floor) * height, (z + 0.5) * depth];
  }

  /** How high the player's feet are on sloping ground. A round body rests a little above the point under its middle. */
  private slopeUnder([x, y, z]: Vec3): number | undefined {
    if (!this.layers.some((layer) => layer.get([x, y - 1, z])?.slope)) return undefined;
    const ground = groundAt(this.layers, this.families, x + 0.5, y - 1, z + 0.5);
    return ground && ground.height + BODY_RADIUS * (1 / ground.normal[1] - 1);
  }

  private find(x: number, y: number, z: number, suits: (solid: Solid) => boolean): Solid | undefined {
    for (const [index, layer] of this.layers.entries()) {
      const kit = this.kits[index][layer.codeAt(x, y, z)];
      if (kit && suits(solidOf(kit))) return solidOf(kit);
    }
    return undefined;
  }
}
