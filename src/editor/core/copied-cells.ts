import { BoxIndexer } from "../../base/box-indexer.ts";
import { withoutUndefined } from "../../base/collections.ts";
import { addVec3, type Box, mapVec3, to2D, to3D, type Vec3 } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import type { Entity } from "../../model/entities/entity.ts";
import { Layer } from "../../model/layer.ts";
import type { LayerEntity, Level, LevelKind } from "../../model/level.ts";
import { gridSpaceOf, tileSizeOf } from "../../model/project.ts";
import type { ProjectDocument } from "./document.ts";
import { rounded } from "./entities/snapping.ts";
import type { LayerChange, LevelEditing } from "./level-editing.ts";
import { unusedLayerName } from "./named-lists.ts";
import { StaggeredCells } from "./tilesets/staggered-cells.ts";

/** A cell, with its layer and its place. */
export type PlacedCell = LayerChange & { cell: Cell };

/** Cells that were taken from a level, with the entities among them. Their places are measured from the lowest corner of their box. */
export interface CopiedCells {
  /** The kind of level that they came from. */
  from: LevelKind;
  /** Where the lowest corner of their box was, which says on a staggered grid which of their rows are shifted. */
  origin: Vec3;
  size: Vec3;
  /** The layers that they came from, in that level's order. */
  layers: Layer[];
  cells: PlacedCell[];
  entities: LayerEntity[];
  /** The level that they came from, where those of their references that name no level point. */
  level: Level;
  /** Whether they were cut. The entities then keep their ids where they can, and the references to them follow. */
  wereCut: boolean;
}

/** The cells of the given layers within a box. */
export function cellsIn(layers: readonly Layer[], box: Box): PlacedCell[] {
  const found: PlacedCell[] = [];
  for (const layer of layers) {
    const bricks = new Map([...layer.bricks(box)].map((brick) => [brick.min.join(), brick]));
    for (const brick of bricks.values()) {
      const min = mapVec3((axis) => Math.max(brick.min[axis], box.min[axis]));
      const indexer = new BoxIndexer({
        min,
        max: mapVec3((axis) => Math.max(min[axis], Math.min(brick.max[axis], box.max[axis]))),
      });
      layer.read(indexer).forEach((code, index) => {
        const cell = layer.palette[code];
        if (cell) found.push({ layer, at: indexer.position(index), cell });
      });
    }
  }
  return found;
}

const shifted = (entity: Entity, by: Vec3): Entity => ({ ...entity, at: rounded(addVec3(entity.at, by)) });

export function copyOf(
  level: Level,
  box: Box,
  cells: readonly PlacedCell[],
  entities: readonly LayerEntity[],
): CopiedCells {
  const back = mapVec3((axis) => -box.min[axis]);
  const used = new Set([...cells, ...entities].map(({ layer }) => layer));
  return {
    from: level.kind,
    origin: box.min,
    size: addVec3(box.max, back),
    layers: level.layers.filter((layer) => used.has(layer)),
    cells: cells.map(({ layer, at, cell }) => ({ layer, at: addVec3(at, back), cell })),
    entities: entities.map(({ layer, entity }) => ({ layer, entity: shifted(entity, back) })),
    level,
    wereCut: false,
  };
}

/**
 * Where copied cells would land in the open level, and the layers that the level would then have. Each cell goes to the
 * layer with the name and the height of its own, which is made if there is none. One whose 3D family is gone is left
 * out. Entities go to their layers in the same way, and still have their old ids.
 */
export function placeCopy(
  { project, level }: ProjectDocument,
  editing: LevelEditing,
  copied: CopiedCells,
  corner: Vec3,
): { changes: PlacedCell[]; entities: LayerEntity[]; layers: Layer[] } {
  const cells = copied.cells.filter(({ cell }) => editing.canPaste(cell));
  const used = new Set([...cells, ...copied.entities].map(({ layer }) => layer));
  const layers = [...level.layers];
  const targets = new Map<Layer, Layer>();
  let above: Layer | undefined;
  // It goes from the top down, so that a new layer can go just under the one that was above it.
  for (const source of copied.layers.filter((layer) => used.has(layer)).reverse()) {
    // Tiles need cells of the size that they had.
    const hasTiles = cells.some(({ layer, cell }) => layer === source && cell.tile);
    const size = hasTiles ? tileSizeOf(project, copied.level, source) : source.style.tileSize;
    const suits = (layer?: Layer): boolean => !size || String(size) === String(tileSizeOf(project, level, layer));
    const style = withoutUndefined({ ...source.style, image: undefined, tileSize: suits() ? undefined : size });
    const free = layers.filter((layer) => suits(layer) && ![...targets.values()].includes(layer));
    const target =
      counterpartOf(source, free, copied.layers) ??
      Object.assign(
        new Layer(unusedLayerName(source.name, [...layers, ...copied.layers.filter((other) => other !== source)])),
        { height: source.height, style },
      );
    if (!layers.includes(target)) layers.splice(above ? layers.indexOf(above) : layers.length, 0, target);
    targets.set(source, target);
    above = target;
  }
  const staggered = new StaggeredCells(gridSpaceOf(project, level).grid);
  const placeOf = (at: Vec3): Vec3 => {
    if (staggered.axis === undefined) return addVec3(corner, at);
    const step = staggered.stepBetween(to2D(copied.origin), to2D(addVec3(copied.origin, at)));
    return to3D(staggered.cellAfter(to2D(corner), step));
  };
  const changes = cells.map(({ layer, at, cell }) => ({
    layer: targets.get(layer) ?? layer,
    at: placeOf(at),
    cell,
  }));
  const entities = copied.entities.map(({ layer, entity }) => ({
    layer: targets.get(layer) ?? layer,
    entity: shifted(entity, corner),
  }));
  return { changes, entities, layers };
}

/**
 * Finds the layer that matches a copied one. If its name is taken at another height, an earlier paste has numbered it.
 */
function counterpartOf(source: Layer, layers: readonly Layer[], copiedLayers: readonly Layer[]): Layer | undefined {
  const asHigh = layers.filter(({ height }) => height === source.height);
  const isNumbered = ({ name }: Layer): boolean =>
    name.replace(/ \d+$/, "") === source.name && !copiedLayers.some((other) => other.name === name);
  return asHigh.find(({ name }) => name === source.name) ?? asHigh.find(isNumbered);
}
