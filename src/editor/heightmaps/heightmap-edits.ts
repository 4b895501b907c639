import { loadedFamilies } from "../../assets/kits/families.ts";
import { oneAtATime } from "../../base/collections.ts";
import type { Files } from "../../base/files.ts";
import { generateCells } from "../../generate/steps.ts";
import { assign, type Edit, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { LayerSource } from "../../model/layer-source.ts";
import { MAX_HEIGHTS } from "../../model/project.ts";
import { GroundReader } from "../core/3d/ground.ts";
import { Riders } from "../core/3d/riders.ts";
import type { Editor } from "../core/editor.ts";

const inTurn = oneAtATime();

/**
 * Changes the sources of one of the open level's layers. The entities on its ground rise or sink to the new ground, in the
 * same step. That takes reading the images, so changes wait their turn, and each is given what the last one left.
 */
export function changeHeightmaps(
  editor: Editor,
  files: Files,
  layer: Layer,
  label: string,
  change: (sources: readonly LayerSource[]) => LayerSource[],
): Promise<void> {
  return inTurn(async () => {
    const [before, after] = [layer.sources, change(layer.sources)];
    const edits: Edit[] = [assign(layer, "sources", after)];
    if (editor.level.layers.some(({ entities }) => entities.size > 0)) {
      // The layer's own cells follow its sources only some time later, so both grounds are generated here.
      const [old, next] = [await trial(editor, files, layer, before), await trial(editor, files, layer, after)];
      const ground = new GroundReader(
        editor.families,
        editor.level.layers.flatMap((each) => (each === layer ? old : each.visible ? each : [])),
      );
      const riding = new Riders(editor, ground).followingAll((cell) =>
        ground.isNatural(old, cell) ? (ground.topNear(next, cell, MAX_HEIGHTS) ?? cell[1]) - cell[1] : 0,
      );
      edits.push(riding);
    }
    editor.document.apply(label, group(edits));
  });
}

/** A layer with other sources under the same hand edits. It shares those, and so is only to be read. */
async function trial(editor: Editor, files: Files, layer: Layer, sources: readonly LayerSource[]): Promise<Layer> {
  const copy = Object.assign(new Layer(layer.name), { sources, edits: layer.edits }).copyPalette(layer.palette);
  await generateCells(copy, loadedFamilies(editor.project, editor.assets), { files, folder: "." });
  return copy;
}
