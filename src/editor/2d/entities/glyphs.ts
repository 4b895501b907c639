import type { BuiltInType } from "../../../model/entities/fields.ts";
import type { EntityDefinition } from "../../../resolve/entities/definitions.ts";

/** The signs on entities' badges, as SVG paths to be stroked. Each fits a circle of radius 10 around (0, 0). */
const GLYPHS: Record<BuiltInType | "scene" | "unknown", string> = {
  marker: "M0 6C-3 3-4.4.8-4.4-1.4a4.4 4.4 0 0 1 8.8 0C4.4.8 3 3 0 6ZM-.4-1.4a.4.4 0 1 0 .8 0a.4.4 0 1 0-.8 0",
  light: "M-2 2.8C-2 1-4.2.6-4.2-1.9a4.2 4.2 0 0 1 8.4 0C4.2.6 2 1 2 2.8ZM-1.5 5.8h3",
  trigger: "M-4.6-2V-4.6H-2M2-4.6H4.6V-2M4.6 2V4.6H2M-2 4.6H-4.6V2",
  path: "M-5.2 4-2-3 2 3 5.2-4",
  sound: "M-5.5-2H-3.2L0-4.8V4.8L-3.2 2H-5.5ZM3.6-3a4.6 4.6 0 0 1 0 6",
  door: "M-3.4 5V-5.4H3.4V5M-5.2 5H5.2M1 0v.4",
  scene: "M0-5.8 5-2.9V2.9L0 5.8-5 2.9V-2.9ZM-5-2.9 0 0 5-2.9M0 0V5.8",
  unknown: "M-2.8-2.6a2.8 2.8 0 1 1 4.2 2.4C.4.4 0 .8 0 2M0 5.2v.1",
};

const PATHS = new Map(Object.entries(GLYPHS).map(([name, path]) => [name, new Path2D(path)]));

export const SCENE_GLYPH = new Path2D(GLYPHS.scene);

export const glyphOf = (definition: EntityDefinition | undefined): Path2D =>
  PATHS.get(!definition ? "unknown" : definition.scene ? "scene" : definition.base) as Path2D;
