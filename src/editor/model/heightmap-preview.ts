import { signal } from "@preact/signals";
import { loadedFamilies } from "../../assets/kits/families.ts";
import { type Image, pathFrom } from "../../base/files.ts";
import { isImagePath } from "../../base/image-formats.ts";
import { type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import { allVoid } from "../../generate/heightmap/step.ts";
import { emptyTarget } from "../../generate/step.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { DEFAULT_HEIGHTS } from "../../model/project.ts";
import { CellGrid } from "../../model/storage/cell-grid.ts";
import type { Editor } from "./editor.ts";
import { freshName } from "./names.ts";
import { decodeImage } from "./server.ts";
import { uploadImage } from "./uploads.ts";

interface Twin {
  layer: Layer;
  link: HeightmapSource;
}

/** A dropped image, shown in the level on a layer of its own while its settings are chosen. */
export class HeightmapPreview {
  readonly file: File;
  readonly image: Image;
  readonly layer = new Layer("");
  readonly link = signal<HeightmapSource>({
    image: "",
    family: "",
    heights: DEFAULT_HEIGHTS,
    offset: [0, 0, 0],
    channels: false,
  });
  readonly problems = signal<Problem[]>([]);
  /** The level's links to the very same picture, under any name. */
  private readonly twins: readonly Twin[];
  private readonly editor: Editor;

  constructor(editor: Editor, file: File, image: Image, twins: readonly Twin[]) {
    this.twins = twins;
    this.editor = editor;
    this.file = file;
    this.image = image;
    const ground = editor.project.families.find(({ name }) => editor.familyOf({ family: name })?.kit.role === "ground");
    this.change({
      image: file.name,
      family: (editor.family?.kit.role === "ground" ? editor.family : (ground ?? editor.family))?.name,
    });
  }

  change(settings: Partial<HeightmapSource>): void {
    this.link.value = { ...this.link.value, ...settings };
    try {
      const { grid, problems } = this.cellsFor(this.layer);
      this.layer.relink(grid);
      this.problems.value = grid.count > 0 ? [...problems, ...this.doubling()] : [allVoid(this.file.name, "error")];
    } catch (error) {
      this.problems.value = problemsOf(error);
    }
  }

  /** Copies the image into the project, so that repainting it changes the level. */
  async linkTo(target: Layer | undefined): Promise<void> {
    const image = await uploadImage(this.file);
    const layer = target ?? this.newLayer();
    this.finish(
      "Link heightmap",
      layer,
      assign(layer, "heightmaps", [...layer.heightmaps, { ...this.link.value, image }]),
    );
  }

  /** Makes its cells hand edits like any other, over what the layer has. */
  importTo(target: Layer | undefined): void {
    const layer = target ?? this.newLayer();
    let edits = new CellGrid();
    for (const grid of [layer.edits, this.cellsFor(layer).grid])
      grid.forEach((x, y, z, code) => void edits.set(x, y, z, code));
    const swap = (): void => {
      edits = layer.swapEdits(edits);
    };
    this.finish("Import heightmap", layer, { apply: swap, revert: swap });
  }

  /** The same picture in another place is meant. */
  private doubling(): Problem[] {
    const [x, , z] = this.link.value.offset;
    const twin = this.twins.find(({ link: { offset } }) => offset[0] === x && offset[2] === z);
    if (!twin) return [];
    const fault = `the layer "${twin.layer.name}" is already linked to this image, at the same x and z.`;
    return [
      problemIn(
        this.file.name,
        "warning",
        "doubtful-placement",
        `${fault} Give this one another offset, or change that link in the layer's settings.`,
      ),
    ];
  }

  private cellsFor(layer: Layer): LinkedCells {
    const cells = emptyTarget(layer, loadedFamilies(this.editor.project, this.editor.session.links.assets));
    cells.add({ path: this.file.name, image: this.image, x: 0, z: 0 }, this.link.value);
    return cells;
  }

  private newLayer(): Layer {
    return new Layer(freshName(this.file.name.replace(/\.[^.]*$/, "") || "Heightmap", this.editor.level.layers));
  }

  private finish(label: string, layer: Layer, edit: Edit): void {
    const { editor } = this;
    const { level } = editor;
    editor.document.apply(
      label,
      level.layers.includes(layer) ? edit : group([assign(level, "layers", [...level.layers, layer]), edit]),
    );
    editor.layerName.value = layer.name;
    editor.heightmap.value = undefined;
  }
}

async function twinsOf({ level, session }: Editor, { width, data }: Image): Promise<Twin[]> {
  const twins: Twin[] = [];
  for (const layer of level.layers) {
    for (const link of layer.heightmaps.filter(({ image }) => isImagePath(image))) {
      // A link that cannot be followed is in the list of problems already.
      const other = await session.links.files.readImage(pathFrom(".", link.image)).catch(() => undefined);
      if (
        other?.width === width &&
        other.data.length === data.length &&
        other.data.every((value, i) => value === data[i])
      )
        twins.push({ layer, link });
    }
  }
  return twins;
}

export async function previewHeightmap(editor: Editor, file: File): Promise<void> {
  const { notices } = editor.session;
  if (!editor.family) return notices.tell("Add a family first, for the heightmap to paint.");
  try {
    const image = await decodeImage(file);
    editor.heightmap.value = new HeightmapPreview(editor, file, image, await twinsOf(editor, image));
    notices.close("image");
  } catch (error) {
    notices.fail("image", "That is no heightmap.", error);
  }
}
