import type * as z from "zod";
import { getOrInsert, withoutUndefined } from "../../base/collections.ts";
import { counted, ProblemError, throwOnError } from "../../base/problem.ts";
import { MAX_COORDINATE, to3D } from "../../base/space.ts";
import { nearest } from "../../base/suggest.ts";
import { type Cell, tidyCell } from "../../model/cell.ts";
import { fromPlacement2D } from "../../model/entities/entity.ts";
import { Layer } from "../../model/layer.ts";
import type { Level, LevelKind } from "../../model/level.ts";
import { CellGrid, isCoordinate } from "../../model/storage/cell-grid.ts";
import { ERASED } from "../../model/storage/palette.ts";
import { checkCellCount, checkSpread, LEVEL_LIMITS } from "../cell-budget.ts";
import { isRecord, type JsonPath } from "../schema-faults.ts";
import type { JsonFile } from "./json.ts";
import { duplicateNameProblems, namesOf, unknownNameProblems } from "./references.ts";
import { level2DSchema, level3DSchema, type StoredLayer } from "./schema.ts";

export interface ReadOptions {
  /** Make every check, but leave the layers empty, which is much quicker for a large level. */
  checkOnly?: boolean;
}

/**
 * Reads a level with its hand edits. A 3D level's cells must be among `families`. A 2D level's are not checked, since
 * its part rules can come from another file.
 */
export function readLevel(json: JsonFile, file: string, families: readonly string[], options: ReadOptions): Level {
  const layersOf = (layers: readonly StoredLayer[], kind: LevelKind): Layer[] => {
    throwOnError(duplicateNameProblems(json, ["layers"], "layer", namesOf(layers)));
    checkIds(json, layers);
    checkSize(json, layers, kind);
    return layers.map((layer, index) =>
      layerFrom(json, ["layers", index], layer, kind === "3d" ? families : undefined, options),
    );
  };
  // In format 1, a level is 2D if it has a view. A misspelt "view" counts too, so that the message is about the spelling.
  if (Object.keys(json.top).some((key) => nearest(key, ["view"]))) {
    const { name, view, seed, spawn, place, environment, fields, layers } = json.read(level2DSchema);
    const settings = {
      name,
      view,
      seed,
      spawn,
      ...withoutUndefined({ place: place && to3D(place), environment, fields }),
    };
    return { kind: "2d", ...settings, layers: layersOf(layers.map(asStoredIn3D), "2d"), file };
  }
  const { name, seed, spawn, place, frame, environment, fields, layers } = read3D(json);
  const settings = { name, seed, spawn, ...withoutUndefined({ place, frame, environment, fields }) };
  return { kind: "3d", ...settings, layers: layersOf(layers, "3d"), file };
}

function read3D(json: JsonFile): z.output<typeof level3DSchema> {
  json.checkReadable();
  const runs = [json.top.layers].flat().flatMap((layer) => (isRecord(layer) && layer.cells) || []);
  if (runs.length > 0 && runs.every((run) => Array.isArray(run) && run.length === 4 && typeof run[3] !== "number")) {
    const advice =
      'Add "view": "side" or "view": "top" if it is 2D, or else write each run as [x, y, z, length, cell].';
    throw new ProblemError([
      json.problem([], "invalid-value", `the level has the runs of a 2D level, but no "view". ${advice}`),
    ]);
  }
  return json.read(level3DSchema);
}

function asStoredIn3D({ cells, entities, ...layer }: z.output<typeof level2DSchema>["layers"][number]): StoredLayer {
  return {
    ...layer,
    heightmaps: [],
    cells: cells.map(([x, y, length, cell]) => [x, 0, y, length, cell]),
    entities: entities.map(({ at, rotation = 0, scale = [1, 1], ...entity }) => ({
      ...entity,
      ...fromPlacement2D({ at, rotation: [rotation].flat()[0], scale }),
    })),
  };
}

/** An id is unique among all layers of a level. */
function checkIds(json: JsonFile, layers: readonly StoredLayer[]): void {
  const seen = new Set<string>();
  for (const [index, { entities }] of layers.entries()) {
    const ids = entities.map(({ id }) => id);
    throwOnError(duplicateNameProblems(json, ["layers", index, "entities"], "entity", ids, seen));
  }
}

/** Refuses a level that is too large, before anything is allocated for it. */
function checkSize(json: JsonFile, layers: readonly StoredLayer[], kind: LevelKind): void {
  let count = 0;
  for (const [index, { cells }] of layers.entries()) {
    for (const [run, [x, , , length]] of cells.entries()) {
      count += length;
      if (isCoordinate(x + length - 1)) continue;
      const message = `this run passes the limit of x = ${MAX_COORDINATE}. Shorten it.`;
      throw new ProblemError([json.problem(["layers", index, "cells", run], "limit-exceeded", message)]);
    }
  }
  const limits = LEVEL_LIMITS[kind];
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
  const { cells, heightmaps, entities, ...settings } = stored;
  throwOnError(
    heightmaps.flatMap(({ family }, index) =>
      unknownNameProblems(json, [...at, "heightmaps", index], "family", family, families ?? []),
    ),
  );
  const layer = Object.assign(new Layer(settings.name), settings);
  layer.sources = heightmaps.map((heightmap) => ({ kind: "heightmap", ...heightmap }));
  for (const entity of entities) layer.entities.set(entity);
  const codes = new Map<string, number>();
  const codeOf = (cell: Cell, run: number): number =>
    getOrInsert(codes, JSON.stringify(cell), () => {
      if (families) throwOnError(unknownNameProblems(json, [...at, "cells", run], "family", cell.family, families));
      if (layer.palette.length < ERASED) return layer.codeOf(cell);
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
