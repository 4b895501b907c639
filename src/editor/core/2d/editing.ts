import type { Box, Vec2, Vec3 } from "../../../base/space.ts";
import { cellKey, joinBoxes, to2D, to3D } from "../../../base/space.ts";
import { type Cell, tidyCell } from "../../../model/cell.ts";
import type { Edit } from "../../../model/history.ts";
import { assign } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import { GROWTH_STEPS } from "../../../resolve/parts/part.ts";
import type { EditContext } from "../context.ts";
import type { ProjectDocument } from "../document.ts";
import type { FillArea, LayerChange, LevelEditing, Pointer, StrokeStart } from "../level-editing.ts";
import { isSideView } from "../level-kinds.ts";
import { flood } from "../tools/flood-fill.ts";
import { thinLine } from "../tools/tool-areas.ts";
import type { DefaultLayers } from "./default-layers.ts";
import { previewParts } from "./layer-parts.ts";
import { mirroredDiagonal, mirroredSideways } from "./mirrored-kinds.ts";
import { rectHas, rectOfBox } from "./rect.ts";

type Context = Pick<EditContext, "document" | "tiles" | "brush" | "layer"> & { defaultLayers: DefaultLayers };

/** What editing means in a 2D level. Tools give it cells as `[x, 0, y]`, since they serve both kinds of level. */
export class Editing2D implements LevelEditing {
  readonly hasFloors = false;
  readonly ceiling = Infinity;
  readonly tooLargeAdvice = "Take a smaller part.";
  readonly lineBetween = thinLine;
  readonly positionOf = to2D;
  private readonly context: Context;

  constructor(context: Context) {
    this.context = context;
  }

  get tileName(): string | undefined {
    return this.context.tiles.chosenName;
  }

  get defaultLayer(): Layer | undefined {
    return this.context.defaultLayers.existing;
  }

  isDefined(name: string): boolean {
    return this.context.tiles.isDefined(name);
  }

  /** An icon that has no rule is pasted too, and is listed among the problems. */
  canPaste(): boolean {
    return true;
  }

  strokeStart({ hit, place }: Pointer): StrokeStart {
    const { brush, defaultLayers } = this.context;
    if (hit && brush.mode.value !== "add") return { at: hit.cell, layer: hit.layer };
    return { at: place, layer: defaultLayers.forStrokeAt(to2D(place)) ?? this.context.layer };
  }

  /** A drag with stairs keeps to their diagonal, which no hand could follow cell by cell. */
  dragEnd(from: Vec3, to: Vec3): Vec3 {
    const { tiles, brush } = this.context;
    const grow = !tiles.chosenTerrain && brush.mode.value === "add" ? tiles.chosenRule?.grow : undefined;
    if (grow !== "up-right" && grow !== "up-left") return to;
    const [[right, down], [x, y], [toX, toY]] = [GROWTH_STEPS[grow], to2D(from), to2D(to)];
    const along = Math.round(((toX - x) * right + (toY - y) * down) / 2);
    return to3D([x + along * right, y + along * down]);
  }

  /** Adding paints over what is there. A cell that lengthens a part takes that part's properties and its id. */
  changesFor(layer: Layer, cells: readonly Vec3[]): LayerChange[] {
    const { tiles, brush } = this.context;
    const [family, mode] = [tiles.chosenName, brush.mode.value];
    const reached = mode === "add" ? cells : cells.filter((at) => layer.get(at));
    if (mode === "erase") return reached.map((at) => ({ layer, at, cell: undefined }));
    if (family === undefined) return [];
    const plain: Cell = { family };
    const changes = reached.map((at) => {
      const there = layer.get(at);
      return { layer, at, cell: there?.family === family ? there : plain };
    });
    if (!layer.palette.some((cell) => cell?.family === family && (cell.properties || cell.id))) return changes;
    const keyOf = (at: Vec3): number => cellKey(...to2D(at));
    const parts = previewParts(layer, new Map(changes.map(({ at, cell }) => [keyOf(at), cell])), tiles.rules);
    return changes.map((change) => {
      const of = change.cell === plain ? parts.get(keyOf(change.at))?.of : undefined;
      return of ? { ...change, cell: tidyCell({ family, id: of.part.id, properties: of.own }) } : change;
    });
  }

  areaToFill(layer: Layer | undefined, start: Vec3): FillArea {
    const cells = layer && joinedArea(this.context.document, layer, to2D(start));
    return cells?.map(to3D) ?? (layer?.get(start) ? "too large" : "not enclosed");
  }

  addingLayer(layer: Layer, tileName: string | undefined): Edit | undefined {
    const { document, defaultLayers } = this.context;
    if (document.level.layers.includes(layer)) return undefined;
    return assign(document.level, "layers", defaultLayers.layersWith(layer, tileName));
  }

  turnCell(cell: Cell): Cell {
    return { ...cell, family: mirroredDiagonal(this.context.tiles.rules, cell.family) };
  }

  mirrorCell(cell: Cell, axis: 0 | 2): Cell {
    return {
      ...cell,
      family: (axis === 0 ? mirroredSideways : mirroredDiagonal)(this.context.tiles.rules, cell.family),
    };
  }
}

/**
 * The joined cells that hold what `start` holds. An empty area must be enclosed, by its own layer or else by all
 * visible layers together. In a side view, a hollow that is open above fills up to the row of `start`.
 */
function joinedArea({ level, shownLayers }: ProjectDocument, layer: Layer, start: Vec2): Vec2[] | undefined {
  const painted = [layer, ...shownLayers]
    .flatMap((each) => [...each.bricks()])
    .reduce<Box | undefined>(joinBoxes, undefined);
  const bounds = painted && rectOfBox(painted);
  const floodBetween = (walls: readonly Layer[], top: number): Vec2[] | undefined => {
    const atStart = walls.map((wall) => wall.get2D(...start)?.family);
    let leaks = false;
    const cells = flood(start, (at) => {
      const isInside =
        !leaks && at[1] >= top && walls.every((wall, index) => wall.get2D(...at)?.family === atStart[index]);
      leaks ||= isInside && !(bounds && rectHas(bounds, at));
      return isInside;
    });
    return leaks ? undefined : cells;
  };
  const enclosedBelow = (top: number): Vec2[] | undefined =>
    floodBetween([layer], top) ?? floodBetween(shownLayers, top);
  if (layer.get2D(...start)) return floodBetween([layer], -Infinity);
  return enclosedBelow(-Infinity) ?? (isSideView(level) ? enclosedBelow(start[1]) : undefined);
}
