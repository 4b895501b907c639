import type { RoomPieces } from "../../../assets/packs/room-pieces.ts";
import { addVec3, type Box, mapVec3, type Vec3 } from "../../../base/space.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import type { Edit } from "../../../model/history.ts";
import { type SideName, turnedSide } from "../../../model/room-cell.ts";
import type { EditContext } from "../context.ts";
import { whereabouts } from "../entity-anchors.ts";
import type { LayerChange, Pointer } from "../level-editing.ts";
import { is3D } from "../level-kinds.ts";
import type { PickedRole, RoomAction } from "../rooms/room-choices.ts";
import { RoomDraft, roomFamilyOf } from "../rooms/room-draft.ts";
import { buildRoom, footOfStairs, layFloor, type RoomStyle, removeAt, sidesByDistance } from "../rooms/room-edits.ts";
import { commit, layerRefusal, shownChanges } from "../stroke.ts";
import type { Drag, Tool, ToolPreview } from "./tool.ts";
import { boxBetween, cellsOfBox, volumeOf } from "./tool-areas.ts";

/** The most cells of one drag. */
const MAX_ROOM_CELLS = 128 * 128;

/** A drag, from the point at which it began to where the mouse is now. Both are in cells. */
interface Gesture {
  draft: RoomDraft;
  style: RoomStyle;
  picked(role: PickedRole): string | undefined;
  /** The cell in which it began. */
  at: Vec3;
  from: Vec3;
  to: Vec3;
}

interface Action {
  label: string;
  /** Whether it starts on the wall that is pointed at, and not on the floor behind that. */
  isForWalls?: boolean;
  /** The role that the pack must have. */
  needs?: PickedRole;
  /** Changes the draft, and returns the area to outline, or the reason why nothing can be done. */
  apply(gesture: Gesture): Box | string | undefined;
}

const overArea =
  (change: (draft: RoomDraft, area: Box, style: RoomStyle) => void): Action["apply"] =>
  ({ draft, style, at, to }) => {
    const area = boxBetween(at, [Math.floor(to[0]), at[1], Math.floor(to[2])]);
    if (volumeOf(area) > MAX_ROOM_CELLS) return `That is more than ${MAX_ROOM_CELLS.toLocaleString("en")} cells.`;
    change(draft, area, style);
    return area;
  };

/** The side toward which a drag has gone, once it has left the spot where it began. */
function headingOf({ from, to }: Gesture): SideName | undefined {
  const [east, south] = [to[0] - from[0], to[2] - from[2]];
  if (Math.hypot(east, south) < 0.4) return undefined;
  if (Math.abs(east) > Math.abs(south)) return east > 0 ? "east" : "west";
  return south > 0 ? "south" : "north";
}

function wallLine(gesture: Gesture): string | undefined {
  const { draft, at, from, to, picked } = gesture;
  const heading = headingOf(gesture);
  const runsAlong = (side: SideName): boolean => !heading || (side !== heading && side !== turnedSide(heading, 2));
  const [side] = sidesByDistance(at, from).find(([each]) => runsAlong(each)) as [SideName, number];
  const axis = side === "north" || side === "south" ? 0 : 2;
  const end = mapVec3((each) => (heading && each === axis ? Math.floor(to[axis]) : at[each]));
  const line = boxBetween(at, end);
  if (volumeOf(line) > MAX_ROOM_CELLS) return "That wall is too long.";
  // A drag leaves the doorways and the windows along its way.
  for (const cell of cellsOfBox(line))
    if (!heading || (draft.roleOn(cell, side) ?? "wall") === "wall") draft.setWall(cell, side, "wall", picked("wall"));
  return undefined;
}

const opening =
  (role: "doorway" | "window"): Action["apply"] =>
  ({ draft, at, from, picked }) => {
    const [side] =
      sidesByDistance(at, from).find(([each, distance]) => distance <= 0.5 && draft.wallOn(at, each)) ?? [];
    if (!side) return `Click a wall to make it a ${role}.`;
    draft.setWall(at, side, role, picked(role));
    return undefined;
  };

function stairs(gesture: Gesture): undefined {
  const { draft, style, at, from, picked } = gesture;
  const to = headingOf(gesture) ?? sidesByDistance(at, from)[0][0];
  const foot = footOfStairs(draft, at);
  if (foot) draft.update(foot, { stairs: undefined });
  draft.update(at, { stairs: { to, model: picked("stairs") } }, style.family);
}

