import { addVec3 } from "../../base/space.ts";
import { checkSpawn } from "../../resolve/3d/spawn.ts";
import { doorwayProblems } from "../../resolve/rooms/doorway-problems.ts";
import type { EditorMode } from "../app.ts";
import { FamilyList } from "../families/family-list.tsx";
import { play3D } from "../play/play-3d.ts";
import { COMMANDS_3D, turn3D } from "./commands.ts";
import { entityThumbnail } from "./entities/entity-thumbnail.ts";
import { acceptDrop3D } from "./import-files.ts";
import { LevelSettings3D, SharedSettings3D } from "./level-settings.tsx";
import { AddHeightmapButton, AssetLists3D, DropHint3D, Status3D, ViewControls3D } from "./panels.tsx";
import { ShapePicker } from "./shape-picker.tsx";

/** The editor's mode for 3D levels. */
export const MODE_3D: EditorMode = {
  Palette: FamilyList,
  LayerButtons: AddHeightmapButton,
  SidebarEnd: AssetLists3D,
  CellPanel: ShapePicker,
  ViewControls: ViewControls3D,
  Status: Status3D,
  LevelSettings: LevelSettings3D,
  SharedSettings: SharedSettings3D,
  DropHint: DropHint3D,

  commands: Object.values(COMMANDS_3D),
  mouseHelp: [
    ["Remove a cell", ["Right-click"]],
    ["Orbit", ["Right-drag", "Alt-drag", "Q E"]],
  ],
  playHint: () => "WASD walks, Space jumps, Shift runs, dragging looks around. Escape returns.",
  basics: () => [
    ["Click or drag", "add the chosen family"],
    ["Right-click", "remove a cell"],
    ["Right- or Alt-drag", "orbit"],
    ["Space-drag, scroll", "pan, zoom"],
    ["P", "walk around in it"],
  ],

  entityThumbnail: (_, definition) => entityThumbnail(definition),

  problems({ editor: { document, families }, session: { loader }, view3D }) {
    const { project, level, level3D, shownLayers } = document;
    return [
      ...level.layers.flatMap((layer) => loader.heightmaps.problemsOf(layer)),
      ...loader.kits.problemsIn(project),
      ...loader.packs.problemsIn(project),
      ...(project.atlases ?? []).flatMap((atlas) => loader.atlases.problemsOf(atlas)),
      ...families.textureProblems.value,
      ...view3D.problems.value,
      ...view3D.navigation.problems.value,
      ...(level3D ? checkSpawn(level3D, shownLayers) : []),
      ...(level3D ? doorwayProblems(level3D, shownLayers, view3D.levelObject.compiler.families, project.cellSize) : []),
    ];
  },
  acceptDrop: acceptDrop3D,
  turn: turn3D,
  play(app, atMouse) {
    const { editor, view3D, mouse } = app;
    if (view3D.counts.value.cells === 0) return editor.notices.tell("Paint some ground to stand on first.");
    view3D.canvas.focus();
    // The cell in front of the face that is pointed at keeps the player on the near side of a wall.
    const hit = atMouse ? mouse.over.value?.hit : undefined;
    const cell = hit && addVec3(hit.cell, hit.normal);
    void play3D(app, view3D.startPoint(cell));
  },
  playAt: (app, { at }) => void play3D(app, app.view3D.toMetres(at)),
};
