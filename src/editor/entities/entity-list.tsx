import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { PanelProps } from "../app.ts";
import { searchEntities } from "../core/entities/entity-search.ts";
import { frameEntities } from "./frame-entities.ts";
import { TypeIcon } from "./type-icon.tsx";

/** Only the rows in sight are drawn, so each has a fixed height in pixels. */
const ROW_HEIGHT = 28;
const ROWS_DRAWN = 24;

/** The open level's entities, with a search. A click selects one, and a double click also goes to it. */
export function EntityList({ app }: PanelProps): VNode {
  const { editor } = app;
  const { selected, pending } = editor.entities;
  const [query, firstRow, box] = [useSignal(""), useSignal(0), useRef<HTMLDivElement>(null)];
  const { shown } = editor.entityIndex;
  const found = useMemo(() => searchEntities(shown, query.value), [shown, query.value]);
  const chosen = new Set(selected.value);
  const last = selected.value.at(-1);
  useLayoutEffect(() => {
    const [list, top] = [box.current, found.findIndex(({ entity }) => entity.id === last) * ROW_HEIGHT];
    if (list && top >= 0)
      list.scrollTop = Math.max(Math.min(list.scrollTop, top), top + ROW_HEIGHT - list.clientHeight);
  }, [last, found]);

  const choose = (id: string, { shiftKey, ctrlKey, metaKey }: MouseEvent): void => {
    const ids = found.map(({ entity }) => entity.id);
    const ends = [ids.indexOf(id), ids.indexOf(last ?? id)].sort((a, b) => a - b);
    if (pending.value?.kind === "pick") pending.value.accept({ level: editor.level.name, entity: id });
    else if (shiftKey && ends[0] >= 0)
      editor.selectEntities([...new Set([...chosen, ...ids.slice(ends[0], ends[1] + 1)])]);
    else if (ctrlKey || metaKey) editor.selectEntities(chosen.delete(id) ? [...chosen] : [...chosen, id]);
    else editor.selectEntities([id]);
  };
  const from = Math.min(firstRow.value, Math.max(found.length - ROWS_DRAWN, 0));
  return (
    <section class="entity-list" aria-label="Entities in this level">
      <header>
        <h2>In this level</h2>
        <small>{found.length.toLocaleString("en")}</small>
      </header>
      <input
        type="search"
        aria-label="Search the entities"
        placeholder="Search ids, types and fields"
        spellcheck={false}
        onInput={({ currentTarget }) => Object.assign(query, { value: currentTarget.value })}
      />
      {found.length === 0 && (
        <small>{query.value ? "Nothing matches." : "Choose a type, and click in the level."}</small>
      )}
      <div
        ref={box}
        onScroll={({ currentTarget }) =>
          Object.assign(firstRow, { value: Math.floor(currentTarget.scrollTop / ROW_HEIGHT) })
        }
      >
        <ul style={{ height: `${found.length * ROW_HEIGHT}px`, paddingTop: `${from * ROW_HEIGHT}px` }}>
          {found.slice(from, from + ROWS_DRAWN).map(({ entity: { id, type }, definition, layer }) => (
            <li key={`${layer.name}/${id}`}>
              <button
                type="button"
                aria-label={id}
                aria-pressed={chosen.has(id)}
                onClick={(event) => choose(id, event)}
                onDblClick={() => frameEntities(app, [id])}
              >
                <TypeIcon app={app} definition={definition} />
                <span>{id}</span>
                <small>{definition?.model ? "prop" : type}</small>
              </button>
            </li>
          ))}
        </ul>
      </div>
    </section>
  );
}
