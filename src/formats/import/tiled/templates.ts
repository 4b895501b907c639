import { dirname } from "pathe";
import { getOrInsert } from "../../../base/collections.ts";
import { pathFrom } from "../../../base/files.ts";
import { problemsOf } from "../../../base/problem.ts";
import type { MapImportContext } from "../maps/context.ts";
import { readTiledFile } from "./file.ts";
import { type TiledObject, type TilesetUse, templateSchema } from "./schema.ts";

/** A template numbers its tile by a tileset of its own, whose path starts from the template's. */
export interface TiledTemplate {
  path: string;
  object: TiledObject;
  tileset?: TilesetUse;
}

/** Reads the templates of objects, each once. */
export class TiledTemplates {
  private readonly context: MapImportContext;
  private readonly known = new Map<string, Promise<TiledTemplate | undefined>>();

  constructor(context: MapImportContext) {
    this.context = context;
  }

  /** The template of an object in the file `from`. It warns of one that cannot be read. */
  async of(from: string, { template }: TiledObject): Promise<TiledTemplate | undefined> {
    if (!template) return undefined;
    const path = pathFrom(dirname(from), template);
    return getOrInsert(this.known, path, async () => {
      try {
        return { path, ...(await readTiledFile(this.context.files, path, "template", templateSchema)) };
      } catch (error) {
        const [{ message }] = problemsOf(error);
        this.context.warn(`objects lack what their template gives them: ${message} Restore it, or locate it in Tiled.`);
        return undefined;
      }
    });
  }
}

const hasShape = ({ polygon, polyline, ellipse, capsule }: TiledObject): boolean =>
  Boolean(polygon || polyline || ellipse || capsule);

/** Gives an object all that it does not set itself and its template does. */
export function withTemplate(own: TiledObject, template: TiledTemplate | undefined): TiledObject {
  if (!template) return own;
  const { object: base } = template;
  // An object overrides its template's size only if it sets both the width and the height.
  const { width, height } = own.width && own.height ? own : base;
  const { polygon, polyline, ellipse, capsule } = hasShape(own) ? own : base;
  return {
    ...base,
    ...own,
    ...{ width, height, polygon, polyline, ellipse, capsule },
    class: own.class || own.type || base.class || base.type,
    properties: [...base.properties, ...own.properties],
  };
}
