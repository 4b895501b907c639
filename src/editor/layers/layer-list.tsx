import { ArrowDown, ArrowUp, Eye, EyeOff, Image, Link, Lock, LockOpen, Plus, Settings2, Shapes } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import { MAX_HEIGHTS } from "../../model/project.ts";
import type { PanelProps } from "../app.ts";
import type { ProjectDocument } from "../core/document.ts";
import { cellsAndEntities } from "../core/rename-and-delete.ts";
import { IconButton, NumberInput } from "../ui/controls.tsx";
import { useChosenRow } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { addLayer, moveLayer } from "./layer-edits.ts";

export function HeightInput({
  document,
  layer,
  label,
}: {
  document: ProjectDocument;
  layer: Layer;
  label: string;
}): VNode {
  return (
    <NumberInput
      label={label}
      value={layer.height}
      min={-MAX_HEIGHTS}
      max={MAX_HEIGHTS}
      onChange={(height) => document.apply("Change height", assign(layer, "height", height))}
    />
  );
}

/** Lists the open level's layers. The last layer is at the top, as in a paint program. */
export function LayerList({ app }: PanelProps): VNode {
  const { editor, mode } = app;
  const { level, layer: active, document } = editor;
  // A planned layer that only takes the place of an empty one is not listed twice.
  const planned = editor.defaultLayers.existing ? undefined : editor.defaultLayers.planned;
  const list = useChosenRow(planned?.name ?? active);
  const openSettings = (): void => openDialog("layer");
  const move = (by: number): unknown => active && moveLayer(document, active, by);
  const flip = (layer: Layer, key: "visible" | "locked", label: string): void =>
    document.apply(`${label} layer`, assign(layer, key, !layer[key]));
  return (
    <section aria-label="Layers">
      <header>
        <h2>Layers</h2>
        <IconButton
          label="Move layer up"
          icon={ArrowUp}
          disabled={active === level.layers.at(-1)}
          onClick={() => move(1)}
        />
        <IconButton
          label="Move layer down"
          icon={ArrowDown}
          disabled={active === level.layers[0]}
          onClick={() => move(-1)}
        />
        {mode.LayerButtons && <mode.LayerButtons app={app} />}
        <IconButton label="Layer settings" icon={Settings2} disabled={!active} onClick={openSettings} />
        <IconButton label="Add a layer" icon={Plus} onClick={() => [addLayer(editor), openSettings()]} />
      </header>
      <ul class="list" ref={list}>
        {planned && (
          <li class="planned">
            <span>{planned.name}</span>
            <small>added when you paint</small>
          </li>
        )}
        {level.layers.toReversed().map((layer) => {
          const [showing, locking] = [layer.visible ? "Hide" : "Show", layer.locked ? "Unlock" : "Lock"];
          return (
            <li key={layer.name} class={layer.visible ? "" : "dim"}>
              <button
                type="button"
                aria-label={layer.name}
                aria-pressed={layer === active && !planned}
                onClick={() => editor.choice.pickLayer(layer)}
                onDblClick={openSettings}
              >
                <span>{layer.name}</span>
                {layer.sources.length > 0 && <Link size={13} aria-hidden="true" />}
                <small class="held" title={cellsAndEntities(layer.count, layer.entities.size)}>
                  {layer.style.image && <Image size={12} aria-hidden="true" />}
                  {(layer.count > 0 || (layer.entities.size === 0 && !layer.style.image)) &&
                    layer.count.toLocaleString("en")}
                  {layer.entities.size > 0 && <Shapes size={12} aria-hidden="true" />}
                  {layer.entities.size > 0 && layer.entities.size.toLocaleString("en")}
                </small>
              </button>
              {editor.tiles.isWalkable && (
                <span class={layer.height === 0 ? "height" : "height raised"} title="Height">
                  <HeightInput document={document} layer={layer} label={`Height of ${layer.name}`} />
                </span>
              )}
              <IconButton
                label={`${showing} ${layer.name}`}
                tip={layer.visible ? "Hide, and leave out of exports" : "Show"}
                icon={layer.visible ? Eye : EyeOff}
                class={layer.visible ? "" : "on"}
                onClick={() => flip(layer, "visible", showing)}
              />
              <IconButton
                label={`${locking} ${layer.name}`}
                tip={locking}
                icon={layer.locked ? Lock : LockOpen}
                class={layer.locked ? "on" : ""}
                onClick={() => flip(layer, "locked", locking)}
              />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
