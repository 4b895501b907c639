import { type Signal, useSignal } from "@preact/signals";
import { Check, DoorOpen, Flame } from "lucide-preact";
import type { HTMLAttributes, VNode } from "preact";
import { useRef } from "preact/hooks";
import type { TileModel } from "../../assets/kits/tile-model.ts";
import { counted } from "../../base/problem.ts";
import { MODEL_ROLES, type ModelRole, type ModelSettings, ROLE_TITLES } from "../../model/settings/pack-settings.ts";
import { ModelThumbnail } from "./model-thumbnail.tsx";
import { type Group, groupOf, isInUse, type PackDraft } from "./pack-draft.ts";

const ABOUT_ROLES: Record<ModelRole, string> = {
  floor: "They fill a room's cells.",
  wall: "They stand on a cell's edge. Half walls fill in beside corners.",
  doorway: "A click on a wall makes it one.",
  window: "A click on a wall makes it one.",
  corner: "They stand where two walls meet.",
  junction: "They stand where three walls meet.",
  crossing: "They stand where four walls meet.",
  post: "They stand where walls meet or end.",
  stairs: "They join two storeys.",
  prop: "They are placed freely.",
};

/** Lists the groups that models can be moved to, with their titles. The last is a tile set that is not there yet. */
export function groupsOf({ sets }: PackDraft): [group: Group, title: string][] {
  const roles = MODEL_ROLES.map((role): [Group, string] => [role, ROLE_TITLES[role]]);
  return [
    ...roles.slice(0, -1),
    ...sets.map(({ name }, index): [Group, string] => [index, `Set: ${name}`]),
    ...roles.slice(-1),
    [sets.length, "New tile set"],
  ];
}

interface GroupsProps {
  draft: PackDraft;
  models: ReadonlyMap<string, TileModel>;
  /** Only the models whose names have all of its words are shown. */
  search: string;
  selected: Signal<readonly string[]>;
  onMove(to: Group): void;
  /** It is shown above the groups. */
  children: VNode | false;
}

/** A pack's models as thumbnails in their groups, beside a list of the groups. Both take what is dragged onto them. */
export function ModelGroups({ draft, models, search, selected, onMove, children }: GroupsProps): VNode {
  const list = useRef<HTMLDivElement>(null);
  const isDragging = useSignal(false);
  const target = useSignal<Group | undefined>(undefined);
  const words = search.toLowerCase().split(/\s+/);
  const groups = groupsOf(draft).map(([group, title]) => {
    const all = draft.models.filter((settings) => groupOf(draft, settings) === group);
    const found = all.filter(({ name }) => words.every((word) => name.toLowerCase().includes(word)));
    return { group, title, all, shown: found.sort((a, b) => Number(isInUse(b)) - Number(isInUse(a))) };
  });
  const order = groups.flatMap(({ shown }) => shown.map(({ name }) => name));

  const select = (name: string, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    const now = selected.value;
    const [anchor, at] = [order.indexOf(now[0]), order.indexOf(name)];
    if (shiftKey && anchor >= 0)
      selected.value = anchor <= at ? order.slice(anchor, at + 1) : order.slice(at, anchor + 1).reverse();
    else if (ctrlKey || metaKey)
      selected.value = now.includes(name) ? now.filter((each) => each !== name) : [...now, name];
    else selected.value = now.length === 1 && now[0] === name ? [] : [name];
  };
  const startDrag = (name: string, { dataTransfer }: DragEvent): void => {
    if (!selected.value.includes(name)) selected.value = [name];
    dataTransfer?.setData("application/x-tilewright-models", name);
    isDragging.value = true;
  };
  const endDrag = (): void => {
    [isDragging.value, target.value] = [false, undefined];
  };
  const taking = (
    group: Group,
  ): Pick<HTMLAttributes<HTMLElement>, "class" | "onDragOver" | "onDragLeave" | "onDrop"> => ({
    class: target.value === group ? "target" : "",
    onDragOver(event) {
      if (!isDragging.value) return;
      event.preventDefault();
      target.value = group;
    },
    onDragLeave({ currentTarget, relatedTarget }) {
      if (target.value === group && !currentTarget.contains(relatedTarget as Node | null)) target.value = undefined;
    },
    onDrop() {
      if (isDragging.value) onMove(group);
      endDrag();
    },
  });
  const scrollTo = (group: Group): void => list.current?.querySelector(`[data-group="${group}"]`)?.scrollIntoView();

  return (
    <>
      <nav class={isDragging.value ? "pack-index dragging" : "pack-index"} aria-label="Groups">
        {groups.map(({ group, title, shown }) => (
          <button
            key={group}
            type="button"
            aria-label={title}
            data-empty={shown.length === 0}
            onClick={() => scrollTo(group)}
            {...taking(group)}
          >
            <span>{title}</span>
            {group !== draft.sets.length && <small>{shown.length}</small>}
          </button>
        ))}
        <small>Drag models onto a group to correct them. Ctrl or Shift selects several.</small>
      </nav>
      <div class="pack-groups" ref={list}>
        {children}
        {order.length === 0 && search && <p class="nothing">No model has “{search}” in its name.</p>}
        {groups.map(
          ({ group, title, all, shown }) =>
            shown.length > 0 && (
              <section key={group} aria-label={title} data-group={group} {...taking(group)}>
                <h3>
                  <span>{title}</span>
                  <small>{aboutGroup(group, all)}</small>
                  <button
                    type="button"
                    aria-label={`Select these ${title}`}
                    onClick={() => {
                      selected.value = shown.map(({ name }) => name);
                    }}
                  >
                    Select {shown.length}
                  </button>
                </h3>
                <div class="tiles">
                  {shown.map((settings) => (
                    <button
                      key={settings.name}
                      type="button"
                      draggable
                      title={settings.name}
                      aria-label={settings.name}
                      aria-pressed={selected.value.includes(settings.name)}
                      onClick={(event) => select(settings.name, event)}
                      onDragStart={(event) => startDrag(settings.name, event)}
                      onDragEnd={endDrag}
                    >
                      <ModelThumbnail model={models.get(settings.name) as TileModel} turn={settings.turn} />
                      <Badges settings={settings} />
                      <span>{settings.name.split(/(?<=_)/).flatMap((word, index) => [word, <wbr key={index} />])}</span>
                    </button>
                  ))}
                </div>
              </section>
            ),
        )}
      </div>
    </>
  );
}

function aboutGroup(group: Group, members: readonly ModelSettings[]): string {
  if (typeof group === "number") return "They autotile, as a family of their own.";
  const used = members.filter(isInUse).length;
  if (group === "prop" || used === members.length) return ABOUT_ROLES[group];
  return `${ABOUT_ROLES[group]} ${used === 0 ? "None is" : counted(used, "is", "are")} in use, and the rest can be picked.`;
}

function Badges({ settings }: { settings: ModelSettings }): VNode {
  return (
    <i class="badges">
      {isInUse(settings) && (
        <b title="Rooms are built with it">
          <Check size={12} strokeWidth={3.5} />
        </b>
      )}
      {settings.moving && (
        <em title="It has a part that moves">
          <DoorOpen size={14} />
        </em>
      )}
      {settings.light && (
        <em title="It gives light">
          <Flame size={14} />
        </em>
      )}
    </i>
  );
}
