import { layOut } from "../../../assets/kits/modelling-sheet.ts";
import type { LoadResult } from "../../../assets/store.ts";
import type { OutputFile } from "../../../base/files.ts";
import { writeKitSheet } from "../../../formats/export/gltf/write.ts";

/** Writes the white cube that all the families of a `.vox` file tint as a model, which can be given another shape. */
export function storeVoxelKit({ project, assets }: LoadResult): OutputFile[] {
  const [[name, { shapes }]] = assets.kits;
  const path = `${name}.glb`;
  project.kits = [{ name, path, listedOnly: true, shapes: [] }];
  const models = shapes.map((shape) => ({ name: shape.name, mesh: shape.mesh() }));
  return [{ path, content: writeKitSheet(layOut(models, project.cellSize)) }];
}
