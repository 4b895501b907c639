export type { FlatProject as Project } from "./assets/store.ts";
export type { Files, Image as DecodedImage, OutputFile } from "./base/files.ts";
export { type Problem, ProblemError } from "./base/problem.ts";
export type { Turn, Vec2, Vec3 } from "./base/space.ts";
export { type Inspection, type InspectOptions, inspect } from "./compile/inspect/inspect.ts";
export {
  type BuildSummary,
  buildGlb,
  buildGodot,
  type GlbOptions,
  type GodotBuild,
  type GodotOptions,
  type GodotScene,
} from "./formats/export/exporters.ts";
export { buildParts, type PartsList } from "./formats/export/parts-list.ts";
export type { LoadedProject } from "./formats/project/read.ts";
export { writeProject as serializeProject } from "./formats/project/write.ts";
export { Walker, type WalkerOptions } from "./library/walker.ts";
export { type LoadOptions, load } from "./load/load.ts";
export type { Cell } from "./model/cell.ts";
export { type Change as CellChange, type Edit, History, paint } from "./model/history.ts";
export { Layer } from "./model/layer.ts";
export type { Collision, ExportTarget, Family, Level } from "./model/project.ts";
export type { Properties } from "./model/properties.ts";
export type { PartRule, PartRules } from "./model/settings/part-rules.ts";
export type { Terrain } from "./model/settings/terrain.ts";
export type { Part } from "./resolve/parts/part.ts";
export type { Place as PathStep } from "./resolve/walking/steps.ts";
