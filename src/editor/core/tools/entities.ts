import { addVec3, type Vec3 } from "../../../base/space.ts";
import { type Entity, unusedId } from "../../../model/entities/entity.ts";
import { putEntity } from "../../../model/entities/put-entity.ts";
import { type Edit, group } from "../../../model/history.ts";
import { toFieldVector } from "../../../resolve/entities/entity-space.ts";
import type { EditContext } from "../context.ts";
import type { Aim, EntityPreview, Handle } from "../entities/aim.ts";
import { rollDice } from "../entities/entity-choices.ts";
import { pasteEntities } from "../entities/entity-copies.ts";
import { addingEntities, entitiesToChange, mayChange, movableEntities } from "../entities/entity-edits.ts";
import {
  type DragSetting,
  draggingBody,
  draggingHandle,
  draggingNew,
  isPath,
  type Reshaping,
} from "../entities/handle-drags.ts";
import { handlesOf } from "../entities/handles.ts";
import { placementOn } from "../entities/placement.ts";
import { addPoint, removePoint, withPointAdded } from "../entities/point-edits.ts";
import { varied } from "../entities/prop-placement.ts";
import { facingAxis, snappedOnSurface } from "../entities/snapping.ts";
import { RoomDraft } from "../rooms/room-draft.ts";
import { squaredToWall } from "../rooms/room-edits.ts";
import type { Drag, Tool } from "./tool.ts";

const LABELS: Record<Handle["kind"], string> = {
  move: "Move",
  turn: "Turn",
  scale: "Scale",
  "scale-evenly": "Scale",
  face: "Resize",
  point: "Move point",
  "new-point": "Add point",
};

function placeUnder({ entities }: EditContext, { ray, cast }: Aim): Vec3 | undefined {
  const surface = cast(ray);
  return surface && snappedOnSurface(surface, entities.snap.value);
}

/** The entity that a click would place. It has no id of its own yet. */
function ghostOf(context: EditContext, { ray, cast }: Aim, type: string): Entity | undefined {
  const { entities, entityIndex } = context;
  const [definition, pointed] = [entityIndex.definitions.get(type), cast(ray)];
  if (!definition || !pointed) return undefined;
  const surface = squaredToWall(new RoomDraft(context), pointed);
  const placement = placementOn(surface, definition, entities.snap.value, entityIndex.cellExtent);
  const isOnWall = facingAxis(surface.normal) !== 1;
  return { id: "new", type, ...(definition.model ? varied(placement, isOnWall, entities) : placement) };
}

function ghostsOf(context: EditContext, aim: Aim): Entity[] {
  const [pending, copied] = [context.entities.pending.value, context.entities.clipboard.value];
  if (pending?.kind === "place") return [ghostOf(context, aim, pending.type) ?? []].flat();
  const origin = placeUnder(context, aim);
  if (pending?.kind === "draw") return [(origin && withPointAdded(context, pending.field, origin)) ?? []].flat();
  return origin && copied ? copied.entities.map((entity) => ({ ...entity, at: addVec3(entity.at, origin) })) : [];
}

function settingFor(context: EditContext, start: Aim): DragSetting {
  const all = movableEntities(context);
  return {
    start,
    kind: context.document.level.kind,
    extent: context.entityIndex.cellExtent,
    snap: context.entities.snap.value,
    dragged: all.map(({ entity }) => entity.id),
    definition: all.length === 1 ? all[0].definition : undefined,
  };
}

interface LiveOptions {
  label: string;
  /** An edit that has been applied already, and is part of the same step. */
  first?: Edit;
  handle?: Handle;
  /** What is done instead if the mouse never moves. */
  onClick?(): void;
}

/** Changes the selected entities as the mouse moves, and records one step when the button is released. */
function liveDrag(context: EditContext, start: Aim, reshaping: Reshaping, options: LiveOptions): Drag {
  const { label, first, handle, onClick } = options;
  const all = movableEntities(context);
  let [hasMoved, edit] = [handle?.kind === "new-point", group([])];
  let isAllowed: boolean | undefined;
  const hasChanged = (): boolean =>
    all.some(({ layer, entity }) => JSON.stringify(layer.entities.get(entity.id)) !== JSON.stringify(entity));
  return {
    move({ aim }) {
      hasMoved ||= aim !== undefined && String(aim.screen) !== String(start.screen);
      if (hasMoved) isAllowed ??= mayChange(context, entitiesToChange(context));
      const change = aim && isAllowed && reshaping(aim);
      if (change) {
        edit.revert();
        edit = group(all.map(({ layer, entity }) => putEntity(layer.entities, entity.id, change(entity))));
        edit.apply();
      }
      return { entities: { handle } };
    },
    release() {
      if (first || hasChanged()) context.document.record(label, group(first ? [first, edit] : [edit]));
      else if (!hasMoved) onClick?.();
    },
    cancel() {
      group(first ? [first, edit] : [edit]).revert();
      context.document.changed();
    },
  };
}

