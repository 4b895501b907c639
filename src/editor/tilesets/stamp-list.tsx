import { useSignal } from "@preact/signals";
import { Pencil, Plus, Trash2 } from "lucide-preact";
import type { VNode } from "preact";
import type { TilePattern, TileStamp } from "../../model/tiles/stamp.ts";
import type { PanelProps } from "../app.ts";
import { nameError } from "../core/named-lists.ts";
import { paintWith } from "../core/tilesets/grabbing.ts";
import { removeStamp, renameStamp, saveStamp } from "../core/tilesets/stamp-edits.ts";
import { IconButton, setter, TextInput } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { PatternPicture } from "./pattern-picture.tsx";

/** The saved stamps. A new one asks for its name at once. */
export function StampList({ app }: PanelProps): VNode {
  const { editor } = app;
  const { document, tileBrush, notices } = editor;
  const [{ stamps = [] }, { pattern }] = [editor.project, tileBrush];
  const chosen = stamps.find(({ tiles }) => tiles === pattern?.tiles);
  const isNaming = useSignal(false);
  const save = (held: TilePattern): void => {
    isNaming.value = saveStamp(editor, held);
  };
  const remove = ({ name }: TileStamp): void => {
    removeStamp(document, name);
    notices.tell(`Deleted "${name}". Undo brings it back.`);
  };
  return (
    <div class="stamps">
      <header>
        {chosen && isNaming.value ? (
          <TextInput
            label="Stamp name"
            value={chosen.name}
            validate={(name) => nameError(name, chosen.name, stamps)}
            onChange={(name) => [renameStamp(document, chosen.name, name), setter(isNaming)(false)]}
            onLeave={() => setter(isNaming)(false)}
          />
        ) : (
          <h2>Stamps</h2>
        )}
        {chosen && <IconButton label="Rename the stamp" icon={Pencil} onClick={() => setter(isNaming)(true)} />}
        {chosen && <IconButton label="Delete the stamp" icon={Trash2} onClick={() => remove(chosen)} />}
        <IconButton
          label="Save as a stamp"
          tip="Keeps the brush's tiles in the project"
          icon={Plus}
          wide
          disabled={!pattern || chosen !== undefined}
          onClick={() => pattern && save(pattern)}
        />
      </header>
      {stamps.length > 0 && (
        <div class="tiles">
          {stamps.map((stamp) => (
            <TileButton
              key={stamp.name}
              name={stamp.name}
              chosen={stamp === chosen}
              onChoose={() => paintWith(editor, stamp, "stamp")}
              onOpen={() => setter(isNaming)(true)}
            >
              <PatternPicture app={app} pattern={stamp} side={44} />
            </TileButton>
          ))}
        </div>
      )}
    </div>
  );
}
