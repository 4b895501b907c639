import { FilePlus2, Plus, Settings2 } from "lucide-preact";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { BUILT_INS } from "../../model/entities/built-in-types.ts";
import { suitsLevel } from "../../resolve/entities/definitions.ts";
import type { PanelComponent, PanelProps } from "../app.ts";
import { brush } from "../core/tools/brush.ts";
import { entityTool } from "../core/tools/entities.ts";
import { partProperties } from "../core/tools/part-properties.ts";
import { roomTool } from "../core/tools/room.ts";
import { PropPalette } from "../rooms/prop-palette.tsx";
import { RoomPalette } from "../rooms/room-palette.tsx";
import { IconButton } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { openDialog } from "../ui/open-dialog.ts";
import { EntityList } from "./entity-list.tsx";
import { Inspector } from "./inspector.tsx";
import { addType, typeNamed } from "./type-edits.ts";
import { TypeIcon } from "./type-icon.tsx";

interface Page {
  text: string;
  /** Its button's name, if another button has the same text. */
  label?: string;
  Palette: PanelComponent;
  choose(): void;
}

/** The top of the sidebar. It shows what the active tool works with: tiles, rooms, props or entities. */
export function Palettes({ app }: PanelProps): VNode {
  const { editor, mode } = app;
  const [tool, { showsProps }] = [editor.tool.value, editor.entities];
  const hasPacks = editor.level.kind === "3d" && Boolean(editor.project.packs?.length);
  const chooseEntities = (props: boolean): void => {
    editor.entities.showProps(props);
    editor.chooseTool(entityTool);
  };
  const tiles: Page = {
    text: editor.level.kind === "2d" ? "Paint" : "Tiles",
    Palette: mode.Palette,
    choose: () => editor.chooseTool(brush),
  };
  const rooms: Page = { text: "Rooms", Palette: RoomPalette, choose: () => editor.chooseTool(roomTool) };
  const props: Page = { text: "Props", Palette: PropPalette, choose: () => chooseEntities(true) };
  const entities: Page = {
    text: "Entities",
    label: "Entity palette",
    Palette: TypePalette,
    choose: () => chooseEntities(false),
  };
  const forEntities = hasPacks && showsProps.value ? props : entities;
  const open = tool === roomTool ? rooms : tool === entityTool ? forEntities : tiles;
  return (
    <>
      <fieldset class="pages palettes" aria-label="Palette">
        {(hasPacks ? [tiles, rooms, props, entities] : [tiles, entities]).map((page) => (
          <button
            key={page.text}
            type="button"
            aria-label={page.label}
            aria-pressed={page === open}
            onClick={() => page !== open && page.choose()}
          >
            {page.text}
          </button>
        ))}
      </fieldset>
      <open.Palette app={app} />
    </>
  );
}

/**
 * The list and the inspector, at the left of the view. They are there for as long as a tool that selects entities is
 * active, so that selecting one neither covers it nor shifts the view.
 */
export function EntityDock({ app }: PanelProps): VNode | null {
  return [entityTool, partProperties].includes(app.editor.tool.value) ? <Dock app={app} /> : null;
}

function Dock({ app }: PanelProps): VNode {
  const dock = useRef<HTMLElement>(null);
  // The dock moves the middle of the view by half its width. The camera makes up for that, so the picture stays put.
  useLayoutEffect(() => {
    const { clientWidth = 0, clientHeight = 1 } = dock.current ?? {};
    const shift = clientWidth / 2 / clientHeight;
    app.view.pan(shift, 0);
    return () => app.view.pan(-shift, 0);
  }, [app]);
  return (
    <aside ref={dock} class="dock" aria-label="Entities">
      <EntityList app={app} />
      <Inspector app={app} />
    </aside>
  );
}

function TypePalette({ app }: PanelProps): VNode {
  const { editor } = app;
  const { pending, typeName } = editor.entities;
  const placing = pending.value?.kind === "place" ? pending.value.type : undefined;
  const types = [...editor.entityIndex.definitions.values()].filter((each) => !each.model && suitsLevel(each));
  const openSettings = (name: string): void => {
    typeName.value = name;
    if (typeNamed(editor, name)) openDialog("entity type");
  };
  return (
    <section class="entity-types" aria-label="Entity types">
      <header>
        <h2>Types</h2>
        <IconButton label="Add a scene of the game" icon={FilePlus2} onClick={() => openDialog("add scene")} />
        <IconButton
          label="Type settings"
          icon={Settings2}
          disabled={!typeNamed(editor, typeName.value)}
          onClick={() => openSettings(typeName.value)}
        />
        <IconButton label="Add a type" icon={Plus} onClick={() => openSettings(addType(editor))} />
      </header>
      <div class="tiles">
        {types.map((definition) => {
          const { name, base } = definition;
          return (
            <TileButton
              key={name}
              name={name}
              tip={typeNamed(editor, name) ? name : BUILT_INS[base].about}
              chosen={name === placing}
              onChoose={() => editor.chooseEntityType(name)}
              onOpen={() => openSettings(name)}
            >
              <TypeIcon app={app} definition={definition} />
            </TileButton>
          );
        })}
      </div>
    </section>
  );
}
