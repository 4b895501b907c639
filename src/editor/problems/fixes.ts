/** Carries out the fixes that problems come with. */

/** What a fix may use: the editor's core, and a way to export again over the files that were in the way. */
export interface FixContext {
  editor: Editor;
  exportWithForce(): unknown;
}

type FixOfKind = { [Each in Fix as Each["kind"]]: Each };

interface FixHandler<F> {
  /** The text of the button that applies the fix. */
  label(fix: F): string;
  apply(context: FixContext, fix: F): unknown;
}

/** How each kind of fix is offered and applied. */
const FIXES: { [Kind in keyof FixOfKind]: FixHandler<FixOfKind[Kind]> } = {
  "move-deck": { label: ({ to }) => `Move it to height ${to}`, apply: ({ editor }, fix) => moveDeck(editor, fix) },
  overwrite: { label: () => "Replace", apply: ({ exportWithForce }) => exportWithForce() },
};

const handlerFor = <Kind extends keyof FixOfKind>(kind: Kind): FixHandler<FixOfKind[Kind]> => FIXES[kind];

export const fixLabel = (fix: Fix): string => handlerFor(fix.kind).label(fix);

export const applyFix = (context: FixContext, fix: Fix): unknown => handlerFor(fix.kind).apply(context, fix);

/** Moves a deck's cells to a layer of another height, which is added if the level has none. */
function moveDeck(editor: Editor, { from, to, cells }: FixOfKind["move-deck"]): void {
  const found = editor.document.shownLayers
    .filter((layer) => layer.height === from)
    .flatMap((layer) =>
      cells.flatMap((at) => {
        const cell = layer.get2D(...at);
        return cell && editor.tiles.isDeck(cell.family) ? { layer, at: to3D(at), cell } : [];
      }),
    );
  if (found.length === 0) return;
  const target = editor.defaultLayers.forDeck(found[0].cell.family, to);
  commit(editor, "Move deck", found.flatMap((each): CellChange[] => [{ ...each, cell: undefined }, { ...each, layer: target }]));
}
