import { withoutUndefined } from "../../base/collections.ts";
import { assign, group } from "../../model/history.ts";
import { Layer } from "../../model/layer.ts";
import type { LayerStyle } from "../../model/tiles/layer-style.ts";
import type { ProjectDocument } from "../core/document.ts";
import type { Editor } from "../core/editor.ts";
import { moved, unusedName } from "../core/named-lists.ts";

export function addLayer(editor: Editor): void {
  const { level } = editor;
  const layer = new Layer(unusedName("Layer", level.layers));
  editor.document.apply("Add layer", assign(level, "layers", [...level.layers, layer]));
  editor.choice.pickLayer(layer);
}

export function renameLayer(editor: Editor, layer: Layer, name: string): void {
  const follow = layer === editor.layer ? [assign(editor.choice.layerName, "value", name)] : [];
  editor.document.apply("Rename layer", group([assign(layer, "name", name), ...follow]));
}

/** Changes how a layer of a 2D level is drawn. A setting that is given as undefined is removed. */
export function changeStyle(document: ProjectDocument, layer: Layer, change: LayerStyle): void {
  document.apply("Change layer", assign(layer, "style", withoutUndefined({ ...layer.style, ...change })));
}

export function moveLayer(document: ProjectDocument, layer: Layer, by: number): void {
  const { level } = document;
  document.apply("Move layer", assign(level, "layers", moved(level.layers, layer, by)));
}

export function removeLayer(document: ProjectDocument, layer: Layer): void {
  const { level } = document;
  document.apply(
    "Delete layer",
    assign(
      level,
      "layers",
      level.layers.filter((other) => other !== layer),
    ),
  );
}
