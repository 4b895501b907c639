import type { LoadedFamily } from "../../../assets/kits/families.ts";
import type { Vec3 } from "../../../base/space.ts";
import { sameCell } from "../../../model/cell.ts";
import {
  beyond,
  type RoomCell,
  SIDE_NAMES,
  type SideName,
  turnedSide,
  type Wall,
  type WallRole,
} from "../../../model/room-cell.ts";
import { rankOf } from "../../../resolve/rooms/wall-edges.ts";
import { isBareFloor } from "../3d/floors.ts";
import type { EditContext } from "../context.ts";
import type { LayerChange } from "../level-editing.ts";

/** The family that rooms are built with: the chosen one if it has rooms, and otherwise the first that has. */
export function roomFamilyOf({
  families,
  document,
}: Pick<EditContext, "families" | "document">): LoadedFamily | undefined {
  const all = [families.chosen, ...document.project.families.map(({ name }) => families.named(name))];
  return all.find((family) => family?.kit.rooms);
}

const isBare = (room: RoomCell): boolean =>
  room.floor === false && !room.stairs && !SIDE_NAMES.some((side) => room[side]);

/**
 * The rooms of the open level with some changes that have not been made yet. A cell of a room is changed on the layer
 * that it is on, and a new one goes on the active layer.
 */
export class RoomDraft {
  /** Whether a cell could not be added, since something solid is there. */
  wasBlocked = false;
  private readonly context: EditContext;
  private readonly changed = new Map<string, LayerChange>();

  constructor(context: EditContext) {
    this.context = context;
  }

  get changes(): LayerChange[] {
    return [...this.changed.values()].filter(({ layer, at, cell }) => !sameCell(layer.get(at), cell));
  }

  /** What a cell has, if it is a room's. */
  get(at: Vec3): RoomCell | undefined {
    const cell = this.find(at)?.cell;
    return cell && (cell.room ?? {});
  }

  familyAt(at: Vec3): LoadedFamily | undefined {
    return this.context.families.of(this.find(at)?.cell);
  }

  /** A new cell has no floor, unless `change` gives it one. A cell that is left with nothing is erased. */
  update(at: Vec3, change: RoomCell, family = this.familyAt(at) ?? roomFamilyOf(this.context)): void {
    const found = this.find(at);
    const layer = found?.layer ?? this.context.layer;
    const room = { ...(this.get(at) ?? { floor: false as const }), ...change };
    if (!layer || !family || (!found && isBare(room))) return;
    const { families } = this.context;
    const replacesFloor = room.floor !== false && isBareFloor(families.of(layer.get(at)), layer.get(at));
    if (!found && !replacesFloor && families.isSolid(at)) this.wasBlocked = true;
    else this.changed.set(String(at), { layer, at, cell: isBare(room) ? undefined : { family: family.name, room } });
  }

  erase(at: Vec3): void {
    const found = this.find(at);
    if (found?.cell) this.changed.set(String(at), { ...found, cell: undefined });
  }

  /** What stands between a cell and its neighbour. */
  wallOn(at: Vec3, side: SideName): Wall | undefined {
    const [own, other] = [this.get(at)?.[side], this.get(beyond(at, side))?.[turnedSide(side, 2)]];
    return rankOf(own) >= rankOf(other) ? own : other;
  }

  roleOn(at: Vec3, side: SideName): WallRole | undefined {
    const wall = this.wallOn(at, side);
    if (typeof wall !== "object") return wall;
    const roles = [at, beyond(at, side)].map(
      (each) => this.familyAt(each)?.kit.rooms?.pack.models.get(wall.model)?.role,
    );
    return roles.find((role) => role === "doorway" || role === "window") ?? "wall";
  }

  /**
   * Puts up a wall that faces the cell `at`, or takes one down. The cell behind it gets a wall of the same role, so that
   * either room can be erased and leave the other whole.
   */
  setWall(at: Vec3, side: SideName, role: WallRole | undefined, model?: string): void {
    const wall = role && model !== undefined ? { model } : role;
    const [behind, back] = [beyond(at, side), turnedSide(side, 2)];
    const isFromOutside = !this.get(at) && this.get(behind) !== undefined;
    if (!isFromOutside) this.update(at, { [side]: wall });
    if (this.get(behind)) this.update(behind, { [back]: isFromOutside ? wall : role });
  }

  private find(at: Vec3): LayerChange | undefined {
    const { document, families } = this.context;
    const layer = document.shownLayers.findLast((each) => families.of(each.get(at))?.kit.rooms);
    return this.changed.get(String(at)) ?? (layer && { layer, at, cell: layer.get(at) });
  }
}
