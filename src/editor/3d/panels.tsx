import {
  Boxes,
  BrickWall,
  Fence,
  Footprints,
  Grid3x3,
  Hash,
  Image,
  Map as MapIcon,
  Ruler,
  Scan,
  Scissors,
  Shapes,
} from "lucide-preact";
import type { VNode } from "preact";
import { COMMANDS } from "../input/commands.ts";
import { CommandButton, IconButton, type PanelProps, Stepper, setter } from "../ui/controls.tsx";

export function FlatViewControls({ app }: PanelProps): VNode {
  const { finalArt, showOutlines, showGrid, showDecks, showColliders, showUnreached, showMasks, terrains } = app.editor;
  const looks = [
    ["Icons", Shapes, false],
    ["Final art", Image, true],
  ] as const;
  return (
    <div class="floating view" role="toolbar" aria-label="View">
      <div class="joined modes">
        {looks.map(([label, icon, isArt]) => (
          <IconButton
            key={label}
            label={label}
            icon={icon}
            wide
            tip={`${label}  (${COMMANDS.finalArt.keys[0]})`}
            pressed={finalArt.value === isArt}
            onClick={() => setter(finalArt)(isArt)}
          />
        ))}
      </div>
      <hr />
      {terrains.size > 0 && (
        <>
          <CommandButton app={app} command={COMMANDS.decks} icon={Fence} pressed={showDecks.value} />
          <CommandButton app={app} command={COMMANDS.unreached} icon={Footprints} pressed={showUnreached.value} />
          <CommandButton app={app} command={COMMANDS.tileMasks} icon={Hash} pressed={showMasks.value} />
        </>
      )}
      <CommandButton app={app} command={COMMANDS.collision} icon={BrickWall} pressed={showColliders.value} />
      <CommandButton app={app} command={COMMANDS.outlines} icon={Ruler} pressed={showOutlines.value} />
      <CommandButton app={app} command={COMMANDS.grid} icon={Grid3x3} pressed={showGrid.value} />
      <hr />
      <CommandButton app={app} command={COMMANDS.frame} icon={Scan} />
    </div>
  );
}

export function ViewControls({ app }: PanelProps): VNode {
  const { gridHeight, gridOnly, cutAway, showMasks, showColliders } = app.editor;
  return (
    <div class="floating view" role="toolbar" aria-label="View">
      <Stepper label="Grid height" caption="Grid" value={gridHeight.value} onChange={setter(gridHeight)} />
      <CommandButton app={app} command={COMMANDS.gridOnly} icon={Grid3x3} pressed={gridOnly.value} />
      <hr />
      {cutAway.value !== undefined && (
        <Stepper label="Highest floor shown" caption="Up to" value={cutAway.value} onChange={setter(cutAway)} />
      )}
      <CommandButton app={app} command={COMMANDS.cutAway} icon={Scissors} pressed={cutAway.value !== undefined} />
      <CommandButton app={app} command={COMMANDS.masks} icon={Hash} pressed={showMasks.value} />
      <CommandButton app={app} command={COMMANDS.colliders} icon={Boxes} pressed={showColliders.value} />
      <hr />
      <CommandButton app={app} command={COMMANDS.topView} icon={MapIcon} />
      <CommandButton app={app} command={COMMANDS.frame} icon={Scan} />
    </div>
  );
}
