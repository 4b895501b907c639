import {
  BrickWall,
  Fence,
  Film,
  Footprints,
  Grid3x3,
  Hash,
  Image,
  MountainSnow,
  Ruler,
  Scan,
  Shapes,
  SunMoon,
} from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { Project } from "../../model/project.ts";
import type { PanelProps } from "../app.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { isPlaying } from "../play/playing.ts";
import { IconButton, setter } from "../ui/controls.tsx";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import { PointedAt } from "../workspace/status-bar.tsx";
import { COMMANDS_2D } from "./commands.ts";

const isAnyAnimated = ({ tilesets = [], terrain = [] }: Project): boolean =>
  terrain.some(({ animation }) => animation) || tilesets.some(({ tiles }) => tiles?.some(({ animation }) => animation));

export function ViewControls2D({ app }: PanelProps): VNode {
  const { finalArt, outlines, grid, unreachable, lighting, animation, parallax } = app.view2D.display;
  const { terrains, rules, showsEntrances } = app.editor.tiles;
  const isAnimated = isAnyAnimated(app.editor.project);
  const hasParallax = app.editor.level.layers.some(({ style }) => style.parallax);
  const looks = [
    ["Icons", Shapes, false],
    ["Final art", Image, true],
  ] as const;
  return (
    <div class="floating view" role="toolbar" aria-label="View">
      {rules.size > 0 && (
        <>
          <div class="joined modes">
            {looks.map(([label, icon, isArt]) => (
              <IconButton
                key={label}
                label={label}
                icon={icon}
                wide
                tip={`${label}  (${COMMANDS_2D.finalArt.keys[0]})`}
                pressed={finalArt.value === isArt}
                onClick={() => setter(finalArt)(isArt)}
              />
            ))}
          </div>
          <hr />
        </>
      )}
      {terrains.size > 0 && (
        <>
          <CommandButton app={app} command={COMMANDS_2D.entrances} icon={Fence} pressed={showsEntrances.value} />
          <CommandButton app={app} command={COMMANDS_2D.unreachable} icon={Footprints} pressed={unreachable.value} />
          <CommandButton app={app} command={COMMANDS_2D.masks} icon={Hash} pressed={showsMasks.value} />
        </>
      )}
      <CommandButton app={app} command={COMMANDS_2D.colliders} icon={BrickWall} pressed={showsColliders.value} />
      {rules.size > 0 && (
        <CommandButton app={app} command={COMMANDS_2D.outlines} icon={Ruler} pressed={outlines.value} />
      )}
      <CommandButton app={app} command={COMMANDS_2D.lighting} icon={SunMoon} pressed={lighting.value} />
      {isAnimated && <CommandButton app={app} command={COMMANDS_2D.animation} icon={Film} pressed={animation.value} />}
      {hasParallax && (
        <CommandButton app={app} command={COMMANDS_2D.parallax} icon={MountainSnow} pressed={parallax.value} />
      )}
      <CommandButton app={app} command={COMMANDS_2D.grid} icon={Grid3x3} pressed={grid.value} />
      <hr />
      <CommandButton app={app} command={COMMANDS.frame} icon={Scan} />
    </div>
  );
}

export function Status2D({ app }: PanelProps): VNode {
  const { cells, parts } = app.view2D.live.counts.value;
  return (
    <>
      {isPlaying.value ? <WalkingOn app={app} /> : <PointedAt app={app} empty="" />}
      <p class="counts">
        <span>{counted(cells, "cell")}</span>
        {app.editor.tiles.rules.size > 0 && <span>{counted(parts, "part")}</span>}
      </p>
    </>
  );
}

function WalkingOn({ app: { editor, view2D } }: PanelProps): VNode | null {
  if (!editor.tiles.isWalkable) return null;
  const deckNumber = view2D.characterDeck.value;
  return <output aria-label="Walking on">{deckNumber === 0 ? "On land" : `On a deck of level ${deckNumber}`}</output>;
}
