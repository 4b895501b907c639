import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import type { PanelProps } from "../app.ts";
import { openDialog } from "../ui/open-dialog.ts";

const SEEN = "hint seen";
const shown = signal(localStorage.getItem(SEEN) === null);

function dismiss(): void {
  localStorage.setItem(SEEN, "yes");
  shown.value = false;
}

/** The card that explains the basics on the first run. */
export function GettingStarted({ app: { editor, mode } }: PanelProps): VNode | null {
  if (!shown.value || editor.selection.inspected.value) return null;
  return (
    <section class="floating hint" aria-label="Getting started">
      <h2>Paint where things go</h2>
      <dl>
        {mode.basics(editor.level).map(([input, does]) => (
          <Fragment key={input}>
            <dt>{input}</dt>
            <dd>{does}</dd>
          </Fragment>
        ))}
      </dl>
      <footer>
        <button type="button" onClick={() => openDialog("shortcuts")}>
          All shortcuts
        </button>
        <button type="button" class="primary" onClick={dismiss}>
          Got it
        </button>
      </footer>
    </section>
  );
}
