import {
  Boxes,
  Film,
  Footprints,
  Gauge,
  Grid3x3,
  Hash,
  ImagePlus,
  Map as MapIcon,
  Scan,
  Scissors,
} from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { PanelProps } from "../app.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { showsNavigation } from "../navigation/navigation-checker.ts";
import { PackList } from "../packs/pack-list.tsx";
import { AtlasList } from "../textures/atlas-list.tsx";
import { Stepper, setter } from "../ui/controls.tsx";
import { FileButton } from "../ui/file-button.tsx";
import { showsColliders, showsMasks } from "../workspace/overlays.ts";
import { PointedAt } from "../workspace/status-bar.tsx";
import { COMMANDS_3D } from "./commands.ts";
import { importFiles3D } from "./import-files.ts";
import { drawsPlainly } from "./plain-drawing.ts";

export function ViewControls3D({ app }: PanelProps): VNode {
  const { gridHeight, gridOnly, cutAway } = app.editor.floors;
  return (
    <div class="floating view" role="toolbar" aria-label="View">
      <Stepper label="Grid height" caption="Grid" value={gridHeight.value} onChange={setter(gridHeight)} />
      <CommandButton app={app} command={COMMANDS_3D.gridOnly} icon={Grid3x3} pressed={gridOnly.value} />
      <hr />
      {cutAway.value !== undefined && (
        <Stepper label="Highest floor shown" caption="Up to" value={cutAway.value} onChange={setter(cutAway)} />
      )}
      <CommandButton app={app} command={COMMANDS_3D.cutAway} icon={Scissors} pressed={cutAway.value !== undefined} />
      <CommandButton app={app} command={COMMANDS_3D.masks} icon={Hash} pressed={showsMasks.value} />
      <CommandButton app={app} command={COMMANDS_3D.colliders} icon={Boxes} pressed={showsColliders.value} />
      <CommandButton app={app} command={COMMANDS_3D.navigation} icon={Footprints} pressed={showsNavigation.value} />
      <CommandButton app={app} command={COMMANDS_3D.animation} icon={Film} pressed={app.view3D.animation.value} />
      <CommandButton app={app} command={COMMANDS_3D.plain} icon={Gauge} pressed={drawsPlainly.value} />
      <hr />
      <CommandButton app={app} command={COMMANDS_3D.topView} icon={MapIcon} />
      <CommandButton app={app} command={COMMANDS.frame} icon={Scan} />
    </div>
  );
}

export function Status3D({ app }: PanelProps): VNode {
  return (
    <>
      <PointedAt app={app} empty="grid" />
      <Counts app={app} />
    </>
  );
}

function Counts({ app: { view3D } }: PanelProps): VNode {
  const { cells, triangles, drawCalls, waiting } = view3D.counts.value;
  return (
    <p
      class="counts"
      title="Draw calls are those of an export to Godot. It has somewhat fewer triangles, since it merges over whole chunks."
    >
      {waiting > 0 && <b>Meshing: {waiting.toLocaleString("en")} to go</b>}
      {showsNavigation.value && view3D.navigation.isBaking.value && <b>Baking navigation</b>}
      <span>{counted(cells, "cell")}</span>
      <span>{counted(triangles, "triangle")}</span>
      <span>{counted(drawCalls, "draw call")}</span>
    </p>
  );
}

export function AddHeightmapButton({ app }: PanelProps): VNode {
  return (
    <FileButton
      label="Add a heightmap"
      icon={ImagePlus}
      accept="image/*"
      onFiles={(files) => importFiles3D(app, files)}
    />
  );
}

export function AssetLists3D({ app }: PanelProps): VNode {
  return (
    <>
      <PackList app={app} />
      <AtlasList app={app} />
    </>
  );
}

export function DropHint3D(): VNode {
  return (
    <p class="drop">
      Drop an image for a heightmap, models for a pack or a kit, a folder of images for an atlas, or a 2D map
    </p>
  );
}
