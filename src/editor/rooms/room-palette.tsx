import {
  AppWindow,
  BrickWall,
  DoorOpen,
  Eraser,
  Footprints,
  Grid2x2,
  type LucideIcon,
  Shuffle,
  SquareDashed,
} from "lucide-preact";
import type { VNode } from "preact";
import { modelsIn, type Pack } from "../../assets/packs/pack.ts";
import type { PanelProps } from "../app.ts";
import { type PickedRole, ROOM_ACTIONS, type RoomAction } from "../core/rooms/room-choices.ts";
import { roomFamilyOf } from "../core/rooms/room-draft.ts";
import { ModelThumbnail } from "../packs/model-thumbnail.tsx";
import { Choice, setter } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { PackButtons } from "./pack-buttons.tsx";

const ACTIONS: Record<RoomAction, { label: string; icon: LucideIcon; tip: string; picks: readonly PickedRole[] }> = {
  room: { label: "Room", icon: SquareDashed, tip: "Drag out a floor with its walls", picks: ["floor", "wall"] },
  floor: { label: "Floor", icon: Grid2x2, tip: "Drag out a floor with no walls", picks: ["floor"] },
  wall: { label: "Wall", icon: BrickWall, tip: "Click a cell's side, or drag along a line", picks: ["wall"] },
  doorway: { label: "Doorway", icon: DoorOpen, tip: "Click a wall", picks: ["doorway"] },
  window: { label: "Window", icon: AppWindow, tip: "Click a wall", picks: ["window"] },
  stairs: {
    label: "Stairs",
    icon: Footprints,
    tip: "Click their foot, or drag the way that they rise",
    picks: ["stairs"],
  },
  erase: { label: "Erase", icon: Eraser, tip: "Drag over the cells of rooms", picks: [] },
};

const HEADINGS: Record<PickedRole, string> = {
  floor: "Floors",
  wall: "Walls",
  doorway: "Doorways",
  window: "Windows",
  stairs: "Stairs",
};

/** What the Room tool does, and the models that it does that with. */
export function RoomPalette({ app }: PanelProps): VNode {
  const { editor } = app;
  const { action } = editor.rooms;
  const family = roomFamilyOf(editor);
  const pack = family?.kit.rooms?.pack;
  const names = editor.project.families.flatMap(({ name }) => (editor.families.named(name)?.kit.rooms ? name : []));
  return (
    <section class="rooms" aria-label="Rooms">
      <header>
        <h2>Rooms</h2>
        {family && names.length > 1 && (
          <Choice label="Family" value={family.name} options={names} onChange={(name) => editor.chooseTile(name)} />
        )}
        <PackButtons app={app} pack={pack?.name} />
      </header>
      {!pack && <small>Drop a folder of models that has floors or walls.</small>}
      {pack && (
        <>
          <div class="tiles actions">
            {ROOM_ACTIONS.map((each) => {
              const { label, icon: Icon, tip } = ACTIONS[each];
              return (
                <TileButton
                  key={each}
                  name={label}
                  tip={tip}
                  chosen={each === action.value}
                  onChoose={() => setter(action)(each)}
                >
                  <Icon aria-hidden="true" />
                </TileButton>
              );
            })}
          </div>
          {ACTIONS[action.value].picks.map((role) => (
            <RoleModels key={role} app={app} pack={pack} role={role} />
          ))}
        </>
      )}
    </section>
  );
}

function RoleModels({ app, pack, role }: PanelProps & { pack: Pack; role: PickedRole }): VNode {
  const { picked } = app.editor.rooms;
  const models = modelsIn(pack, role).sort((a, b) => b.weight - a.weight);
  const chosen = models.find(({ name }) => name === picked.value[role]);
  const pick = (name: string | undefined): void => setter(picked)({ ...picked.value, [role]: name });
  return (
    <fieldset class="role" aria-label={HEADINGS[role]}>
      <h3>{HEADINGS[role]}</h3>
      {models.length === 0 && (
        <small>{role === "doorway" ? "The pack has none, so a doorway is a gap." : "The pack has none."}</small>
      )}
      <div class="tiles">
        {models.length > 0 && (
          <TileButton
            name="Auto"
            tip="Chosen by the weights in the pack's settings"
            chosen={!chosen}
            onChoose={() => pick(undefined)}
          >
            <i>
              <Shuffle aria-hidden="true" />
            </i>
          </TileButton>
        )}
        {models.map((model) => (
          <TileButton key={model.name} name={model.name} chosen={model === chosen} onChoose={() => pick(model.name)}>
            <ModelThumbnail model={{ mesh: model.source }} turn={model.turn} />
          </TileButton>
        ))}
      </div>
    </fieldset>
  );
}
