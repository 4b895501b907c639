import { loadedFamily } from "../../assets/kits/families.ts";
import { type TileModel, transformMesh } from "../../assets/kits/tile-model.ts";
import { packFromModels } from "../../assets/packs/pack.ts";
import { withRoomKits } from "../../assets/packs/room-kit.ts";
import { AssetStore } from "../../assets/store.ts";
import type { Mesh } from "../../geometry/triangle.ts";
import { affineOf } from "../../mesh/models/transform.ts";
import { Layer } from "../../model/layer.ts";
import type { RoomCell } from "../../model/room-cell.ts";
import type { ModelRole, ModelSettings, PackSettings } from "../../model/settings/pack-settings.ts";
import { resolveRooms } from "../../resolve/rooms/rooms.ts";

/** A room that is open toward the camera, in rows from north to south. */
const ROOM: readonly (readonly RoomCell[])[] = [
  [{ north: "wall", west: "wall" }, { north: "doorway" }, { north: "wall" }],
  [{ west: "window" }, {}, {}],
];

/** What is added to the room so that it has a piece of a role, which would otherwise only be in the way. */
const ADDITIONS: Partial<Record<ModelRole, readonly [x: number, z: number, RoomCell][]>> = {
  stairs: [[2, 1, { stairs: { to: "north" } }]],
  junction: [[0, 1, { north: "wall", west: "wall" }]],
  crossing: [
    [1, 1, { north: "wall", east: "wall" }],
    [2, 0, { west: "wall", south: "wall" }],
  ],
};

/** Builds a small room as the Room tool would. The piece that is `shown` takes the place of all others of its role. */
export function sampleRoom(settings: PackSettings, models: readonly TileModel[], shown?: ModelSettings): Mesh {
  const weighed = settings.models.map((each) =>
    each.role === shown?.role ? { ...each, weight: Number(each.name === shown.name) } : each,
  );
  const packs = new Map([["sample", packFromModels(models, { ...settings, name: "sample", models: weighed })]]);
  const assets = new AssetStore({ kits: withRoomKits(new Map(), packs), packs });
  const layer = new Layer("Sample");
  for (const [z, row] of ROOM.entries())
    for (const [x, room] of row.entries()) layer.set([x, 0, z], { family: "sample", room });
  for (const [x, z, room] of ADDITIONS[shown?.role ?? "prop"] ?? []) layer.set([x, 0, z], { family: "sample", room });
  const family = loadedFamily({ name: "sample", kit: "sample", joins: [] }, assets);
  const { pieces } = resolveRooms([layer], [family], { min: [0, 0, 0], max: [4, 1, 4] }, settings.cellSize, 0);
  return pieces.flatMap((piece) => transformMesh(piece.model.whole(), affineOf(piece)));
}
