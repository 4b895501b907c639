import { basename, extname } from "pathe";
import type { SceneSprite } from "../../../assets/game-scene.ts";
import type { AssetStore, GameFile } from "../../../assets/store.ts";
import type { Rgba } from "../../../assets/tilesets/transparency.ts";
import { getOrInsert } from "../../../base/collections.ts";
import type { OutputFile } from "../../../base/files.ts";
import { distinctNames, fileStem } from "../../../base/names.ts";
import { errorOf } from "../../../base/problem.ts";
import type { Vec2 } from "../../../base/space.ts";
import type { ImageRegion } from "../../../model/image-region.ts";
import type { PackedSheet } from "../godot/2d/tiles/packed-sheets.ts";
import type { TmjImage } from "./json.ts";

/** Copies the images that maps use into one folder beside them. */
export class SheetFiles {
  private readonly copies = new Map<string, OutputFile>();
  private readonly stems: string[] = [];
  private readonly images: Map<string, GameFile>;
  private readonly sceneImages = new Map<SceneSprite["image"], string>();
  private readonly folder: string;

  constructor(assets: AssetStore, folder: string) {
    this.images = new Map(assets.gameFiles);
    this.folder = folder;
  }

  get files(): OutputFile[] {
    return [...this.copies.values()];
  }

  /** Makes an image of a Godot scene known, and returns the name by which pictures refer to it. */
  addSceneImage(name: string, image: SceneSprite["image"]): string {
    const { mimeType, bytes } = image;
    const path = `${fileStem(name)}.${/\/(\w+)/.exec(mimeType)?.[1]}`;
    const key = getOrInsert(this.sceneImages, image, () => `scene ${this.sceneImages.size}/${path}`);
    // A PNG file states its width and its height at these bytes.
    const header = new DataView(bytes.buffer, bytes.byteOffset);
    const size: Vec2 | undefined = mimeType === "image/png" ? [header.getUint32(16), header.getUint32(20)] : undefined;
    this.images.set(key, { path, copies: [{ path, content: [bytes] }], size });
    return key;
  }

  /** Whether an image could be read. Loading has reported one that could not. */
  has(image: string): boolean {
    return this.images.has(image);
  }

  /** Whether a picture lies within an image that could be read. */
  shows({ image, region: [x, y, width, height] }: ImageRegion): boolean {
    const [across, down] = this.sizeOf(image) ?? [Infinity, Infinity];
    return this.has(image) && x + width <= across && y + height <= down;
  }

  sizeOf(image: string): Vec2 | undefined {
    return this.images.get(image)?.size;
  }

  /** The pixels of an image that tiles are cut from. Other images have none. */
  pixelsOf(image: string): Rgba | undefined {
    return this.images.get(image)?.pixels;
  }

  /** Makes a picture known that has no file, and so can only be packed into a sheet. */
  addPixels(name: string, draw: () => Rgba): void {
    getOrInsert(this.images, name, () => ({ path: name, copies: [], pixels: draw() }));
  }

  /** Returns the path of the sheet's file. */
  addPacked(name: string, sheet: PackedSheet): string {
    const file = sheet.file(this.pathFor(`${fileStem(name)}-packed.png`));
    this.copies.set(`\0${file.path}`, file);
    return file.path;
  }

  /** Copies an image, if that has not been done, and returns the keys by which a map refers to the copy. */
  link(image: string): TmjImage {
    const { path } = getOrInsert(this.copies, image, () => {
      const original = this.original(image);
      return { ...original, path: this.pathFor(original.path) };
    });
    const [imagewidth, imageheight] = this.sizeOf(image) ?? [];
    return { image: path, imagewidth, imageheight };
  }

  private original(image: string): OutputFile {
    const { path, copies = [] } = this.images.get(image) ?? {};
    const found = copies.find((copy) => copy.path === path);
    if (found) return found;
    throw errorOf("not-loaded", `${image} is not loaded. Load the project again, without cellsOnly or godotProject.`);
  }

  private pathFor(original: string): string {
    const [stem] = distinctNames([basename(original, extname(original))], String, this.stems);
    this.stems.push(stem);
    return `${this.folder}/${stem}${extname(original)}`;
  }
}
