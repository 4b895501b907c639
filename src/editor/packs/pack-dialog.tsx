import { useSignal } from "@preact/signals";
import { Trash2, Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import type { TileModel } from "../../assets/kits/tile-model.ts";
import { counted, quoteAll } from "../../base/problem.ts";
import type { Project } from "../../model/project.ts";
import type { ModelSettings } from "../../model/settings/pack-settings.ts";
import type { App, PanelProps } from "../app.ts";
import { kitNameError, takenKitNames } from "../kits/kit-edits.ts";
import { IconButton, NumberInput, ProblemLines, Row, setter, TextInput } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { closeDialog } from "../ui/open-dialog.ts";
import type { ModelDrop } from "./model-drop.ts";
import { ModelForm } from "./model-form.tsx";
import { ModelGroups } from "./model-groups.tsx";
import { ModelThumbnail } from "./model-thumbnail.tsx";
import { type OpenPack, packDialog } from "./open-pack.ts";
import { changeModels, type Group, groupOf, moveModels, type PackDraft, packOfDraft, withGrid } from "./pack-draft.ts";
import { emptiedSets, hasGrid, isUnpainted, metresOf, removePack, savePack } from "./pack-edits.ts";
import { sampleRoom } from "./sample-room.ts";

export function PackDialog({ app }: PanelProps): VNode | null {
  const shown = packDialog.value;
  if (!shown) return null;
  return "pack" in shown ? <PackSorter app={app} pack={shown.pack} /> : <DropProgressDialog {...shown} />;
}

function DropProgressDialog({ name, drop }: { name: string; drop: ModelDrop }): VNode {
  const { text, share } = drop.progress.value;
  const footer = (
    <>
      <span class="grow" />
      <button type="button" onClick={closeDialog}>
        Cancel
      </button>
    </>
  );
  return (
    <Dialog title={`Reading ${name}`} kind="middle" onClose={closeDialog} footer={footer}>
      <progress class="pack-progress" aria-label="Progress" value={share} />
      <small>{text}</small>
    </Dialog>
  );
}

/** Copies the dropped files into the project, if there are any, and saves the draft. */
async function accept({ editor, session }: App, pack: OpenPack, draft: PackDraft): Promise<void> {
  const { incoming, path, old } = pack;
  try {
    if (incoming)
      await session.loader.kits.adopt(
        path,
        incoming.file,
        await incoming.drop.keep(incoming.to, incoming.replaces, incoming.from),
      );
  } catch (error) {
    return editor.notices.fail("models", "Nothing was added.", error);
  }
  if (incoming || draft !== pack.draft) savePack(editor, { ...pack, draft });
  closeDialog();
  if (incoming)
    editor.notices.tell(`${old ? "Updated" : "Added"} "${draft.name}", with ${counted(draft.models.length, "model")}.`);
}

/** Shows a pack's models in their groups, for a person to correct. Nothing changes in the project until it is accepted. */
function PackSorter({ app, pack }: PanelProps & { pack: OpenPack }): VNode {
  const { editor } = app;
  const { old, incoming, problems } = pack;
  /** Every version of the draft so far, so that a correction can be taken back. */
  const drafts = useSignal<readonly PackDraft[]>([pack.draft]);
  const selected = useSignal<readonly string[]>([]);
  const search = useSignal("");
  const isSaving = useSignal(false);
  /** Escape closes a dialog whatever the answer is, so one that should stay is opened anew. */
  const openings = useSignal(0);
  const models = useMemo(() => new Map(pack.models.map((model) => [model.name, model])), [pack]);
  const draft = drafts.value.at(-1) as PackDraft;
  const change = (next: PackDraft): void => setter(drafts)([...drafts.value, next]);
  const chosen = selected.value.flatMap((name) => draft.models.find((each) => each.name === name) ?? []);
  const own = [old?.name, ...pack.draft.sets.map(({ was }) => was)];
  const taken = takenKitNames(editor.project).filter(({ name }) => !own.includes(name));

  const move = (to: Group): void => {
    const moved = chosen.filter((each) => groupOf(draft, each) !== to).map(({ name }) => models.get(name) as TileModel);
    if (moved.length > 0)
      change(moveModels(draft, moved, to, [...takenKitNames(editor.project), ...editor.project.families]));
  };
  const cancel = async (): Promise<void> => {
    const question = {
      title: "Give up your corrections?",
      text: "They have not been saved:",
      note: "",
      action: "Give them up",
    };
    const items = [counted(drafts.value.length - 1, "correction")];
    if (draft === pack.draft || (await editor.questions.confirm({ ...question, items, isDestructive: true })))
      closeDialog();
    else openings.value++;
  };
  const save = async (): Promise<void> => {
    isSaving.value = true;
    await accept(app, pack, drafts.value.at(-1) as PackDraft);
    isSaving.value = false;
  };

  const tools = (
    <>
      <IconButton
        label="Undo the last correction"
        icon={Undo2}
        disabled={drafts.value.length === 1}
        onClick={() => setter(drafts)(drafts.value.slice(0, -1))}
      />
      <input
        type="search"
        aria-label="Search models"
        placeholder={`Search ${counted(draft.models.length, "model")}`}
        value={search.value}
        onInput={(event) => setter(search)(event.currentTarget.value)}
      />
    </>
  );
  const footer = (
    <>
      {old && !incoming && (
        <IconButton
          label="Remove pack"
          tip=""
          icon={Trash2}
          wide
          class="danger"
          onClick={async () => (await removePack(editor, old)) && closeDialog()}
        />
      )}
      <small class="grow">{consequences(editor.project, pack, draft).join(" ")}</small>
      <button type="button" onClick={cancel}>
        Cancel
      </button>
      <button type="button" class="primary" disabled={isSaving.value || draft.models.length === 0} onClick={save}>
        {!old ? "Add pack" : incoming ? "Update pack" : "Done"}
      </button>
    </>
  );
  const title = `${!old ? "Import" : incoming ? "Update" : "Pack:"} ${draft.name}`;
  const set = chosen.length > 0 ? groupOf(draft, chosen[0]) : undefined;
  const nameField = (label: string, name: string, rename: (name: string) => PackDraft): VNode => (
    <Row label={label}>
      <TextInput
        label={label}
        value={name}
        validate={(wanted) => kitNameError(wanted, name, [...taken, draft, ...draft.sets])}
        onChange={(wanted) => change(rename(wanted))}
      />
    </Row>
  );
  return (
    <Dialog key={openings.value} title={title} kind="large" onClose={cancel} tools={tools} footer={footer}>
      <ModelGroups draft={draft} models={models} search={search.value} selected={selected} onMove={move}>
        {problems.length > 0 && (
          <details open={problems.length <= 2}>
            <summary class="warning">{counted(problems.length, "thing")} to know</summary>
            <ProblemLines problems={problems} />
          </details>
        )}
      </ModelGroups>
      <div class="pack-side">
        <Preview draft={draft} models={pack.models} shown={chosen.length === 1 ? chosen[0] : undefined} />
        {nameField("Name", draft.name, (name) => ({ ...draft, name }))}
        <GridRow
          draft={draft}
          onChange={(cell, storey) => change(withGrid(draft, pack.models, [cell, storey, cell]))}
        />
        <hr />
        {typeof set === "number" &&
          nameField("Set name", draft.sets[set].name, (name) => ({
            ...draft,
            sets: draft.sets.with(set, { ...draft.sets[set], name }),
          }))}
        {chosen.length === 0 && (
          <small>
            Select a model to see it here, and to change its weight, its turn, its collider or its moving parts.
          </small>
        )}
        {chosen.length > 0 && (
          <ModelForm
            draft={draft}
            chosen={chosen}
            model={models.get(chosen[0].name) as TileModel}
            onMove={move}
            onChange={(more) => change(changeModels(draft, selected.value, more))}
          />
        )}
      </div>
    </Dialog>
  );
}

function GridRow({ draft, onChange }: { draft: PackDraft; onChange(cell: number, storey: number): void }): VNode {
  const [cell, storey] = draft.cellSize;
  const limits = { min: 0.001, max: 1000, decimal: true };
  return (
    <Row
      label="Grid"
      note={hasGrid(draft) ? "A wall's length and a storey's height." : "A smaller grid makes the props larger."}
    >
      <span class="unit" data-unit="wide">
        <NumberInput label="Cell width" value={cell} {...limits} onChange={(value) => onChange(value, storey)} />
      </span>
      <span class="unit" data-unit="high">
        <NumberInput label="Storey height" value={storey} {...limits} onChange={(value) => onChange(cell, value)} />
      </span>
    </Row>
  );
}

const PREVIEW_PIXELS = 560;

/** Shows a room that is built with the draft, and with the selected piece. A selected prop is shown by itself. */
function Preview({
  draft,
  models,
  shown,
}: {
  draft: PackDraft;
  models: readonly TileModel[];
  shown?: ModelSettings;
}): VNode | null {
  const prop = shown?.role === "prop" ? models.find(({ name }) => name === shown.name) : undefined;
  const piece = prop ? undefined : shown;
  const room = useMemo(
    () => ({ mesh: sampleRoom(packOfDraft(draft, ""), models, piece) }),
    [draft.models, draft.cellSize, piece],
  );
  if (!prop && room.mesh.length === 0) return null;
  return (
    <figure>
      <ModelThumbnail model={prop ?? room} turn={prop && shown?.turn} pixels={PREVIEW_PIXELS} />
      <figcaption>{prop ? "" : piece ? "A room with this piece" : "A room with the pieces in use"}</figcaption>
    </figure>
  );
}

/** Says what accepting does, beyond the obvious. */
function consequences(project: Project, { old, incoming }: OpenPack, draft: PackDraft): string[] {
  const metres = metresOf(draft.cellSize);
  const differs = hasGrid(draft) && metres.join() !== project.cellSize.join();
  const emptied = emptiedSets(draft);
  return [
    incoming?.replaces && `This replaces the files in ${incoming.to}, and keeps your corrections.`,
    old && incoming && !incoming.replaces && `The files go to ${incoming.to}, and your corrections are kept.`,
    differs &&
      (isUnpainted(project) && old?.cellSize.join() !== draft.cellSize.join()
        ? `The project's cells become ${metres.join(" x ")} m.`
        : `Its pieces are scaled to the project's cells of ${project.cellSize.join(" x ")} m.`),
    emptied.length > 0 && `${quoteAll(emptied)} has no models left, and is removed with its cells.`,
  ].filter((sentence) => typeof sentence === "string");
}
