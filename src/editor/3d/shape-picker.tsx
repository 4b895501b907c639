import { useSignal } from "@preact/signals";
import { RotateCw, WandSparkles } from "lucide-preact";
import type { VNode } from "preact";
import type { Shape } from "../../assets/kits/kit.ts";
import { boxOfCell, TURNS, type Turn } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { describeMask, turnMask } from "../../model/mask.ts";
import type { PanelProps } from "../app.ts";
import { commit } from "../core/stroke.ts";
import { unpinned } from "../core/tools/pin.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { IconButton, setter } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { shapeThumbnail } from "./drawing/thumbnails.ts";

/** Offers the shapes that the inspected cell can be pinned to. Those that fit it come first, at a turn that fits. */
export function ShapePicker({ app }: PanelProps): VNode | null {
  const { editor, view3D } = app;
  const showsAll = useSignal(false);
  const inspected = editor.selection.inspected.value;
  const cell =
    inspected && editor.level.layers.includes(inspected.layer) ? inspected.layer.get(inspected.at) : undefined;
  const family = editor.families.of(cell);
  if (!inspected || !cell || !family) return null;

  const { indexer, masks } = view3D.levelObject.compiler.autotiler.resolve(
    [inspected.layer],
    boxOfCell(inspected.at),
    0,
  );
  const mask = masks[0][indexer.index(...inspected.at)];
  const fittingTurn = (shape: Shape): Turn | undefined =>
    [cell.turn ?? 0, ...TURNS].find((turn) => shape.mask === undefined || turnMask(shape.mask, turn) === mask);
  // A bridge has a shape for every mix of railings and posts, which would bury those that have masks.
  const isRare = ({ name, mask }: Shape): boolean =>
    family.kit.fitter !== undefined && mask === undefined && name !== cell.shape;
  const shapes = family.kit.shapes
    .filter((shape) => showsAll.value || !isRare(shape))
    .sort((a, b) => Number(fittingTurn(a) === undefined) - Number(fittingTurn(b) === undefined));
  const hidden = family.kit.shapes.length - shapes.length;
  const become = (label: string, next: Cell): void => commit(editor, label, [{ ...inspected, cell: next }]);
  return (
    <section class="floating shapes" aria-label="Shapes">
      <header>
        <h2>
          {family.name} at ({inspected.at.join(", ")})
        </h2>
        <CommandButton app={app} command={COMMANDS.turn} icon={RotateCw} />
        <IconButton
          label="Automatic"
          icon={WandSparkles}
          wide
          pressed={cell.shape === undefined}
          onClick={() => become("Unpin", unpinned(cell))}
        />
      </header>
      <small>Mask {describeMask(mask)}</small>
      <div class="tiles">
        {shapes.map((shape) => {
          const turn = shape.mask === undefined ? cell.turn : (fittingTurn(shape) ?? cell.turn);
          return (
            <TileButton
              key={shape.name}
              name={shape.name}
              chosen={cell.shape === shape.name}
              onChoose={() => become("Pin", { ...unpinned(cell), shape: shape.name, ...(!cell.slope && { turn }) })}
            >
              <img src={shapeThumbnail(family, shape, turn)} alt="" draggable={false} />
            </TileButton>
          );
        })}
      </div>
      {hidden > 0 && (
        <button type="button" class="filled" onClick={() => setter(showsAll)(true)}>
          Show {hidden} more railings and posts
        </button>
      )}
    </section>
  );
}
