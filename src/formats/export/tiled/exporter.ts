import { basename, extname } from "pathe";
import type { OutputFile } from "../../../base/files.ts";
import { distinctNames, fileStem } from "../../../base/names.ts";
import { errorOf } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import { type CompiledLayer2D, compileLevels2D } from "../../../compile/level-2d.ts";
import { countCells, entityCount, type Selection, selectOnly } from "../../../compile/select.ts";
import type { Level } from "../../../model/level.ts";
import { type Project, tileSizeOf } from "../../../model/project.ts";
import { type Exporter, withRole } from "../exporter.ts";
import { tmjText } from "./json.ts";
import { MapWriter } from "./map.ts";
import { SheetFiles } from "./sheet-files.ts";

interface WrittenMap {
  level: Level;
  file: OutputFile;
  /** In pixels. */
  size: Vec2;
}

const hasPictures = ({ terrain, tiles, parts }: CompiledLayer2D): boolean =>
  terrain.length > 0 || tiles.used.some(({ tile }) => tile.picture) || parts.some(({ rule }) => rule?.sprite);

/** A world says where maps lie next to one another. There is none unless two levels have places. */
function worldFile(project: Project, maps: readonly WrittenMap[], path: string): OutputFile[] {
  const [across, down] = tileSizeOf(project);
  const placed = maps.flatMap(({ level: { place }, file, size: [width, height] }) =>
    place
      ? { fileName: file.path, x: Math.round(place[0] * across), y: Math.round(place[2] * down), width, height }
      : [],
  );
  return placed.length > 1 ? [{ path, content: `${tmjText({ type: "world", maps: placed })}\n` }] : [];
}

/**
 * Writes a Tiled map for each 2D level. The first has the name that was given, as `map.tmj`, and the others are called
 * `map-<level>.tmj`. Their images lie in `map-sheets/`.
 */
export const tiledExporter: Exporter<Selection> = {
  ending: ".tmj",
  copiesImages: true,
  *export(source, options, fileName) {
    const { project, assets } = source;
    const reason = "a Tiled map holds only 2D levels. Name a folder for Godot, or a .glb file.";
    const { levels: selected, problems } = selectOnly(project, options, "2d", reason);
    const { levels, parts, problems: found } = compileLevels2D(source, selected);
    if (assets.gameFiles.size === 0 && levels.some(({ layers }) => layers.some(hasPictures)))
      throw errorOf("not-loaded", "The project's images are not loaded. Load it again, without cellsOnly.");
    const stem = basename(fileName, extname(fileName));
    const others = distinctNames(
      levels.slice(1).map(({ name }) => name),
      fileStem,
    );
    const paths = [fileName, ...others.map((name) => `${stem}-${name}.tmj`)];
    const fileOf = (name: string): string | undefined => paths[levels.findIndex((level) => level.name === name)];
    const sheets = new SheetFiles(assets, `${stem}-sheets`);
    const maps = levels.map((level, index): WrittenMap => {
      const { text, size, problems: own } = new MapWriter({ project, assets, sheets, fileOf }, level).write();
      found.push(...own);
      return { level: level.level, file: { path: paths[index], content: text }, size };
    });
    const [first, ...rest] = maps.map(({ file }) => file);
    yield* withRole("resource", [...rest, ...worldFile(project, maps, `${stem}.world`), ...sheets.files]);
    yield { file: first, role: "main" };
    const counts = { cells: countCells(selected), parts, ...entityCount(selected), triangles: 0, drawCalls: 0 };
    return { ...counts, problems: [...problems, ...found] };
  },
};
