/** The part of the kit dialog that asks about models whose geometry did not say enough. */

import type { VNode } from "preact";
import { useRef } from "preact/hooks";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import type { FoundKit } from "../../assets/kits/from-models/from-models.ts";
import { counted } from "../../base/problem.ts";
import {
  CORNERS,
  type KitSettings,
  type PaintedCorner,
  type ShapeSettings,
} from "../../model/settings/kit-settings.ts";
import { shapeThumbnail } from "../3d/drawing/thumbnails.ts";
import type { ProjectDocument } from "../core/document.ts";
import { changeKit, changeShape } from "./kit-edits.ts";
import { CornerPicker, SidePicker } from "./tile-pickers.tsx";

interface Props {
  document: ProjectDocument;
  family: LoadedFamily;
  settings: KitSettings;
  found: FoundKit;
}

/** Changes several models' settings as one step. */
function changeEach({ document, settings }: Props, changes: readonly ShapeSettings[]): void {
  const entryOf = (name: string): ShapeSettings | undefined => settings.shapes.find((shape) => shape.name === name);
  const others = settings.shapes.filter(({ name }) => !changes.some((change) => change.name === name));
  const shapes = [...others, ...changes.map((change) => ({ ...entryOf(change.name), ...change }))];
  changeKit(document, settings, { shapes: shapes.sort((a, b) => (a.name < b.name ? -1 : 1)) });
}

/** A card for each model whose mask is unclear. It stays while the dialog is open, since a mask takes several clicks. */
export function UnclearCards(props: Props): VNode | null {
  const { document, family, settings, found } = props;
  const asked = useRef(new Set<string>()).current;
  for (const name of found.unclear.keys()) asked.add(name);
  const shapes = found.kit.shapes.filter(({ name }) => asked.has(name));
  if (shapes.length === 0) return null;
  const left = [...found.unclear.keys()];
  return (
    <>
      <div class="question">
        <div>
          <h3>Which sides join?</h3>
          <p class={left.length > 0 ? "warning" : ""}>
            {left.length > 0
              ? `That is unclear for ${counted(left.length, "model")}. Click each side that carries on into a neighbour.`
              : "Every model is settled."}
          </p>
        </div>
        {left.length > 1 && !found.kit.hasNoMasks && (
          <button
            type="button"
            class="filled"
            onClick={() =>
              changeEach(
                props,
                left.map((name) => ({ name, weight: 0 })),
              )
            }
          >
            Leave these out
          </button>
        )}
      </div>
      <ul class="model-cards">
        {shapes.map((shape) => {
          const { name, mask } = shape;
          const reason = found.unclear.get(name);
          const isLeftOut = settings.shapes.some((entry) => entry.name === name && entry.weight === 0);
          const setMask = (to: number): void =>
            changeShape(document, settings, name, isLeftOut ? { mask: to, weight: undefined } : { mask: to });
          return (
            <li key={name} class={reason ? "unclear" : isLeftOut ? "left-out" : ""}>
              <SidePicker
                label={`Sides of ${name}`}
                picture={shapeThumbnail(family, shape, 0, "top")}
                mask={mask}
                sidesOnly={settings.sidesOnly === true}
                onChange={setMask}
              />
              <p title={reason ? `${name} is unclear: ${reason}.` : name}>{name}</p>
              <div>
                <button
                  type="button"
                  title="It is the tile for a cell with no neighbours"
                  aria-pressed={mask === 0}
                  onClick={() => setMask(0)}
                >
                  Alone
                </button>
                <button
                  type="button"
                  title="It is used only where it is pinned"
                  aria-pressed={isLeftOut}
                  onClick={() =>
                    changeShape(document, settings, name, { mask: undefined, weight: isLeftOut ? undefined : 0 })
                  }
                >
                  Leave out
                </button>
              </div>
            </li>
          );
        })}
      </ul>
    </>
  );
}

/** A card for each tile of a dual-grid kit. */
export function DualGridCards(props: Props): VNode | null {
  const { document, family, settings, found } = props;
  if (!found.dual) return null;
  const { tiles, isDoubled } = found.dual;
  const listAll = (change: (corners: PaintedCorner[]) => PaintedCorner[]): void =>
    changeEach(
      props,
      tiles.flatMap(({ name, corners }) => (corners ? { name, corners: change(corners) } : [])),
    );
  return (
    <>
      <div class="question">
        <div>
          <h3>Which corners are painted?</h3>
          <p>
            Each tile lies where four cells meet.
            {isDoubled && " These cannot be cut without cracks, so a cell is two tiles wide."}
          </p>
        </div>
        <button
          type="button"
          class="filled"
          onClick={() => listAll((own) => CORNERS.filter((each) => !own.includes(each)))}
        >
          Swap painted and bare
        </button>
        {settings.shapes.every(({ corners }) => !corners) && (
          <button type="button" class="filled" onClick={() => listAll((own) => own)}>
            These are right
          </button>
        )}
      </div>
      <ul class="model-cards">
        {tiles.map((tile) => (
          <li key={tile.name} class={tile.corners ? "" : "unclear"}>
            <CornerPicker
              label={`Corners of ${tile.name}`}
              picture={shapeThumbnail(family, tile, 0, "top")}
              corners={tile.corners}
              onChange={(corners) => changeShape(document, settings, tile.name, { corners })}
            />
            <p title={tile.name}>{tile.name}</p>
          </li>
        ))}
      </ul>
    </>
  );
}
