import { extname } from "pathe";
import type { Exporter } from "./exporter.ts";
import type { GlbOptions } from "./gltf/exporter.ts";
import { glbExporter } from "./gltf/exporter.ts";
import type { GodotOptions } from "./godot/exporter.ts";
import { godotExporter } from "./godot/exporter.ts";
import { partsListExporter } from "./parts-list.ts";
import { tiledExporter } from "./tiled/exporter.ts";

export type ExportOptions = GlbOptions & GodotOptions;

/** The exporters that write one main file, which are told apart by its ending. */
const FILE_EXPORTERS: readonly Exporter<ExportOptions>[] = [glbExporter, partsListExporter, tiledExporter];

/** The exporter for the path that a person names. Any other path is taken for a folder for Godot. */
export const exporterFor = (output: string): Exporter<ExportOptions> =>
  FILE_EXPORTERS.find(({ ending }) => ending === extname(output).toLowerCase()) ?? godotExporter;
