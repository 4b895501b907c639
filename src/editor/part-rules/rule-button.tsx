import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { useDropTarget } from "../input/drop-target.ts";
import { TileButton } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { RuleIcon } from "./rule-icon.tsx";
import { asIconOf, importImage } from "./rule-images.ts";

/** A rule in the palette. An image that is dropped on it becomes its icon, and its dialog opens to pick a part of that. */
export function RuleButton({ app, kind }: PanelProps & { kind: string }): VNode {
  const { editor } = app;
  const drop = useDropTarget("New icon", (files) =>
    importImage(app, files, async (path) => {
      await asIconOf(app, kind)(path);
      editor.chooseTile(kind);
      openDialog("rule");
    }),
  );
  return (
    <TileButton
      name={kind}
      chosen={kind === editor.tiles.chosenName}
      drop={drop}
      onChoose={() => editor.chooseTile(kind)}
      onOpen={() => openDialog("rule")}
    >
      <RuleIcon art={app.view2D.art} kind={kind} size={32} />
    </TileButton>
  );
}
