import { Plus } from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { PanelProps } from "../app.ts";
import { IconButton } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { chosenAtlasName } from "./atlas-edits.ts";
import { Swatch } from "./slice-sheet.tsx";

export function AtlasList({ app: { editor } }: PanelProps): VNode {
  const { atlases = [] } = editor.project;
  return (
    <section aria-label="Atlases">
      <header>
        <h2>Atlases</h2>
        <IconButton label="Add an atlas" icon={Plus} onClick={() => openDialog("new atlas")} />
      </header>
      <ul class="list">
        {atlases.map(({ name }) => {
          const atlas = editor.assets.atlases.get(name);
          const filled = [...(atlas?.slices.keys() ?? [])].filter((slice) => !atlas?.slices[slice].empty);
          const open = (): void => {
            chosenAtlasName.value = name;
            openDialog("atlas");
          };
          return (
            <li key={name}>
              <button type="button" aria-label={name} aria-haspopup="dialog" onClick={open}>
                <span class="mosaic">
                  {atlas && filled.slice(0, 4).map((slice) => <Swatch key={slice} atlas={atlas} slice={slice} />)}
                </span>
                <span>{name}</span>
                <small>{atlas ? counted(filled.length, "slice") : "not loaded"}</small>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}
