import { hasStraightAxes } from "../../../assets/terrain/placement.ts";
import type { Vec2, Vec3 } from "../../../base/space.ts";
import { cellKey, to2D, to3D } from "../../../base/space.ts";
import { type Cell, tidyCell } from "../../../model/cell.ts";
import type { Edit } from "../../../model/history.ts";
import { assign } from "../../../model/history.ts";
import type { Layer } from "../../../model/layer.ts";
import { gridSpaceOf } from "../../../model/project.ts";
import { isGround } from "../../../model/settings/terrain.ts";
import { GROWTH_STEPS } from "../../../resolve/parts/part.ts";
import type { EditContext } from "../context.ts";
import type { FillArea, LayerChange, LevelEditing, Pointer, StrokeStart } from "../level-editing.ts";
import { layerOverGround, lookOfGround, paintGround, strataAround } from "../stacking/default-strokes.ts";
import { eraseGround, isBuried } from "../stacking/ground-strokes.ts";
import { whyUnseen } from "../stacking/unseen-strokes.ts";
import { joinedLine, thinLine } from "../tools/tool-areas.ts";
import type { DefaultLayers } from "./default-layers.ts";
import { joinedArea } from "./fill-area.ts";
import { lineOn, neighboursOn } from "./grids/cell-paths.ts";
import { previewParts } from "./layer-parts.ts";
import { mirroredDiagonal, mirroredSideways } from "./mirrored-kinds.ts";

type Context = Pick<EditContext, "document" | "tiles" | "brush" | "layer" | "choice"> & {
  defaultLayers: DefaultLayers;
};

/** What editing means in a 2D level. Tools give it cells as `[x, 0, y]`, since they serve both kinds of level. */
export class Editing2D implements LevelEditing {
  readonly hasFloors = false;
  readonly ceiling = Infinity;
  readonly tooLargeAdvice = "Take a smaller part.";
  readonly positionOf = to2D;
  private readonly context: Context;
  /** The cell that the latest stroke began on. It decides what erasing and repainting take. */
  private began: Cell | undefined;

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
    this.began = hit?.layer.get(hit.cell);
    if (hit && brush.mode.value !== "add") return { at: hit.cell, layer: hit.layer };
    return { at: place, layer: defaultLayers.forStrokeAt(to2D(place)) ?? this.context.layer };
  }

  /** Terrain joins only across its cells' sides, so a thin line would break a river into puddles. */
  lineBetween(from: Vec3, to: Vec3): Vec3[] {
    const { document, layer, tiles } = this.context;
    const space = gridSpaceOf(document.project, document.level, layer);
    if (!hasStraightAxes(space.grid)) return lineOn(space, to2D(from), to2D(to)).map(to3D);
    return (tiles.chosenTerrain ? joinedLine : thinLine)(from, to);
  }

  neighboursOn(layer: Layer | undefined): (at: Vec2) => Vec2[] {
    const { project, level } = this.context.document;
    return neighboursOn(gridSpaceOf(project, level, layer));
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

  /** Adding paints over what is there. Repainting does the same, but only where the layer has cells that are seen. */
  changesFor(layer: Layer, cells: readonly Vec3[]): LayerChange[] {
    const { context } = this;
    const { tiles, brush, defaultLayers } = context;
    const [family, terrain, mode] = [tiles.chosenName, tiles.chosenTerrain, brush.mode.value];
    if (mode === "erase") return this.erasing(layer, cells, this.began);
    if (family === undefined) return [];
    const strata = mode === "repaint" ? strataAround(context, layer) : undefined;
    const reached = strata ? cells.filter((at) => layer.get(at) && !isBuried(strata, layer, to2D(at))) : cells;
    const isPaintingGround = terrain !== undefined && isGround(terrain);
    const replacesInPlace = mode === "repaint" && !isPaintingGround && !defaultLayers.stack.groundOf(this.began);
    if (!defaultLayers.areInUse || replacesInPlace || reached.length === 0) return this.putting(layer, family, reached);
    const target = (mode === "repaint" && defaultLayers.forStrokeAt(to2D(reached[0]))) || layer;
    if (isPaintingGround) return paintGround(context, target, terrain, reached);
    const layers = reached.map(layerOverGround(context, target, family));
    return [...new Set(layers)].flatMap((each) =>
      this.putting(
        each,
        family,
        reached.filter((_, index) => layers[index] === each),
      ),
    );
  }

  erasing(layer: Layer, cells: readonly Vec3[], began: Cell | undefined): LayerChange[] {
    return eraseGround(strataAround(this.context, layer), layer, cells.map(to2D), began);
  }

  settlingGuesses(): Edit | undefined {
    return this.context.defaultLayers.settling();
  }

  whyUnseen(changes: readonly LayerChange[]): string | undefined {
    const { tiles, document, choice, defaultLayers } = this.context;
    if (changes.length === 0 || this.context.brush.mode.value === "erase") return undefined;
    const layers = defaultLayers.alignedWith(changes[0].layer, document.level.layers);
    return whyUnseen(tiles, layers, changes, choice.layerIsPicked.value && tiles.terrains.size > 0);
  }

  /** Puts cells on one layer. A cell that lengthens a part takes that part's properties and its id. */
  private putting(layer: Layer, family: string, reached: readonly Vec3[]): LayerChange[] {
    const { tiles } = this.context;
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
    const { context } = this;
    if (!layer) return "not enclosed";
    const terrain = context.defaultLayers.areInUse ? context.tiles.chosenTerrain : undefined;
    // Ground fills the stretch of ground that is seen, whatever lies beneath it on its own layer.
    const strata = terrain && isGround(terrain) ? strataAround(context, layer, terrain.name) : undefined;
    const area = joinedArea(
      context.document,
      layer,
      to2D(start),
      strata && ((at) => lookOfGround(context, strata, at)),
    );
    return typeof area === "string" ? area : area.map(to3D);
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
