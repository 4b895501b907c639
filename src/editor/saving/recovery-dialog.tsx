import { Fragment, type VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { ConflictList, type ConflictWords } from "./conflict-list.tsx";

const WORDS: ConflictWords = {
  choices: { theirs: "Discard", both: "Keep both", mine: "Restore" },
  deletedBy: { mine: "which that tab deleted", theirs: "which has been deleted since" },
  both: "Keeping both brings the unsaved level back as a second one, so that you can compare them.",
};

const timeOf = (time: number): string =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "medium" });

/** Offers the drafts that could not be put back without replacing other work. */
export function RecoveryDialog({ app: { session } }: PanelProps): VNode | null {
  const { recovery } = session;
  const offers = recovery.offers.value;
  if (!recovery.asking.value || offers.length === 0) return null;
  const later = (): void => setter(recovery.asking)(false);
  const footer = (
    <button type="button" onClick={later}>
      Decide later
    </button>
  );
  const title = offers.some(({ changedOnDisk }) => changedOnDisk)
    ? "Unsaved work was found for files that changed on disk"
    : "More unsaved work was found";
  return (
    <Dialog title={title} kind="middle" onClose={later} footer={footer}>
      <p>
        Restoring these files would replace other work that is open now. Any other files of the same tab come back too.
      </p>
      {offers.map((offer) => (
        <Fragment key={offer.draft.tab}>
          <h3>From a tab last changed {timeOf(offer.draft.time)}</h3>
          <ConflictList
            conflicts={offer.conflicts}
            words={WORDS}
            onAnswered={(answers) => recovery.answer(offer, answers)}
          />
        </Fragment>
      ))}
    </Dialog>
  );
}
