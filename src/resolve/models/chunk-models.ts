import type { LoadedFamily } from "../../assets/kits/families.ts";
import { type Box, growBox, type Vec3 } from "../../base/space.ts";
import { type Chunk, chunkName, chunksOf, spansOf } from "../../model/chunks.ts";
import type { Layer } from "../../model/layer.ts";
import type { MissingShape } from "../3d/missing-shapes.ts";
import { pieceReach, resolveRooms, roomReach } from "../rooms/rooms.ts";
import type { PlacedModel } from "./placed-model.ts";
import { Props } from "./props.ts";

/** The pieces of a chunk's rooms, and then its props. */
export interface ChunkModels {
  placed: PlacedModel[];
  missing: MissingShape[];
}

const below = ({ min, max }: Box, ceiling: number): Box => ({ min, max: [max[0], Math.min(max[1], ceiling), max[2]] });

/** Finds the models that a level has in each chunk. */
export class ModelPlacer {
  readonly props: Props;
  private readonly families: readonly LoadedFamily[];
  private readonly cellSize: Vec3;

  constructor(families: readonly LoadedFamily[], cellSize: Vec3) {
    this.families = families;
    this.cellSize = cellSize;
    this.props = new Props(families, cellSize);
  }

  /** The chunks that hold cells or props, north to south and west to east. */
  chunksOf(layers: readonly Layer[], size: number): Chunk[] {
    const all = [...chunksOf(layers, size), ...this.props.chunksOf(layers, size)];
    return [...new Map(all.map((chunk) => [chunkName(chunk), chunk])).values()].sort((a, b) => a.z - b.z || a.x - b.x);
  }

  /** What stands at `ceiling` and above is left out. */
  placeIn(layers: readonly Layer[], chunk: Chunk, seed: number, ceiling = Infinity): ChunkModels {
    const { families, cellSize } = this;
    const spans = roomReach(layers, families) > 0 ? spansOf(layers, chunk).filter(({ min }) => min[1] < ceiling) : [];
    const rooms = spans.map((span) => resolveRooms(layers, families, below(span, ceiling), cellSize, seed));
    const props = this.props.placedIn(layers, chunk).filter(({ at }) => at[1] < ceiling * cellSize[1]);
    return {
      placed: [...rooms.flatMap(({ pieces }) => pieces), ...props],
      missing: rooms.flatMap(({ missing }) => missing),
    };
  }

  /** Returns the models that may reach into a box of cells, whichever chunk they belong to. */
  placeAround(layers: readonly Layer[], box: Box, seed: number, ceiling: number): PlacedModel[] {
    const { families, cellSize } = this;
    const cells = below(growBox(box, pieceReach(layers, families)), ceiling);
    const props = this.props.placedAround(layers, box).filter(({ at }) => at[1] < ceiling * cellSize[1]);
    return [...resolveRooms(layers, families, cells, cellSize, seed).pieces, ...props];
  }
}
