import { ArrowDown, ArrowUp, Eye, EyeOff, ImagePlus, Link, Lock, LockOpen, Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { Layer } from "../../model/layer.ts";
import { MAX_HEIGHTS } from "../../model/project.ts";
import { acceptFiles } from "../input/dropped-files.ts";
import type { Editor } from "../core/editor.ts";
import { spareLayer } from "../core/2d/default-layers.ts";
import { addLayer, moved } from "../levels/level-edits.ts";
import { useChosenRow } from "../panels/chosen-row.ts";
import { IconButton, NumberInput, type PanelProps, setter } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";

export function HeightInput({ editor, layer, label }: { editor: Editor; layer: Layer; label: string }): VNode {
  return (
    <NumberInput
      label={label}
      value={layer.height}
      min={-MAX_HEIGHTS}
      max={MAX_HEIGHTS}
      onChange={(height) => editor.document.apply("Change height", assign(layer, "height", height))}
    />
  );
}

/** The last layer is at the top, as in a paint program. */
export function Layers({ app: { editor } }: PanelProps): VNode {
  const { level, layer: active, document } = editor;
  const spare = editor.defaultLayers.areInUse && !editor.home && editor.tiles.chosenName ? spareLayer(editor, editor.tiles.chosenName) : undefined;
  const list = useChosenRow(spare?.name ?? active);
  const openSettings = (): void => openDialog("layer");
  const move = (by: number): unknown =>
    active && document.apply("Move layer", assign(level, "layers", moved(level.layers, active, by)));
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
        {!editor.isFlat && (
          <FileButton
            label="Add a heightmap"
            icon={ImagePlus}
            accept="image/*"
            onFiles={(files) => acceptFiles(editor, files)}
          />
        )}
        <IconButton label="Layer settings" icon={Settings2} disabled={!active} onClick={openSettings} />
        <IconButton label="Add a layer" icon={Plus} onClick={() => [addLayer(editor), openSettings()]} />
      </header>
      <ul class="list" ref={list}>
        {spare && (
          <li class="spare">
            <span>{spare.name}</span>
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
                aria-pressed={layer === active && !spare}
                onClick={() => editor.choice.pickLayer(layer)}
                onDblClick={openSettings}
              >
                <span>{layer.name}</span>
                {layer.heightmaps.length > 0 && <Link size={13} aria-hidden="true" />}
                <small>{layer.count.toLocaleString("en")}</small>
              </button>
              {editor.tiles.isWalkable && (
                <span class={layer.height === 0 ? "height" : "height raised"} title="Height">
                  <HeightInput editor={editor} layer={layer} label={`Height of ${layer.name}`} />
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
