import { useSignal } from "@preact/signals";
import { RotateCw, WandSparkles } from "lucide-preact";
import type { VNode } from "preact";
import type { Shape } from "../../assets/kits/kit.ts";
import { boxOfCell, TURNS, type Turn } from "../../base/space.ts";
import type { Cell } from "../../model/cell.ts";
import { describeMask, turnMask } from "../../model/mask.ts";
import { COMMANDS } from "../commands.ts";
import { commit } from "../model/stroke.ts";
import { shapeThumbnail } from "../view/thumbnails.ts";
import { CommandButton, IconButton, type PanelProps, setter } from "./controls.tsx";
import { TileButton } from "./tile-button.tsx";

/** The shapes that the pin tool's cell can have. Those that fit it come first, at a turn that fits. */
export function ShapePicker({ app }: PanelProps): VNode | null {
  const { editor, viewport } = app;
  const showsAll = useSignal(false);
  const pinning = editor.pinning.value;
  const cell = pinning && editor.level.layers.includes(pinning.layer) ? pinning.layer.get(pinning.at) : undefined;
  const family = editor.familyOf(cell);
  if (!pinning || !cell || !family) return null;

  const { indexer: frame, masks } = viewport.view.compiler.autotiler.resolve([pinning.layer], boxOfCell(pinning.at), 0);
  const mask = masks[0][frame.index(...pinning.at)];
  const fittingTurn = (shape: Shape): Turn | undefined =>
    [cell.turn ?? 0, ...TURNS].find((turn) => shape.mask === undefined || turnMask(shape.mask, turn) === mask);
  // A bridge has a shape for every mix of railings and posts, which would bury those that have masks.
  const isRare = ({ name, bay, mask }: Shape): boolean =>
    bay !== undefined && mask === undefined && name !== cell.shape;
  const shapes = family.kit.shapes
    .filter((shape) => showsAll.value || !isRare(shape))
    .sort((a, b) => Number(fittingTurn(a) === undefined) - Number(fittingTurn(b) === undefined));
  const hidden = family.kit.shapes.length - shapes.length;
  const become = (label: string, next: Cell): void => commit(editor, label, [{ ...pinning, cell: next }]);
  return (
    <section class="floating shapes" aria-label="Shapes">
      <header>
        <h2>
          {family.name} at ({pinning.at.join(", ")})
        </h2>
        <CommandButton app={app} command={COMMANDS.turn} icon={RotateCw} />
        <IconButton
          label="Automatic"
          icon={WandSparkles}
          wide
          pressed={cell.shape === undefined}
          onClick={() => become("Unpin", { family: family.name })}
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
              onChoose={() => become("Pin", { family: family.name, shape: shape.name, turn })}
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
