import type { Image as Decoded } from "../../base/files.ts";
import { errorIn, type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import type { Vec2 } from "../../base/space.ts";
import { toRgba } from "../../formats/import/atlas/pixels.ts";
import type { SliceStack as Pixels } from "../../geometry/atlas.ts";
import type { Region } from "../../model/image-region.ts";
import { type PartRule, type PartRules, type PartSprite, sheetsOf } from "../../model/settings/part-rules.ts";
import { blankCanvas } from "../ui/canvas.ts";
import { type CachedFiles, FileCache } from "../server/file-cache.ts";
import { RemoteFiles } from "../server/requests.ts";

/** An image of icons, art or terrain, ready to be drawn. */
export interface Sheet {
  /** In the pixels by which regions go. */
  size: Vec2;
  /** As a build reads it. */
  image: Decoded;
  canvas: HTMLCanvasElement;
  /** The canvas's pixels to one of those. An SVG has several, to stay sharp up close. */
  density: number;
}

const MAX_DENSITY = 8;
const MAX_SVG_SIDE = 4096;

/** What the editor draws as a rule's final art. */
export const ruleArt = ({ sprite, preview }: PartRule): PartSprite | undefined => sprite ?? preview;

export function sheetFrom({ width, height, data }: Pixels): Sheet {
  const context = blankCanvas([width, height]);
  context.putImageData(new ImageData(new Uint8ClampedArray(data), width), 0, 0);
  return { size: [width, height], image: { width, height, channels: 4, data }, canvas: context.canvas, density: 1 };
}

async function readSheet(files: RemoteFiles, path: string): Promise<Sheet> {
  const sheet = sheetFrom(toRgba(await files.readImage(path)));
  const [width, height] = sheet.size;
  const density = Math.min(MAX_DENSITY, Math.floor(MAX_SVG_SIDE / Math.max(width, height)));
  if (!/\.svg$/i.test(path) || density <= 1) return sheet;
  const context = blankCanvas([width * density, height * density]);
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await files.readSvg(path)) });
  await image
    .decode()
    .catch(() =>
      Promise.reject(errorIn(path, "damaged-file", "the browser cannot draw it. Save it again as plain SVG.")),
    )
    .finally(() => URL.revokeObjectURL(image.src));
  context.drawImage(image, 0, 0, width * density, height * density);
  return { ...sheet, canvas: context.canvas, density };
}

/** The images that the part rules and the terrain name. They are no part of history. */
export class SheetLoader {
  /** Goes up whenever one is read. */
  revision = 0;
  readonly readings = new FileCache<CachedFiles & { sheet?: Sheet; problems: Problem[] }>();

  get(path: string | undefined): Sheet | undefined {
    return path === undefined ? undefined : this.readings.get(path)?.sheet;
  }

  problemsOf(path: string | undefined): Problem[] {
    return (path !== undefined && this.readings.get(path)?.problems) || [];
  }

  /** Those of the images, and of regions that lie outside them. */
  problemsIn(parts: PartRules | undefined): Problem[] {
    const outside = (parts?.rules ?? []).flatMap((rule) => {
      const art = ruleArt(rule);
      const size = this.get(art?.sheet)?.size;
      if (!art || !size) return [];
      const fits = ([x, y, width, height]: Region): boolean => x + width <= size[0] && y + height <= size[1];
      if ([art.region, art.start, art.end].every((region) => !region || fits(region))) return [];
      const message = `the art of "${rule.kind}" is not within this image, which is ${size.join(" x ")}. Pick it again in the rule's settings.`;
      return problemIn(art.sheet, rule.sprite ? "error" : "warning", "region-outside-image", message);
    });
    return [...sheetsOf(parts).flatMap((path) => this.problemsOf(path)), ...outside];
  }

  /** Returns whether any was read anew. */
  async read(paths: readonly string[]): Promise<boolean> {
    let any = false;
    for (const path of paths) {
      const files = new RemoteFiles();
      const isNew = await this.readings.refresh(path, () =>
        readSheet(files, path).then(
          (sheet) => ({ sheet, problems: [], versions: files.versions }),
          (error: unknown) => ({ problems: problemsOf(error) }),
        ),
      );
      if (isNew) this.revision++;
      any ||= isNew;
    }
    return any;
  }
}
