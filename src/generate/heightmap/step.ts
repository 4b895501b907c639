import { type KittedProject, type LoadedFamily, loadedFamilies } from "../../assets/kits/families.ts";
import { type Files, pathFrom } from "../../base/files.ts";
import { type Problem, problemIn, problemsOf } from "../../base/problem.ts";
import type { HeightmapSource, Layer } from "../../model/layer.ts";
import { CellGrid } from "../../model/storage/cell-grid.ts";
import { columnsOf, paintColumns } from "./columns.ts";
import { type PlacedImage, readImages } from "./read-images.ts";

/** Builds up the cells that a layer takes from images. */
export class LinkedCells {
  readonly grid = new CellGrid();
  readonly problems: Problem[] = [];
  private readonly layer: Layer;
  private readonly families: readonly LoadedFamily[];

  constructor(layer: Layer, project: Pick<KittedProject, "families" | "loadedKits">) {
    this.layer = layer;
    this.families = loadedFamilies(project);
  }

  /** Returns how many cells the image has. */
  add({ path, image, x, z }: PlacedImage, link: HeightmapSource): number {
    const { family, offset } = link;
    const kit = this.families.find(({ name }) => name === family)?.kit;
    const columns = columnsOf(image, { ...link, topOnly: kit?.unstacked ?? false });
    if (columns.doubt) this.problems.push(problemIn(path, "warning", columns.doubt.code, columns.doubt.message));
    const placed: HeightmapSource = { ...link, image: path, offset: [offset[0] + x, offset[1], offset[2] + z] };
    paintColumns(this.grid, columns, placed, (turn) =>
      this.layer.codeOf({ family, turn: kit?.role === "slope" ? turn : undefined }),
    );
    return columns.cells;
  }

  /** A link that cannot be followed is a problem, and the others are still read. */
  async follow(files: Files, folder: string, links: readonly HeightmapSource[]): Promise<this> {
    const names = this.families.map(({ name }) => name);
    for (const link of links) {
      const path = pathFrom(folder, link.image);
      try {
        const { images, problems } = await readImages(files, path, names);
        // The link's family is that of a single image, and of those in a folder whose names give none.
        const familyOf = (image: PlacedImage): string => (image.path !== path && image.family) || link.family;
        const ordered = images.toSorted((a, b) => names.indexOf(familyOf(a)) - names.indexOf(familyOf(b)));
        const cells = ordered.reduce((sum, image) => sum + this.add(image, { ...link, family: familyOf(image) }), 0);
        this.problems.push(...problems, ...(cells === 0 ? [allVoid(path, "warning")] : []));
      } catch (error) {
        this.problems.push(...problemsOf(error));
      }
    }
    return this;
  }
}

export function allVoid(path: string, severity: Problem["severity"]): Problem {
  const fault = "it is all void: every pixel is transparent, or too dark for the first height, so there are no cells.";
  return problemIn(path, severity, "empty-heightmap", `${fault} Paint the land lighter, or use more heights.`);
}
