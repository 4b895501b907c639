import { createHash } from "node:crypto";
import { buildParts, type Project } from "../../src/index.ts";
import { heightmapsOf } from "../../src/model/layer-source.ts";

const digest = (values) => createHash("sha1").update(values.map(sortedJson).sort().join("\n")).digest("hex");

const sortedJson = (value) =>
  JSON.stringify(value, (_, each) =>
    each?.constructor === Object ? Object.fromEntries(Object.entries(each).sort(([a], [b]) => (a < b ? -1 : 1))) : each,
  );

/** What a project holds: its settings in full, and its cells and parts as a count and a digest. */
export function holdings(project: Project) {
  const { cellSize, chunkSize, tileSize, families, terrain, parts, railLayer, kits, atlases } = project;
  const found = project.levels.some(({ view }) => view) ? buildParts(project).list.levels : [];
  const levels = project.levels.map(({ name, view, seed, spawn, layers }) => {
    const own = found.find((level) => level.name === name)?.parts ?? [];
    return {
      ...{ name, view, seed, spawn },
      parts: [own.length, digest(own.map(({ kind, x, y, length, properties }) => [kind, x, y, length, properties]))],
      layers: layers.map((layer) => {
        const cells = [];
        layer.forEach((at, cell) => void cells.push([at, cell]));
        const { name, visible, locked, height } = layer;
        const heightmaps = heightmapsOf(layer);
        return { name, visible, locked, height, heightmaps, cells: [cells.length, digest(cells)] };
      }),
    };
  });
  const settings = { cellSize, chunkSize, tileSize, families, terrain, parts, railLayer, kits, atlases };
  return JSON.parse(JSON.stringify({ ...settings, export: project.export, levels }));
}
