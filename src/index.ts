export type { Files, Image as DecodedImage, OutputFile } from "./base/files.ts";
export { type Problem, ProblemError } from "./base/problem.ts";
export type { ProblemCode } from "./base/problem-codes.ts";
export type { Box, Turn, Vec2, Vec3 } from "./base/space.ts";
export type { Inspection, InspectOptions } from "./compile/inspect/inspect.ts";
export type { BuildSummary } from "./formats/export/exporter.ts";
export type { GlbOptions } from "./formats/export/gltf/exporter.ts";
export type { GodotOptions } from "./formats/export/godot/exporter.ts";
export type { PartsList } from "./formats/export/parts-list.ts";
export {
  buildGlb,
  buildGodot,
  buildParts,
  buildTiled,
  type GodotBuild,
  type GodotScene,
  inspect,
  load,
  serializeProject,
  type TiledOptions,
} from "./library/build.ts";
export { defineKit, type KitDefinition } from "./library/define-kit.ts";
export { type LevelChunk, LevelChunks } from "./library/level-chunks.ts";
export type {
  LoadedProject,
  PublicLevel as Level,
  PublicProject as Project,
  PublicTerrain as Terrain,
} from "./library/project.ts";
export { type PathStep, Walker, type WalkerOptions } from "./library/walker.ts";
export type { LoadOptions } from "./load/load.ts";
export { prepareNavmesh } from "./mesh/navigation/recast.ts";
export type { Cell } from "./model/cell.ts";
export type { Entity } from "./model/entities/entity.ts";
export type { EntityType, FieldDefinition } from "./model/entities/fields.ts";
export { type Change as CellChange, type Edit, History, paint } from "./model/history.ts";
export { Layer } from "./model/layer.ts";
export type { Collision, ExportTarget, Family } from "./model/project.ts";
export type { Properties } from "./model/properties.ts";
export type { BakeSettings } from "./model/settings/bake-settings.ts";
export type { PartRule, PartRules } from "./model/settings/part-rules.ts";
export type { Part } from "./resolve/parts/part.ts";
