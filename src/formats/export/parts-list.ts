import type { ProjectWithAssets } from "../../assets/store.ts";
import type { Problem } from "../../base/problem.ts";
import { problem } from "../../base/problem.ts";
import { to2D, type Vec2 } from "../../base/space.ts";
import { type ListedEntity, listedEntities } from "../../compile/inspect/listed-entities.ts";
import { compileLevels2D } from "../../compile/level-2d.ts";
import { countCells, type Selection, selectOnly } from "../../compile/select.ts";
import type { Properties } from "../../model/properties.ts";
import type { PartRule } from "../../model/settings/part-rules.ts";
import { levelFieldsOf, valuesOf } from "../../resolve/entities/definitions.ts";
import type { Part } from "../../resolve/parts/part.ts";
import type { Exporter } from "./exporter.ts";

/** The parts and entities of 2D levels, as they are written to a `.json` file. */
export interface PartsList {
  format: 1;
  levels: {
    name: string;
    /** The tile size and the spawn are both in pixels. */
    tileSize: Vec2;
    /** The position of the player's feet. */
    spawn: Vec2;
    layers: { name: string; tileSize: Vec2; offset: Vec2 }[];
    parts: Part[];
    /** These three are left out where a level has none. Its place on the world map is in cells. */
    entities?: ListedEntity[];
    fields?: Properties;
    place?: Vec2;
  }[];
  rules: readonly PartRule[];
}

export function listParts(
  source: ProjectWithAssets,
  options: Selection,
): { list: PartsList; cells: number; parts: number; problems: Problem[] } {
  const { project } = source;
  const reason = "only 2D levels have parts. Name a folder for Godot, or a .glb file.";
  const { levels: selected, problems } = selectOnly(project, options, "2d", reason);
  const { levels, ...summary } = compileLevels2D(source, selected);
  const listed = levels.map(({ name, tileSize, spawn, layers, entities: all }, index) => {
    const { place, fields: given } = selected[index].level;
    const fields = { ...given, ...valuesOf(levelFieldsOf(project, "2d"), given) };
    const entities = listedEntities(all, "2d");
    return {
      name,
      tileSize,
      spawn,
      layers: layers.map((layer) => ({ name: layer.name, tileSize: layer.tileSize, offset: layer.offset })),
      parts: layers.flatMap((layer) => layer.parts.map(({ part }) => part)),
      ...(entities.length > 0 && { entities }),
      ...(Object.keys(fields).length > 0 && { fields }),
      ...(place && { place: to2D(place) }),
    };
  });
  const noRules: Problem[] =
    project.parts || countCells(selected) === 0
      ? []
      : [problem("warning", "no-part-rules", "There are no part rules, so no tile becomes a part.")];
  return {
    cells: countCells(selected),
    ...summary,
    list: { format: 1, levels: listed, rules: project.parts?.rules ?? [] },
    problems: [...problems, ...noRules, ...summary.problems],
  };
}

export const partsListExporter: Exporter<Selection> = {
  ending: ".json",
  *export(source, options, fileName) {
    const { list, ...summary } = listParts(source, options);
    yield { file: { path: fileName, content: `${JSON.stringify(list)}\n` }, role: "main" };
    return { ...summary, triangles: 0, drawCalls: 0 };
  },
};