const ACTIONS: Record<RoomAction, Action> = {
  room: { label: "Room", apply: overArea(buildRoom) },
  floor: { label: "Floor", needs: "floor", apply: overArea(layFloor) },
  wall: { label: "Wall", needs: "wall", isForWalls: true, apply: wallLine },
  doorway: { label: "Doorway", isForWalls: true, apply: opening("doorway") },
  window: { label: "Window", needs: "window", isForWalls: true, apply: opening("window") },
  stairs: { label: "Stairs", needs: "stairs", apply: stairs },
  erase: {
    label: "Erase",
    apply: overArea((draft, area) => {
      for (const at of cellsOfBox(area)) draft.erase(at);
    }),
  },
};

/** A drag is on the storey that is pointed at, or on the grid if that lies higher. Openings go into any wall. */
function startOf(
  context: EditContext,
  { isForWalls }: Action,
  pointer: Pointer,
): Pick<Gesture, "at" | "from"> | undefined {
  const { hit, place } = pointer;
  const isOnRoom = hit && context.families.of(hit.layer.get(hit.cell))?.kit.rooms;
  const isOpening = isForWalls && context.rooms.action.value !== "wall";
  const storey = Math.max(place[1], isOnRoom && isOpening ? -Infinity : context.floors.gridHeight.value);
  if (isOnRoom && isForWalls && hit.point && storey === hit.cell[1]) {
    // The outer face of a wall lies in the cell outside the room.
    return { at: [Math.floor(hit.point[0]), storey, Math.floor(hit.point[2])], from: hit.point };
  }
  const from = pointer.atHeight(storey);
  return from && { at: [Math.floor(from[0]), storey, Math.floor(from[2])], from };
}

/** The furniture of a room is erased with it. Other entities are the game's, and stay. */
function removingProps(context: EditContext, changes: readonly LayerChange[]): Edit[] {
  const { definitions, cellExtent } = context.entityIndex;
  const erased = new Set(layerRefusal(changes) ? [] : shownChanges(context, changes).map(({ at }) => String(at)));
  return context.document.editableLayers.flatMap(({ entities }) =>
    [...entities].flatMap((entity) => {
      const definition = definitions.get(entity.type);
      const isErased =
        definition?.model && erased.has(String(whereabouts(entity, definition, cellExtent).map(Math.floor)));
      return isErased ? putEntity(entities, entity.id, undefined) : [];
    }),
  );
}

function press(context: EditContext, start: Pointer): Drag | undefined {
  const [family, action] = [roomFamilyOf(context), ACTIONS[context.rooms.action.value]];
  const begun = startOf(context, action, start);
  if (!family || !begun) return undefined;
  const pieces = family.kit.rooms as RoomPieces;
  const picked = (role: PickedRole): string | undefined =>
    pieces.named(context.rooms.picked.value[role], [role])?.model.name;
  const style = { family, floor: picked("floor"), wall: picked("wall") };
  const lacks = action.needs && pieces.mixOf(action.needs).length === 0;
  let [to, draft] = [begun.from, new RoomDraft(context)];
  let result: ReturnType<Action["apply"]>;
  return {
    move(pointer): ToolPreview {
      [to, draft] = [pointer.atHeight(begun.from[1]) ?? to, new RoomDraft(context)];
      result = lacks
        ? `The pack "${pieces.pack.name}" has no ${action.needs}. Give a model that role in the pack's settings.`
        : action.apply({ ...begun, to, draft, style, picked });
      return { changes: draft.changes, outline: typeof result === "object" ? result : undefined };
    },
    release() {
      if (typeof result === "string") context.notices.tell(result);
      else if (draft.wasBlocked)
        context.notices.tell("Rooms are not built into solid cells. Erase those, or go a storey up.");
      commit(
        context,
        action.label,
        draft.changes,
        ...(action === ACTIONS.erase ? removingProps(context, draft.changes) : []),
      );
    },
  };
}

/** Builds the floors, walls and stairs of a pack. */
export const roomTool: Tool = {
  label: "Room",
  key: "u",
  only: is3D,
  hint: "Drag out a room. Click a wall for a doorway or a window, and a floor for stairs. Right-click removes.",
  options: ["storey"],
  hover: (context, pointer) => press(context, pointer)?.move(pointer) ?? {},
  press(context, pointer) {
    if (!roomFamilyOf(context))
      context.notices.tell("Rooms are built from a pack. Drop a folder of models on the editor.");
    return press(context, pointer);
  },
  rightClick: {
    label: "Remove",
    changes({ cell, point = addVec3(cell, [0.5, 0, 0.5]) }, context) {
      const draft = new RoomDraft(context);
      if (draft.get(cell)) removeAt(draft, cell, point);
      return draft.changes;
    },
  },
};
