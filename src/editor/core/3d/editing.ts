import type { LoadedFamily } from "../../../assets/kits/families.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import { assign, type Edit } from "../../../model/history.ts";
import { Layer } from "../../../model/layer.ts";
import type { EditContext } from "../context.ts";
import type {
  FillArea,
  LayerChange,
  LevelEditing,
  PointedCell,
  Pointer,
  StrokeStart,
  WayOverSlopes,
} from "../level-editing.ts";
import { goesOverSlopes, overSlopes, pointedOverSlopes } from "../slopes/over-slopes.ts";
import { floodFloor } from "../tools/flood-fill.ts";
import { footprint, joinedLine } from "../tools/tool-areas.ts";
import { isBareFloor, isFloorTile } from "./floors.ts";
import { above, below, GroundReader } from "./ground.ts";
import { mirroredCell, turnedCell } from "./turn-and-mirror.ts";

type Context = Pick<EditContext, "document" | "families" | "floors" | "brush" | "layer">;

/** What editing means in a 3D level. */
export class Editing3D implements LevelEditing {
  readonly hasFloors = true;
  readonly defaultLayer = undefined;
  readonly tooLargeAdvice = "Take a smaller part, or use a heightmap.";
  readonly lineBetween = joinedLine;
  readonly turnCell = turnedCell;
  private readonly context: Context;
  /** A layer that a stroke would add. */
  private planned: Layer | undefined;

  constructor(context: Context) {
    this.context = context;
  }

  get tileName(): string | undefined {
    return this.context.families.chosen?.name;
  }

  get ceiling(): number {
    return this.context.floors.ceiling;
  }

  private get ground(): GroundReader {
    return new GroundReader(this.context.families, this.context.document.shownLayers);
  }

  private groundUnder(family: LoadedFamily | undefined): GroundReader {
    return new GroundReader(this.context.families, this.context.document.shownLayers, family);
  }

  isDefined(name: string): boolean {
    return this.context.families.named(name) !== undefined;
  }

  canPaste({ family }: Cell): boolean {
    return this.isDefined(family);
  }

  /**
   * Adding goes on the active layer, against a face. The other modes go for the cell itself, on whichever layer it is.
   */
  strokeStart({ hit, place }: Pointer): StrokeStart {
    const { document, families, brush, layer } = this.context;
    const mode = brush.mode.value;
    if (hit && mode === "repaint" && this.isDecoration(hit.layer, hit.cell) && families.chosen?.kit.role === "ground") {
      const at = below(hit.cell);
      return { at, layer: document.shownLayers.find((each) => each.get(at)) };
    }
    if (hit && mode !== "add") return { at: hit.cell, layer: hit.layer };
    const isOnSlope = hit && goesOverSlopes(families.chosen) && this.groundUnder(families.chosen).isSloping(hit.cell);
    const at = isOnSlope ? above(hit.cell) : hit && this.sinksInto(hit) ? hit.cell : place;
    return { at, layer: layer && this.standsOnFloorTile(layer, at) ? this.layerOver(layer) : layer };
  }

  wayOverSlopes({ at: from, layer }: StrokeStart): WayOverSlopes | undefined {
    const { families, brush } = this.context;
    const family = brush.mode.value === "add" ? families.chosen : families.of(layer?.get(from));
    const ground = this.groundUnder(family);
    if (!goesOverSlopes(family) || !ground.maySlope) return undefined;
    return {
      follow: (last, pointer) => pointedOverSlopes(ground, from, last, pointer),
      lay: (start, cells) => overSlopes(ground, start, cells),
    };
  }

  dragEnd(_from: Vec3, to: Vec3): Vec3 {
    return to;
  }

  /**
   * Adding replaces nothing solid but a floor tile, with another. Only water and what stands on a floor tile share a cell
   * with something solid on another layer.
   */
  obstacleAt(layer: Layer, at: Vec3): string | undefined {
    const { document, families } = this.context;
    const family = families.chosen;
    const isInTheWay = (other: Layer): boolean => {
      const there = families.of(other.get(at));
      if (!family || there?.collision !== "solid") return false;
      if (other !== layer) return family.collision !== "area" && !this.standsOnFloorTile(other, at);
      return there !== family && !(isFloorTile(family.kit) && isBareFloor(there, other.get(at)));
    };
    return [layer, ...document.shownLayers].find(isInTheWay)?.get(at)?.family;
  }

