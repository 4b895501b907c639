import { Unlink } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { HeightmapSource } from "../../model/layer-source.ts";
import type { PanelProps } from "../app.ts";
import { changeHeightmaps } from "../heightmaps/heightmap-edits.ts";
import { HeightmapFields } from "../heightmaps/heightmap-fields.tsx";
import { IconButton, Row } from "../ui/controls.tsx";
import { NameRow } from "../ui/rows.tsx";
import { SettingsDialog } from "../ui/settings-dialog.tsx";
import { removeLayer, renameLayer } from "./layer-edits.ts";
import { HeightInput } from "./layer-list.tsx";
import { StyleForm } from "./style-form.tsx";

export function LayerDialog({ app }: PanelProps): VNode | null {
  const { editor, session } = app;
  const { layer, level, document } = editor;
  if (!layer) return null;
  const changeLink = (index: number, change: Partial<HeightmapSource>): Promise<void> =>
    changeHeightmaps(editor, session.loader.heightmaps.files, layer, "Change heightmap", (sources) =>
      sources.map((source, each) =>
        each === index && source.kind === "heightmap" ? { ...source, ...change } : source,
      ),
    );
  const removeLink = (index: number): void =>
    document.apply("Remove heightmap", assign(layer, "sources", layer.sources.toSpliced(index, 1)));
  const remove = (): void => removeLayer(document, layer);
  return (
    <SettingsDialog
      editor={editor}
      title="Layer"
      deletion={level.layers.length > 1 ? { name: layer.name, layers: [layer], run: remove } : undefined}
    >
      <NameRow name={layer.name} among={level.layers} onChange={(name) => renameLayer(editor, layer, name)} />
      {editor.tiles.isWalkable && (
        <Row
          label="Height"
          note="Of its ground and its decks. Land of two heights has a ledge between, and a deck is entered from land of its own height."
        >
          <HeightInput document={document} layer={layer} label="Height" />
        </Row>
      )}
      {level.kind === "2d" && <StyleForm app={app} layer={layer} />}
      {layer.sources.map(
        (source, index) =>
          source.kind === "heightmap" && (
            <section key={`${index} ${source.image}`} aria-label={source.image}>
              <h3>
                <span>{source.image}</span>
                <IconButton label="Remove link" tip="" icon={Unlink} wide onClick={() => removeLink(index)} />
              </h3>
              <HeightmapFields
                source={source}
                families={editor.project.families}
                onChange={(change) => changeLink(index, change)}
              />
            </section>
          ),
      )}
    </SettingsDialog>
  );
}
