import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import type { PanelProps } from "../app.ts";
import { openPack } from "./open-pack.ts";

/** The project's packs, each of which opens its dialog. */
export function PackList({ app }: PanelProps): VNode | null {
  const { project, assets } = app.editor;
  if (!project.packs?.length) return null;
  return (
    <section aria-label="Packs">
      <header>
        <h2>Packs</h2>
      </header>
      <ul class="list">
        {project.packs.map(({ name }) => (
          <li key={name}>
            <button
              type="button"
              aria-label={`Pack ${name}`}
              aria-haspopup="dialog"
              onClick={() => openPack(app, name)}
            >
              <span>{name}</span>
              <small>{counted(assets.packs.get(name)?.models.size ?? 0, "model")}</small>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}