  changesFor(layer: Layer, cells: readonly Vec3[]): LayerChange[] {
    const { document, families, brush } = this.context;
    const [family, mode] = [families.chosen, brush.mode.value];
    if (!family) return [];
    const isFree = (at: Vec3): boolean => families.of(layer.get(at)) !== family && !this.obstacleAt(layer, at);
    const cell = mode === "erase" ? undefined : { family: family.name, turn: brush.turn.value };
    // Repainting a room with another pack keeps its walls, and repainting a slope with other ground keeps its shape.
    const cellAt = (at: Vec3): Cell | undefined => {
      const { room, slope, turn } = layer.get(at) ?? {};
      if (cell && family.kit.rooms) return { ...cell, room };
      return cell && slope && family.kit.role === "ground" ? { ...cell, turn, slope } : cell;
    };
    const changes = cells
      .filter(mode === "add" ? isFree : (at) => layer.get(at))
      .map((at): LayerChange => ({ layer, at, cell: cellAt(at) }));
    if (mode !== "add" || family.collision !== "solid") return changes;
    const cleared = document.editableLayers
      .filter((other) => other !== layer)
      .flatMap((other) =>
        changes.flatMap(({ at }) => (this.isDecoration(other, at) ? { layer: other, at, cell: undefined } : [])),
      );
    return [...cleared, ...changes];
  }

  /**
   * The empty cells around one, as far as the walls. If it stands on ground, they also stop at the edge of that ground.
   */
  areaToFill(_layer: Layer | undefined, start: Vec3): FillArea {
    const { families } = this.context;
    const needsFloor = families.isSolid(below(start));
    const { ground } = this;
    // Water runs on over the lower part of a sloping shore.
    const isWater = families.chosen?.collision === "area" && !goesOverSlopes(families.chosen);
    const isShore = (at: Vec3): boolean => isWater && ground.isGround(at) && ground.isSloping(at);
    const cells = floodFloor(
      start,
      (at) => (!families.isSolid(at) || isShore(at)) && (!needsFloor || families.isSolid(below(at))),
    );
    if (!cells) return families.isGround(below(start)) ? "too large" : "not enclosed";
    return families.chosen?.collision === "area" ? [...cells, ...this.banksOf(cells)] : cells;
  }

  addingLayer(layer: Layer): Edit | undefined {
    const { level } = this.context.document;
    if (layer !== this.planned || level.layers.includes(layer)) return undefined;
    return assign(level, "layers", [...level.layers, layer]);
  }

  mirrorCell(cell: Cell): Cell {
    return mirroredCell(cell, this.context.families.of(cell)?.kit);
  }

  positionOf(at: Vec3): Vec3 {
    return at;
  }

  /**
   * Whether a cell has no collision, as a path has none. Ground is repainted through it, and solid cells take its
   * place.
   */
  private isDecoration(layer: Layer, at: Vec3): boolean {
    return this.context.families.of(layer.get(at))?.collision === "none";
  }

  /** Whether a layer has a floor tile in a cell, on which the chosen family can stand. */
  private standsOnFloorTile(layer: Layer, at: Vec3): boolean {
    const { families } = this.context;
    const [floor, family] = [families.of(layer.get(at)), families.chosen];
    return floor?.collision === "solid" && isFloorTile(floor.kit) && family !== undefined && !isFloorTile(family.kit);
  }

  /** The layer for what stands on the floor tiles of another. It is added with the first stroke that needs it. */
  private layerOver({ name: under }: Layer): Layer {
    const name = `On ${under}`;
    const found = this.context.document.level.layers.find((layer) => layer.name === name);
    if (found) return found;
    if (this.planned?.name !== name || this.planned.count > 0) this.planned = new Layer(name);
    return this.planned;
  }

  /** Solid things go into water, not on top of it. A bridge starts level with the ground that is clicked. */
  private sinksInto({ layer, cell, normal }: PointedCell): boolean {
    const { families } = this.context;
    const family = families.chosen;
    const isBridge = family?.kit.role === "ground" && family.kit.topOnly === true;
    const ontoWater = families.of(layer.get(cell))?.collision === "area" && family?.collision !== "area";
    return normal[1] === 1 && (ontoWater || isBridge);
  }

  /**
   * A pool's banks have rounded sides that leave room for water. A bank that would show it on its far side is left out.
   */
  private banksOf(pool: readonly Vec3[]): Vec3[] {
    const wet = new Set(pool.map((at) => at.join()));
    const around = new Map(pool.flatMap((at) => footprint(at, 3)).map((at) => [at.join(), at]));
    const isEnclosed = (at: Vec3): boolean =>
      footprint(at, 3).every((next) => wet.has(next.join()) || this.context.families.isGround(next));
    return [...around].flatMap(([key, at]) => (!wet.has(key) && isEnclosed(at) ? [at] : []));
  }
}
