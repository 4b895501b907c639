import { Earth, History, Keyboard, PackageOpen, Play, Redo2, Save, Settings2, Square, Undo2 } from "lucide-preact";
import { basename } from "pathe";
import type { VNode } from "preact";
import { isGlbPath, isJsonPath, isTmjPath } from "../../base/files.ts";
import { counted } from "../../base/problem.ts";
import { DEFAULT_EXPORT } from "../../model/project.ts";
import type { PanelProps } from "../app.ts";
import { heightmapPreview } from "../heightmaps/heightmap-preview.ts";
import { CommandButton } from "../input/command-button.tsx";
import { COMMANDS } from "../input/commands.ts";
import { isPlaying } from "../play/playing.ts";
import type { Session } from "../saving/session.ts";
import { IconButton, setter } from "../ui/controls.tsx";
import { openDialog } from "../ui/open-dialog.ts";

function saveState({ online, saver, editor: { document } }: Session): [text: string, kind: string] {
  const damaged = saver.damage.files.value;
  if (!online.value) return [document.unsaved ? "Unsaved, and no server" : "No server", "bad"];
  if (saver.merger.conflict.value) return ["Changed on disk too", "bad"];
  if (damaged.length > 0)
    return [damaged.every(({ isMissing }) => isMissing) ? "Missing on disk" : "Broken on disk", "bad"];
  if (saver.saving.value > 0) return ["Saving…", "warn"];
  return document.unsaved ? ["Unsaved", "warn"] : ["Saved", "good"];
}

export function TopBar({ app }: PanelProps): VNode {
  const { editor, session } = app;
  const { document } = editor;
  const [state, kind] = saveState(session);
  const playing = isPlaying.value;
  const previewing = heightmapPreview.value !== undefined;
  const { lastStep, nextStep } = document;
  const { to } = editor.project.export ?? DEFAULT_EXPORT;
  const offers = session.recovery.offers.value.length;
  const exportLabel = session.exporter.running.value
    ? "Exporting…"
    : `Export ${isGlbPath(to) ? "GLB" : isJsonPath(to) ? "parts" : isTmjPath(to) ? "to Tiled" : "to Godot"}`;
  return (
    <header class="top">
      <h1>Tilewright</h1>
      <p class="where" title={session.folder}>
        {basename(session.folder)} <span>/</span> <b>{editor.level.name}</b>
      </p>
      <output class={`state ${kind}`} aria-label="Save state">
        {state}
      </output>
      {offers > 0 && (
        <IconButton
          label={counted(offers, "draft")}
          tip="Unsaved work from closed tabs"
          icon={History}
          wide
          class="warning"
          onClick={() => setter(session.recovery.asking)(true)}
        />
      )}
      <span class="grow" />
      <CommandButton
        app={app}
        command={COMMANDS.undo}
        icon={Undo2}
        tip={`Undo ${lastStep?.label.toLowerCase() ?? ""}`}
        disabled={!lastStep || playing || previewing}
      />
      <CommandButton
        app={app}
        command={COMMANDS.redo}
        icon={Redo2}
        tip={`Redo ${nextStep?.label.toLowerCase() ?? ""}`}
        disabled={!nextStep || playing || previewing}
      />
      <hr />
      <CommandButton
        app={app}
        command={COMMANDS.world}
        icon={Earth}
        label="World"
        tip="World map"
        wide
        disabled={playing || previewing}
      />
      <CommandButton app={app} command={COMMANDS.shortcuts} icon={Keyboard} />
      <CommandButton app={app} command={COMMANDS.save} icon={Save} wide class="filled" />
      <div class="joined">
        <CommandButton
          app={app}
          command={COMMANDS.export}
          icon={PackageOpen}
          wide
          class="filled"
          label={exportLabel}
          tip={`Save, and export to ${to}`}
          disabled={session.exporter.running.value}
        />
        <IconButton label="Export settings" icon={Settings2} class="filled" onClick={() => openDialog("export")} />
      </div>
      <CommandButton
        app={app}
        command={COMMANDS.play}
        icon={playing ? Square : Play}
        wide
        class="primary"
        label={playing ? "Stop" : "Play"}
        disabled={previewing}
      />
    </header>
  );
}
