import { Unlink } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import { renameLayer } from "../model/level-edits.ts";
import { IconButton, type PanelProps, Row } from "./controls.tsx";
import { HeightInput } from "./layers.tsx";
import { LinkFields } from "./link-fields.tsx";
import { NameRow } from "./rows.tsx";
import { SettingsDialog } from "./settings-dialog.tsx";

export function LayerDialog({ app: { editor } }: PanelProps): VNode | null {
  const { layer, level, document } = editor;
  if (!layer) return null;
  const relink = (label: string, links: HeightmapSource[]): void =>
    document.apply(label, assign(layer, "heightmaps", links));
  const remove = (): void =>
    document.apply(
      "Delete layer",
      assign(
        level,
        "layers",
        level.layers.filter((other) => other !== layer),
      ),
    );
  return (
    <SettingsDialog
      editor={editor}
      title="Layer"
      deletion={level.layers.length > 1 ? { name: layer.name, layers: [layer], run: remove } : undefined}
    >
      <NameRow name={layer.name} among={level.layers} onChange={(name) => renameLayer(editor, layer, name)} />
      {editor.hasLand && (
        <Row
          label="Height"
          note="Of its ground and its decks. Land of two heights has a ledge between, and a deck is entered from land of its own height."
        >
          <HeightInput editor={editor} layer={layer} label="Height" />
        </Row>
      )}
      {layer.heightmaps.map((link, index) => (
        <section key={`${index} ${link.image}`} aria-label={link.image}>
          <h3>
            <span>{link.image}</span>
            <IconButton
              label="Remove link"
              tip=""
              icon={Unlink}
              wide
              onClick={() => relink("Remove heightmap", layer.heightmaps.toSpliced(index, 1))}
            />
          </h3>
          <LinkFields
            link={link}
            families={editor.project.families}
            onChange={(change) => relink("Change heightmap", layer.heightmaps.with(index, { ...link, ...change }))}
          />
        </section>
      ))}
    </SettingsDialog>
  );
}
