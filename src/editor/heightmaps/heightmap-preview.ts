import { signal } from "@preact/signals";
import { loadedFamilies } from "../../assets/kits/families.ts";
import type { Files } from "../../base/files.ts";
import { type Image, pathFrom } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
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
import type { Editor } from "../core/editor.ts";
import { unusedName } from "../core/named-lists.ts";
import { decodeImage } from "../server/requests.ts";
import { uploadImage } from "../server/uploads.ts";

/** A heightmap of the level that has the very same pixels as the previewed image, under any name. */
interface SameImage {
  layer: Layer;
  source: HeightmapSource;
}

/** The image that is being previewed, if there is one. The level cannot be edited meanwhile. */
export const heightmapPreview = signal<HeightmapPreview | undefined>(undefined);

/** A dropped image, shown in the level on a layer of its own while its settings are chosen. */
export class HeightmapPreview {
  readonly file: File;
  readonly image: Image;
  readonly layer = new Layer("");
  readonly source = signal<HeightmapSource>({
    kind: "heightmap",
    image: "",
    family: "",
    heights: DEFAULT_HEIGHTS,
    offset: [0, 0, 0],
    channels: false,
  });
  readonly problems = signal<Problem[]>([]);
  private readonly sameImages: readonly SameImage[];
  private readonly editor: Editor;

  constructor(editor: Editor, file: File, image: Image, sameImages: readonly SameImage[]) {
    this.sameImages = sameImages;
    this.editor = editor;
    this.file = file;
    this.image = image;
    const { families, project } = editor;
    const candidates = [families.chosen, ...project.families.map(({ name }) => families.named(name))];
    const family = candidates.find((each) => each?.kit.role === "ground") ?? families.chosen;
    this.change({ image: file.name, family: family?.name });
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

  /** Copies the image into the project, so that repainting it changes the level. */
  async linkTo(target: Layer | undefined): Promise<void> {
    const image = await uploadImage(this.file);
    const layer = target ?? this.newLayer();
    this.finish("Link heightmap", layer, assign(layer, "sources", [...layer.sources, { ...this.source.value, image }]));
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
    const same = this.sameImages.find(({ source: { offset } }) => offset[0] === x && offset[2] === z);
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
    paintImage({ path: this.file.name, image: this.image, x: 0, z: 0 }, this.source.value, target);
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

async function findSameImages(level: Level, files: Files, { width, data }: Image): Promise<SameImage[]> {
  const sameImages: SameImage[] = [];
  for (const layer of level.layers) {
    for (const source of heightmapsOf(layer).filter(({ image }) => isImagePath(image))) {
      // A link that cannot be followed is in the list of problems already.
      const other = await files.readImage(pathFrom(".", source.image)).catch(() => undefined);
      if (
        other?.width === width &&
        other.data.length === data.length &&
        other.data.every((value, i) => value === data[i])
      )
        sameImages.push({ layer, source });
    }
  }
  return sameImages;
}

export async function previewHeightmap(editor: Editor, files: Files, file: File): Promise<void> {
  const { notices } = editor;
  if (!editor.families.chosen) return notices.tell("Add a family first, for the heightmap to paint.");
  try {
    const image = await decodeImage(file);
    heightmapPreview.value = new HeightmapPreview(
      editor,
      file,
      image,
      await findSameImages(editor.level, files, image),
    );
    notices.close("image");
  } catch (error) {
    notices.fail("image", "That is no heightmap.", error);
  }
}
