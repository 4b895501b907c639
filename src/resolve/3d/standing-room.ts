import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { Vec3 } from "../../base/space.ts";
import type { Layer } from "../../model/layer.ts";
import type { Level3D } from "../../model/level.ts";

/** How far below a spawn there must be something to land on. */
export const MAX_DROP = 256;
/** How many cells each way are searched for a place to stand. */
const SEARCH_REACH = 32;
/** The starter player is this many cell widths tall, unless the level says otherwise. */
const PLAYER_HEIGHT = 0.8;

type Role = LoadedFamily["kit"]["role"];

const isSolid = (role: Role | undefined): boolean => role !== undefined;
const bearsWeight = (role: Role | undefined): boolean => role === "ground" || role === "slope";

/** Says where the player has room in a level. */
export class StandingRoom {
  private readonly layers: readonly Layer[];
  /** For each layer, the role of each code that stands for a solid cell. */
  private readonly roles: (Role | undefined)[][];
  /** How many cells tall the player is. */
  private readonly height: number;

  constructor(level: Level3D, layers: readonly Layer[], families: readonly LoadedFamily[], [x, y, z]: Vec3) {
    const solid = families.filter(({ collision }) => collision === "solid");
    this.layers = layers;
    this.roles = layers.map(({ palette }) =>
      palette.map((cell) => solid.find(({ name }) => name === cell?.family)?.kit.role),
    );
    this.height = Math.ceil((level.environment?.playerHeight ?? PLAYER_HEIGHT * Math.min(x, z)) / y);
  }

  fitsIn([x, y, z]: Vec3): boolean {
    for (let up = 0; up < this.height; up++) if (this.has(x, y + up, z, isSolid)) return false;
    return true;
  }

  landsFrom([x, top, z]: Vec3): boolean {
    for (let y = top; y > top - MAX_DROP; y--) if (this.has(x, y, z, isSolid)) return true;
    return false;
  }

  /** The first cell, from this one up, that no ground fills. */
  liftedOutOfGround([x, y, z]: Vec3): Vec3 {
    let top = y;
    while (this.has(x, top, z, (role) => role === "ground")) top++;
    return [x, top, z];
  }

  /** The nearest cell in which the player fits, on ground or stairs. If there is none, it is on top of the column. */
  nearest([fromX, fromY, fromZ]: Vec3): Vec3 {
    let best = { at: undefined as Vec3 | undefined, distance: SEARCH_REACH };
    for (let ring = 0; ring < best.distance; ring++) {
      for (let z = fromZ - ring; z <= fromZ + ring; z++) {
        const step = Math.abs(z - fromZ) === ring ? 1 : 2 * ring;
        for (let x = fromX - ring; x <= fromX + ring; x += step) {
          for (let y = fromY + SEARCH_REACH; y >= fromY - SEARCH_REACH; y--) {
            const distance = Math.hypot(x - fromX, y - fromY, z - fromZ);
            if (distance < best.distance && this.has(x, y - 1, z, bearsWeight) && this.fitsIn([x, y, z]))
              best = { at: [x, y, z], distance };
          }
        }
      }
    }
    let top = fromY;
    while (!best.at && !this.fitsIn([fromX, top, fromZ])) top++;
    return best.at ?? [fromX, top, fromZ];
  }

  private has(x: number, y: number, z: number, suits: (role: Role | undefined) => boolean): boolean {
    return this.layers.some((layer, index) => suits(this.roles[index][layer.codeAt(x, y, z)]));
  }
}
