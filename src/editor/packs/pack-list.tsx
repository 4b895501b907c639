import { FolderInput } from "lucide-preact";
import type { VNode } from "preact";
import { counted } from "../../base/problem.ts";
import { modelFilesIn } from "../3d/import-files.ts";
import type { PanelProps } from "../app.ts";
import { FileButton } from "../ui/file-button.tsx";
import { importModels } from "./import-models.ts";
import { openPack } from "./open-pack.ts";

/** Chooses a folder, and shows it as a pack even if it could be one kit. */
export function ImportPackButton({ app, wide }: PanelProps & { wide?: boolean }): VNode {
  return (
    <FileButton
      label="Import a pack"
      icon={FolderInput}
      wide={wide}
      takes="folder"
      onFiles={async (files) => importModels(app, files, await modelFilesIn(files), true)}
    />
  );
}

/** The project's packs, each of which opens its dialog. */
export function PackList({ app }: PanelProps): VNode {
  const { project, assets } = app.editor;
  return (
    <section aria-label="Packs">
      <header>
        <h2>Packs</h2>
        <ImportPackButton app={app} />
      </header>
      <ul class="list">
        {project.packs?.map(({ name }) => (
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
