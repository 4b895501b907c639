import { getOrInsert } from "../../base/collections.ts";
import type { Kit } from "../kits/kit.ts";
import type { Pack } from "./pack.ts";
import { RoomPieces } from "./room-pieces.ts";

const kits = new WeakMap<Pack, Kit>();

/** The kit of the families that paint a pack's rooms. Its one shape is empty, since pieces are not bound to a cell. */
const roomKit = (pack: Pack): Kit =>
  getOrInsert(kits, pack, () => ({
    role: "scenery",
    collision: "solid",
    topOnly: true,
    shapes: [{ name: "room", mesh: () => [] }],
    materials: pack.materials,
    rooms: new RoomPieces(pack),
  }));

/** Adds the kit of each pack to some kits, under the pack's name. */
export const withRoomKits = (others: ReadonlyMap<string, Kit>, packs: ReadonlyMap<string, Pack>): Map<string, Kit> =>
  new Map([...others, ...Array.from(packs, ([name, pack]) => [name, roomKit(pack)] as const)]);
