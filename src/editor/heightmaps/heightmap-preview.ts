import { signal } from "@preact/signals";
import { basename } from "pathe";
import { loadedFamilies } from "../../assets/kits/families.ts";
import type { Files } from "../../base/files.ts";
import { type Image, pathFrom } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { foldName } from "../../base/names.ts";
import { type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import { emptyHeightmapProblem, paintImage } from "../../generate/heightmap/step.ts";
import type { StepTarget } from "../../generate/step.ts";
import { emptyTarget } from "../../generate/step.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { heightmapsOf } from "../../model/layer-source.ts";
import type { Level } from "../../model/level.ts";
import { DEFAULT_HEIGHTS } from "../../model/project.ts";
import { CellGrid } from "../../model/storage/cell-grid.ts";
import { protectionOf } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { decodeImage } from "../server/requests.ts";
import { uploadImage } from "../server/uploads.ts";
import { changeHeightmaps } from "./heightmap-edits.ts";

/** An image that one of the level's layers is linked to. */
export interface HeightmapLink {
  layer: Layer;
  source: HeightmapSource;
  /** This is undefined if it cannot be read. */
  image: Image | undefined;
}

/** A file's name without its ending, and without the number that we or a browser give to a copy. */
const stemOf = (path: string): string => foldName(basename(path).replace(/( ?\((copy )?\d+\))*\.[^.]*$/, ""));

const hasSamePixels = ({ width, data }: Image, other: Image | undefined): boolean =>
  other?.width === width && other.data.length === data.length && other.data.every((value, i) => value === data[i]);

/** The image that is being previewed, if there is one. The level cannot be edited meanwhile. */
export const heightmapPreview = signal<HeightmapPreview | undefined>(undefined);

/** A dropped image, shown in the level on a layer of its own while its settings are chosen. */
export class HeightmapPreview {
  readonly file: File;
  readonly image: Image;
  /** The links that it can take the place of. */
  readonly replaceable: readonly HeightmapLink[];
  /** The link that it will take the place of. At first that is one to an image with its name but other pixels, if any. */
  readonly replacing = signal<HeightmapLink | undefined>(undefined);
  /** Whether it is being copied into the project. */
  readonly isLinking = signal(false);
  readonly source = signal<HeightmapSource>({
    kind: "heightmap",
    image: "",
    family: "",
    heights: DEFAULT_HEIGHTS,
    offset: [0, 0, 0],
    channels: false,
  });
  readonly problems = signal<Problem[]>([]);
  layer = new Layer("");
  private readonly links: readonly HeightmapLink[];
  /** The links to the very same pixels, under any name. */
  private readonly sameImages: readonly HeightmapLink[];
  private readonly editor: Editor;
  private readonly files: Files;

  constructor(editor: Editor, files: Files, file: File, image: Image, links: readonly HeightmapLink[]) {
    this.editor = editor;
    this.files = files;
    this.file = file;
    this.image = image;
    this.links = links;
    this.sameImages = links.filter((link) => hasSamePixels(image, link.image));
    this.replaceable = links.filter(({ layer }) => !protectionOf(layer));
    const isRepainted = (link: HeightmapLink): boolean =>
      stemOf(link.source.image) === stemOf(file.name) && !this.sameImages.includes(link);
    this.replace(this.replaceable.find(isRepainted));
  }

  /** The layers to show, given the level's own. */
  shownWith(layers: readonly Layer[]): Layer[] {
    return [...layers.filter((layer) => layer !== this.replacing.peek()?.layer), this.layer];
  }

  /** Takes the place of a link, with its settings and under its layer's hand edits. With none, the image is a new one. */
  replace(link: HeightmapLink | undefined): void {
    const { families, project } = this.editor;
    const candidates = [families.chosen, ...project.families.map(({ name }) => families.named(name))];
    const family = (candidates.find((each) => each?.kit.role === "ground") ?? families.chosen)?.name;
    this.layer = link
      ? Object.assign(new Layer(""), { edits: link.layer.edits }).copyPalette(link.layer.palette)
      : new Layer("");
    this.replacing.value = link;
    this.change({ ...(link?.source ?? { family }), image: this.file.name });
  }

  change(settings: Partial<HeightmapSource>): void {
    this.source.value = { ...this.source.value, ...settings };
    try {
      const { cells: grid, problems } = this.cellsFor(this.layer);
      this.layer.setGenerated(grid);
      this.problems.value =
        grid.count > 0 ? [...problems, ...this.duplicateWarning()] : [emptyHeightmapProblem(this.file.name, "error")];
    } catch (error) {
      this.problems.value = problemsOf(error);
    }
  }

  /**
   * Copies the image into the project, so that repainting it changes the level. It does so once, however often it is
   * asked, and links nothing if the preview is closed meanwhile.
   */
  async linkTo(target: Layer | undefined): Promise<void> {
    if (this.isLinking.value) return;
    this.isLinking.value = true;
    try {
      const [source, old] = [{ ...this.source.value }, this.replacing.value];
      source.image = await uploadImage(this.file);
      if (heightmapPreview.value !== this) return;
      const layer = old?.layer ?? target ?? this.newLayer();
      if (!old) return this.finish("Link heightmap", layer, assign(layer, "sources", [...layer.sources, source]));
      await changeHeightmaps(this.editor, this.files, layer, "Replace heightmap", (sources) =>
        sources.map((each) => (each === old.source ? source : each)),
      );
      heightmapPreview.value = undefined;
      this.editor.notices.tell(`The layer "${layer.name}" now follows ${source.image}.`);
    } finally {
      this.isLinking.value = false;
    }
  }

  /** Makes the image's cells hand edits like any other, over what the layer has. */
  importTo(target: Layer | undefined): void {
    const layer = target ?? this.newLayer();
    let edits = new CellGrid();
    for (const grid of [layer.edits, this.cellsFor(layer).cells])
      grid.forEach((x, y, z, code) => void edits.set(x, y, z, code));
    const swap = (): void => {
      edits = layer.swapEdits(edits);
    };
    this.finish("Import heightmap", layer, { apply: swap, revert: swap });
  }

  /** Warns if the level has this picture at the same x and z already. In another place it is taken to be meant. */
  private duplicateWarning(): Problem[] {
    const [x, , z] = this.source.value.offset;
    const same = this.sameImages.find(
      (link) => link !== this.replacing.value && link.source.offset[0] === x && link.source.offset[2] === z,
    );
    if (!same) return [];
    const fault = `the layer "${same.layer.name}" is already linked to this image, at the same x and z.`;
    return [
      problemIn(
        this.file.name,
        "warning",
        "doubtful-placement",
        `${fault} Give this one another offset, or change that link in the layer's settings.`,
      ),
    ];
  }

  private cellsFor(layer: Layer): StepTarget {
    const target = emptyTarget(layer, loadedFamilies(this.editor.project, this.editor.assets));
    const old = this.replacing.value;
    const own = { source: this.source.value, image: this.image };
    // In place of a link, it is shown among the other images of that link's layer.
    const stack = old
      ? this.links.flatMap((link) => (link === old ? own : link.layer === old.layer ? link : []))
      : [own];
    for (const { source, image } of stack)
      if (image) paintImage({ path: source.image, image, x: 0, z: 0 }, source, target);
    return target;
  }

  private newLayer(): Layer {
    return new Layer(unusedName(this.file.name.replace(/\.[^.]*$/, "") || "Heightmap", this.editor.level.layers));
  }

  private finish(label: string, layer: Layer, edit: Edit): void {
    const { editor } = this;
    const { level } = editor;
    editor.document.apply(
      label,
      level.layers.includes(layer) ? edit : group([assign(level, "layers", [...level.layers, layer]), edit]),
    );
    editor.choice.layerName.value = layer.name;
    heightmapPreview.value = undefined;
  }
}

function linksOf(level: Level, files: Files): Promise<HeightmapLink[]> {
  const links = level.layers.flatMap((layer) =>
    heightmapsOf(layer)
      .filter(({ image }) => isImagePath(image))
      .map(async (source) => {
        // A link that cannot be followed is in the list of problems already.
        const image = await files.readImage(pathFrom(".", source.image)).catch(() => undefined);
        return { layer, source, image };
      }),
  );
  return Promise.all(links);
}

export async function previewHeightmap(editor: Editor, files: Files, file: File): Promise<void> {
  const { notices } = editor;
  if (!editor.families.chosen) return notices.tell("Add a family first, for the heightmap to paint.");
  try {
    const image = await decodeImage(file);
    heightmapPreview.value = new HeightmapPreview(editor, files, file, image, await linksOf(editor.level, files));
    notices.close("image");
  } catch (error) {
    notices.fail("image", "That is no heightmap.", error);
  }
}
