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
import { cellOfText, forEachTileRun, lengthOfRow } from "./tiles/rows.ts";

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
    const { name, view, grid, seed, spawn, place, size, infinite, environment, fields, layers } =
      json.read(level2DSchema);
    const settings = {
      name,
      view,
      seed,
      spawn,
      ...withoutUndefined({ grid, place: place && to3D(place), size, infinite, environment, fields }),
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
  const runs = layers.map(({ cells, tiles = [] }) => ({
    cells,
    tiles: tiles.map((row) => [row[0], 0, row[1], lengthOfRow(row)] as const),
  }));
  let count = 0;
  for (const [index, layer] of runs.entries()) {
    for (const key of ["cells", "tiles"] as const) {
      for (const [run, [x, , , length]] of layer[key].entries()) {
        count += length;
        if (isCoordinate(x + length - 1)) continue;
        const message = `this run passes the limit of x = ${MAX_COORDINATE}. Shorten it.`;
        throw new ProblemError([json.problem(["layers", index, key, run], "limit-exceeded", message)]);
      }
    }
  }
  const limits = LEVEL_LIMITS[kind];
  checkCellCount(json.path, count, limits.cells);
  checkSpread(
    json.path,
    runs,
    ({ cells, tiles }, visit) => {
      for (const all of [cells, tiles]) for (const [x, y, z, length] of all) visit(x, y, z, length);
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
  const { cells, tiles = [], heightmaps, entities, ...settings } = stored;
  throwOnError(
    heightmaps.flatMap(({ family }, index) =>
      unknownNameProblems(json, [...at, "heightmaps", index], "family", family, families ?? []),
    ),
  );
  const layer = Object.assign(new Layer(settings.name), settings);
  layer.sources = heightmaps.map((heightmap) => ({ kind: "heightmap", ...heightmap }));
  for (const entity of entities) layer.entities.set(entity);
  const codes = new Map<string, number>();
  const newCode = (cell: Cell, run: JsonPath): number => {
    if (families) throwOnError(unknownNameProblems(json, [...at, ...run], "family", cell.family, families));
    if (layer.palette.length < ERASED) return layer.codeOf(cell);
    const message = `the layer is past the limit of ${counted(ERASED - 1, "different cell")}. Use more layers.`;
    throw new ProblemError([json.problem([...at, ...run], "limit-exceeded", message)]);
  };
  const edits = new CellGrid();
  const fill = (x: number, y: number, z: number, length: number, code: number): void => {
    if (!checkOnly) for (let step = 0; step < length; step++) edits.set(x + step, y, z, code);
  };
  for (const [run, [x, y, z, length, written]] of cells.entries()) {
    const cell = written && tidyCell(typeof written === "string" ? { family: written } : written);
    const code = cell ? getOrInsert(codes, JSON.stringify(cell), () => newCode(cell, ["cells", run])) : ERASED;
    fill(x, y, z, length, code);
  }
  const tileCodes = new Map<string, Map<string, number>>();
  for (const [index, row] of tiles.entries()) {
    const [, y, tileset] = row;
    const known = getOrInsert(tileCodes, tileset, () => new Map());
    forEachTileRun(row, (x, length, text) =>
      fill(
        x,
        0,
        y,
        length,
        getOrInsert(known, text, () => newCode(cellOfText(tileset, text), ["tiles", index])),
      ),
    );
  }
  layer.swapEdits(edits);
  return layer;
}
