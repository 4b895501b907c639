import type { VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ConflictList, type ConflictWords } from "./conflict-list.tsx";

const WORDS: ConflictWords = {
  choices: { theirs: "Load from disk", both: "Keep both", mine: "Save mine over it" },
  deletedBy: { mine: "which you deleted", theirs: "which was deleted on disk" },
  both: "Keeping both makes yours a second level. If you load from disk, Undo still brings your work back.",
};

export function ConflictDialog({ app: { session } }: PanelProps): VNode | null {
  const conflict = session.saver.merger.conflict.value;
  if (!conflict?.asking) return null;
  const later = (): void => setter(session.saver.merger.conflict)({ ...conflict, asking: false });
  const footer = (
    <button type="button" onClick={later}>
      Decide later
    </button>
  );
  const [files, them] = conflict.files.length > 1 ? ["these files", "them"] : ["this file", "it"];
  return (
    <Dialog title="The project changed on disk" kind="middle" onClose={later} footer={footer}>
      <p>
        Another tab or program has changed {files}, and this tab has another version of {them}. The work in all other
        files is kept, from both sides.
      </p>
      <ConflictList
        conflicts={conflict.files}
        words={WORDS}
        onAnswered={(answers) => session.settleConflict(answers)}
      />
    </Dialog>
  );
}
