import {
  CaretsToAxisDashedHorizontal,
  CaretsToAxisDashedVertical,
  Dices,
  RotateCw,
  Scaling,
  Stamp,
} from "lucide-preact";
import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { PatternPicture } from "./pattern-picture.tsx";
import { TILE_COMMANDS } from "./tile-commands.ts";

const LAYINGS = [
  ["stamp", "Stamp", Stamp, "Repeats the tiles as they lie"],
  ["random", "Random", Dices, "Gives each cell one of the tiles, by their weights"],
  ["stretch", "Stretch", Scaling, "Keeps the outer tiles for the edges, and repeats the inner ones"],
] as const;

/** The tool options for a tileset's tiles: what the brush holds, its flips, and how several tiles are laid. */
export function TileBrushOptions({ app }: PanelProps): VNode | null {
  const { pattern, laying } = app.editor.tileBrush;
  if (!pattern || app.editor.brush.mode.value === "erase") return null;
  return (
    <>
      <div class="held-tiles">
        <PatternPicture app={app} pattern={pattern} side={32} />
        <CommandButton app={app} command={TILE_COMMANDS.flipX} icon={CaretsToAxisDashedVertical} />
        <CommandButton app={app} command={TILE_COMMANDS.flipY} icon={CaretsToAxisDashedHorizontal} />
        <CommandButton app={app} command={COMMANDS.turn} label="Turn the tiles" icon={RotateCw} />
      </div>
      {pattern.tiles.length > 1 && (
        <div class="joined modes">
          {LAYINGS.map(([way, label, icon, tip]) => (
            <CommandButton
              key={way}
              app={app}
              command={TILE_COMMANDS[way]}
              label={label}
              tip={`${label}: ${tip.toLowerCase()}`}
              icon={icon}
              wide={laying.value === way}
              pressed={laying.value === way}
            />
          ))}
        </div>
      )}
    </>
  );
}
