import { getOrInsert } from "../../base/collections.ts";
import { counted, ProblemError, throwOnError } from "../../base/problem.ts";
import { MAX_COORDINATE, to3D } from "../../base/space.ts";
import { type Cell, tidyCell } from "../../model/cell.ts";
import { ERASED, Layer } from "../../model/layer.ts";
import type { Level } from "../../model/project.ts";
import { CellGrid, isCoordinate } from "../../model/storage/cell-grid.ts";
import { checkCellCount, checkSpread, levelLimits } from "../cell-budget.ts";
import { isRecord, type JsonPath, nearest } from "../schema-faults.ts";
import type { JsonFile } from "./json.ts";
import { namesOf, repeated, unknown } from "./references.ts";
import { level2DSchema, level3DSchema, type StoredLayer } from "./schema.ts";

type StoredLevel = Omit<Level, "file" | "layers"> & { layers: StoredLayer[] };

export interface ReadOptions {
  /** Make every check, but leave the layers empty, which is much quicker for a large level. */
  checkOnly?: boolean;
}

/** A level with its hand edits. Those of a 3D one must be of `families`; in 2D the rules can come from elsewhere. */
export function readLevel(json: JsonFile, families: readonly string[], options: ReadOptions): Omit<Level, "file"> {
  const isFlat = Object.keys(json.top).some((key) => nearest(key, ["view"]));
  const { name, view, seed, spawn, layers } = isFlat ? read2D(json) : read3D(json);
  throwOnError(repeated(json, ["layers"], "layer", namesOf(layers)));
  checkSize(json, layers, isFlat);
  return {
    name,
    ...(view && { view }),
    seed,
    spawn,
    layers: layers.map((layer, index) =>
      layerFrom(json, ["layers", index], layer, view ? undefined : families, options),
    ),
  };
}

function read3D(json: JsonFile): StoredLevel {
  json.checkReadable();
  const runs = [json.top.layers].flat().flatMap((layer) => (isRecord(layer) && layer.cells) || []);
  if (runs.length > 0 && runs.every((run) => Array.isArray(run) && run.length === 4 && typeof run[3] !== "number")) {
    const mend = 'Add "view": "side" or "view": "top" if it is 2D, or else write each run as [x, y, z, length, cell].';
    throw new ProblemError([
      json.problem([], "invalid-value", `the level has the runs of a 2D level, but no "view". ${mend}`),
    ]);
  }
  return json.read(level3DSchema);
}

function read2D(json: JsonFile): StoredLevel {
  const { spawn, layers, ...settings } = json.read(level2DSchema);
  return {
    ...settings,
    spawn: spawn && to3D(spawn),
    layers: layers.map(({ cells, ...layer }) => ({
      ...layer,
      heightmaps: [],
      cells: cells.map(([x, y, length, cell]) => [x, 0, y, length, cell]),
    })),
  };
}

/** Before anything is allocated. */
function checkSize(json: JsonFile, layers: readonly StoredLayer[], isFlat: boolean): void {
  let count = 0;
  for (const [index, { cells }] of layers.entries()) {
    for (const [run, [x, , , length]] of cells.entries()) {
      count += length;
      if (isCoordinate(x + length - 1)) continue;
      const message = `this run passes the limit of x = ${MAX_COORDINATE}. Shorten it.`;
      throw new ProblemError([json.problem(["layers", index, "cells", run], "limit-exceeded", message)]);
    }
  }
  const limits = levelLimits(isFlat);
  checkCellCount(json.path, count, limits.cells);
  checkSpread(
    json.path,
    layers,
    ({ cells }, visit) => {
      for (const [x, y, z, length] of cells) visit(x, y, z, length);
    },
    limits.bricks,
  );
}

function layerFrom(
  json: JsonFile,
  at: JsonPath,
  stored: StoredLayer,
  families: readonly string[] | undefined,
  { checkOnly }: ReadOptions,
): Layer {
  const { cells, ...settings } = stored;
  throwOnError(
    settings.heightmaps.flatMap(({ family }, index) =>
      unknown(json, [...at, "heightmaps", index], "family", family, families ?? []),
    ),
  );
  const layer = Object.assign(new Layer(settings.name), settings);
  // The layer's own search of its palette is too slow where each of thousands of cells has its own properties.
  const codes = new Map<string, number>();
  const codeOf = (cell: Cell, run: number): number =>
    getOrInsert(codes, JSON.stringify(cell), () => {
      if (families) throwOnError(unknown(json, [...at, "cells", run], "family", cell.family, families));
      if (layer.palette.length < ERASED) return layer.palette.push(cell) - 1;
      const message = `the layer is past the limit of ${counted(ERASED - 1, "different cell")}. Use more layers.`;
      throw new ProblemError([json.problem([...at, "cells", run], "limit-exceeded", message)]);
    });
  const edits = new CellGrid();
  for (const [run, [x, y, z, length, cell]] of cells.entries()) {
    const code = cell === null ? ERASED : codeOf(tidyCell(typeof cell === "string" ? { family: cell } : cell), run);
    if (!checkOnly) for (let step = 0; step < length; step++) edits.set(x + step, y, z, code);
  }
  layer.swapEdits(edits);
  return layer;
}