function place(context: EditContext, aim: Aim, type: string): Drag | undefined {
  const ghost = ghostOf(context, aim, type);
  if (!ghost) return void context.notices.tell("Point at a surface, or at the grid.");
  const definition = context.entityIndex.definitions.get(type);
  // A path starts as a single point, and each further click adds one.
  const fields = isPath(definition) ? { points: [toFieldVector([0, 0, 0], context.document.level.kind)] } : undefined;
  const entity = { ...ghost, id: unusedId(definition?.model?.name ?? type, context.entityIndex.idsInUse()), fields };
  const first = addingEntities(context, [entity]);
  if (!first) return undefined;
  first.apply();
  context.entities.dice.value = rollDice();
  if (fields) context.entities.pending.value = { kind: "draw", field: "points" };
  // The entity may have brought a layer with it, which the view must follow while the drag lasts.
  context.document.changed();
  return liveDrag(context, aim, draggingNew(entity, settingFor(context, aim)), { label: `Place ${type}`, first });
}

/** Selects what was pressed on, and moves the selection if the press becomes a drag. */
function grab(context: EditContext, aim: Aim, id: string): Drag | undefined {
  const { selected } = context.entities;
  const isSelected = selected.value.includes(id);
  if (aim.isAdding)
    selected.value = isSelected ? selected.value.filter((each) => each !== id) : [...selected.value, id];
  else if (!isSelected) selected.value = [id];
  const grabbed = context.entityIndex.find(id);
  if (aim.isAdding || !grabbed) return undefined;
  const onClick = (): void => {
    selected.value = [id];
  };
  return liveDrag(context, aim, draggingBody(grabbed.entity, settingFor(context, aim)), { label: "Move", onClick });
}

function dragAround({ entities: { selected } }: EditContext, start: Aim): Drag {
  let last = start;
  return {
    move({ aim = last }) {
      last = aim;
      return { entities: { marquee: [start.screen, aim.screen] } };
    },
    release() {
      const within = last.entitiesUpTo(start.screen);
      selected.value = [...new Set([...(start.isAdding ? selected.value : []), ...within])];
    },
  };
}

/** A dot that adds a point may lie on an arrow of the gizmo, and then the arrow is meant. */
function handleUnder(context: EditContext, aim: Aim): Handle | undefined {
  const handles = handlesOf(context);
  return aim.handleAmong(handles.filter(({ kind }) => kind !== "new-point")) ?? aim.handleAmong(handles);
}

function previewOf(context: EditContext, aim: Aim): EntityPreview {
  const pending = context.entities.pending.value;
  const handle = !pending || pending.kind === "place" ? handleUnder(context, aim) : undefined;
  if (handle) return { handle };
  return !pending || pending.kind === "pick" ? { hovered: aim.entity() } : { ghosts: ghostsOf(context, aim) };
}

/** Places entities, selects them, and drags them and their handles. */
export const entityTool: Tool = {
  label: "Entities",
  key: "z",
  hint: "Click an entity to select it, or drag around several. Shift adds to the selection, or removes a point.",
  options: ["entities"],
  worksOffGrid: true,
  hover: (context, { aim }) => (aim ? { entities: previewOf(context, aim) } : {}),

  press(context, { aim }) {
    if (!aim) return undefined;
    const { pending, clipboard } = context.entities;
    const { handle, hovered } = previewOf(context, aim);
    if (handle?.kind === "point" && aim.isAdding) removePoint(context, handle.field, handle.index);
    else if (handle) {
      const reshaping = draggingHandle(handle, settingFor(context, aim));
      return liveDrag(context, aim, reshaping, { label: LABELS[handle.kind], handle });
    } else if (pending.value?.kind === "place") return place(context, aim, pending.value.type);
    else if (pending.value?.kind === "pick") {
      if (hovered !== undefined) pending.value.accept({ level: context.document.level.name, entity: hovered });
    } else if (pending.value?.kind === "draw") {
      const at = placeUnder(context, aim);
      // Undo may have taken the entity away.
      if (at && !addPoint(context, pending.value.field, at)) pending.value = undefined;
    } else if (pending.value && clipboard.value) {
      const origin = placeUnder(context, aim);
      if (!origin) return undefined;
      pasteEntities(context, clipboard.value, origin);
      pending.value = undefined;
    } else return hovered === undefined ? dragAround(context, aim) : grab(context, aim, hovered);
    return undefined;
  },
};
