import type { Command } from "commander";
import { counted } from "../../base/problem.ts";
import { type InspectOptions, inspectLevels } from "../../compile/inspect/inspect.ts";
import {
  type InspectedCell,
  type InspectedLayer,
  type InspectedLevel,
  placeOf,
} from "../../compile/inspect/layer-summary.ts";
import type { ListedEntity } from "../../compile/inspect/listed-entities.ts";
import { type LoadOptions, loadInput } from "../../load/load.ts";
import { diskFiles } from "../../node/disk.ts";
import type { Part } from "../../resolve/parts/part.ts";
import { diagonalsOption, withInput } from "../options.ts";
import { type CommonOptions, report, withCommonOptions } from "../report.ts";

export function addInspect(program: Command): void {
  const command = withInput(program.command("inspect"))
    .description("show what levels hold, without building them")
    .option("--cells", "list every cell with its mask, and its shape or tile")
    .addOption(diagonalsOption())
    .option("--level <name>", "show only this level")
    .option("--layer <name>", "show only this layer")
    .option("--all", "include hidden layers");
  withCommonOptions(command, "tilewright inspect island.png --cells --json").action(
    (input: string, options: LoadOptions & InspectOptions & CommonOptions) =>
      report(options, async () => {
        const loaded = await loadInput(diskFiles, input, { ...options, cellsOnly: true });
        const { levels, images, problems } = inspectLevels(loaded, options);
        return {
          result: { levels, images, problems: [...loaded.problems, ...problems] },
          lines: levels.flatMap(levelLines),
        };
      }),
  );
}

/** A layer with more families than this, such as a map of a thousand different tiles, shows only how many it has. */
const MAX_FAMILIES = 20;

function levelLines({ name, grid, layers, parts, entities }: InspectedLevel): string[] {
  return [
    grid ? `${name} (${grid})` : name,
    ...layers.flatMap(layerLines),
    ...(parts ? partLines(parts) : []),
    ...(entities ? entityLines(entities) : []),
  ];
}

function layerLines({ name, count, families, bounds, cells = [] }: InspectedLayer): string[] {
  const extent = bounds ? `, from (${bounds.min.join(", ")}) to (${bounds.max.join(", ")})` : "";
  const counts = Object.entries(families).map(([family, number]) => `${family}: ${counted(number, "cell")}`);
  const lines = [
    ...(counts.length > MAX_FAMILIES ? [`${counts.length} kinds of cell`] : counts),
    ...cells.map(cellLine),
  ];
  return [`  ${name}: ${counted(count, "cell")}${extent}`, ...lines.map((line) => `    ${line}`)];
}

function cellLine(cell: InspectedCell): string {
  const { family, mask, shape, turn, picture } = cell;
  const tile = picture
    ? `, ${picture.image} [${picture.region.join(", ")}]${picture.flip ? `, flip ${picture.flip}` : ""}`
    : "";
  return `(${placeOf(cell).join(", ")}) ${family}, mask ${mask}${shape === undefined ? tile : `, ${shape}, turn ${turn}`}`;
}

/** Kinds whose parts are all single cells are only counted. */
function partLines(parts: readonly Part[]): string[] {
  const lines = [...new Set(parts.map(({ kind }) => kind))].flatMap((kind) => {
    const own = parts.filter((part) => part.kind === kind);
    if (own.every(({ length, height = 1, object }) => length * height === 1 && !object))
      return `${kind}: ${own.length}`;
    return own.map(
      ({ x, y, length, height }) => `${kind} at (${x}, ${y}), ${height ? `${length} x ${height}` : `length ${length}`}`,
    );
  });
  return [`  ${counted(parts.length, "part")}`, ...lines.map((line) => `    ${line}`)];
}

/** A type with more entities than this is only counted. */
const MAX_ENTITIES = 20;

function entityLines(entities: readonly ListedEntity[]): string[] {
  const lines = [...new Set(entities.map(({ type }) => type))].flatMap((type) => {
    const own = entities.filter((entity) => entity.type === type);
    if (own.length > MAX_ENTITIES) return `${type}: ${own.length}`;
    return own.map(({ id, at }) => `${type} "${id}" at (${at.map((cells) => Number(cells.toFixed(4))).join(", ")})`);
  });
  return [`  ${counted(entities.length, "entity", "entities")}`, ...lines.map((line) => `    ${line}`)];
}
