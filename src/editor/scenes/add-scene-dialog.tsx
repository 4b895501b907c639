import { useSignal } from "@preact/signals";
import { Box, FilePlus2 } from "lucide-preact";
import type { VNode } from "preact";
import { foldName } from "../../base/names.ts";
import { RES } from "../../formats/import/godot/paths.ts";
import { exportTargetOf } from "../../load/assets/game-folders.ts";
import type { GameListing, ListedFile } from "../../protocol/messages.ts";
import type { PanelProps } from "../app.ts";
import { Dialog } from "../ui/dialog.tsx";
import { useChosenRow } from "../ui/lists.tsx";
import { closeDialog, visitDialog } from "../ui/open-dialog.ts";
import { refreshListing, useGameListing } from "./game-listing.ts";
import { placeScenes } from "./place-scenes.ts";
import { isScenePath, sceneName, typeOfScene } from "./scene-types.ts";

/** The rest are found by searching. */
const MAX_ROWS = 200;

/** The scenes whose paths have every word of the search. One with exactly that name comes first, and then those with the words in their own names. */
function matching(scenes: readonly ListedFile[], search: string): ListedFile[] {
  const words = foldName(search).split(/\s+/);
  const hasAll = (text: string): boolean => words.every((word) => foldName(text).includes(word));
  const rank = ({ path }: ListedFile): number => {
    if (path.startsWith(`${RES}addons/`)) return 3;
    return foldName(sceneName(path)) === words.join(" ") ? 0 : hasAll(sceneName(path)) ? 1 : 2;
  };
  return scenes.filter(({ path }) => hasAll(path)).sort((a, b) => rank(a) - rank(b));
}

function folderOf(path: string): string {
  const folder = path.slice(0, path.lastIndexOf("/") + 1);
  return folder || "In the project's folder";
}

function whyEmpty(listing: GameListing | undefined, hasScenes: boolean): string {
  if (!listing) return "Looking for scenes…";
  if (hasScenes) return "No scene matches. For one that lies elsewhere, type its whole path.";
  return listing.game
    ? "The game has no scenes of its own yet. Save one from Godot, and it will be listed here."
    : "No Godot project was found. Make your game the export folder, or keep this project inside it, and its scenes will be listed here.";
}

export function AddSceneDialog({ app }: PanelProps): VNode {
  const listing = useGameListing();
  const [search, highlighted] = [useSignal(""), useSignal(0)];
  const scenes = listing?.files.filter(({ path }) => isScenePath(path)) ?? [];
  const typed = search.value.trim().replaceAll("\\", "/");
  const found = matching(scenes, typed);
  const isNewPath = isScenePath(typed) && found.length === 0;
  const rows = isNewPath ? [{ path: typed, fromProject: typed }] : found.slice(0, MAX_ROWS);
  const current = Math.min(highlighted.value, rows.length - 1);
  const list = useChosenRow(current);
  const pick = (scene: ListedFile, { shiftKey }: MouseEvent | KeyboardEvent): void => {
    if (!shiftKey) closeDialog();
    void placeScenes(app, [scene]);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const step = { ArrowUp: -1, ArrowDown: 1, Enter: 0 }[event.key];
    if (step === undefined || rows.length === 0 || event.isComposing) return;
    event.preventDefault();
    if (step === 0) pick(rows[current], event);
    else highlighted.value = (current + step + rows.length) % rows.length;
  };
  const target = exportTargetOf(app.editor.project);
  // The server looks only where the saved project points.
  const waitsForSave = (listing?.target ?? target) !== target;
  const source = listing?.game ? `The game is in ${listing.game}.` : "";
  const footer = (
    <>
      <small class="grow scene-source">{waitsForSave ? `Save to list the scenes of ${target}.` : source}</small>
      <button type="button" class="filled" onClick={() => visitDialog("export")}>
        Export folder…
      </button>
      {waitsForSave && (
        <button type="button" class="primary" onClick={() => app.session.save().then(refreshListing)}>
          Save
        </button>
      )}
    </>
  );
  return (
    <Dialog title="Add a scene" kind="middle" onClose={closeDialog} footer={footer}>
      <small>Its script's @export variables become fields. Hold Shift to add several.</small>
      <input
        type="text"
        aria-label="Search the scenes"
        placeholder="Search, or type a path such as res://chest.tscn"
        spellcheck={false}
        onKeyDown={onKeyDown}
        onInput={({ currentTarget }) => {
          search.value = currentTarget.value;
          highlighted.value = 0;
        }}
      />
      <ul class="scene-list" aria-label="Scenes" ref={list}>
        {rows.map((scene, index) => (
          <li key={scene.path}>
            <button
              type="button"
              aria-label={scene.path}
              aria-pressed={index === current}
              onClick={(event) => pick(scene, event)}
            >
              {isNewPath ? <FilePlus2 size={16} aria-hidden="true" /> : <Box size={16} aria-hidden="true" />}
              <span>{sceneName(scene.path)}</span>
              <small>{folderOf(scene.path)}</small>
              {typeOfScene(app.editor.project.entities, scene) && <em>Added</em>}
            </button>
          </li>
        ))}
        {rows.length === 0 && <li class="empty">{whyEmpty(listing, scenes.length > 0)}</li>}
        {found.length > MAX_ROWS && <li class="empty">Search to find the other {found.length - MAX_ROWS}.</li>}
      </ul>
    </Dialog>
  );
}
