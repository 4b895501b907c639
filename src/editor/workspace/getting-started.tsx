import { signal } from "@preact/signals";
import { Fragment, type VNode } from "preact";
import { type PanelProps, setter } from "../ui/controls.tsx";

const SEEN = "hint seen";
const shown = signal(localStorage.getItem(SEEN) === null);

const BASICS = {
  "3D": [
    ["Click or drag", "add the chosen family"],
    ["Right-click", "remove a cell"],
    ["Right- or Alt-drag", "orbit"],
    ["Space-drag, scroll", "pan, zoom"],
    ["P", "walk around in it"],
  ],
  top: [
    ["Click or drag", "paint the chosen terrain or icon"],
    ["Right button", "erase"],
    ["Space-drag, scroll", "pan, zoom"],
    ["P", "walk around in it"],
  ],
  "2D": [
    ["Click or drag", "paint the chosen icon"],
    ["Right button", "erase"],
    ["Space-drag, scroll", "pan, zoom"],
    ["V", "see what the icons become"],
  ],
};

function dismiss(): void {
  localStorage.setItem(SEEN, "yes");
  shown.value = false;
}

/** For the first run. */
export function Hint({ app: { editor } }: PanelProps): VNode | null {
  if (!shown.value || editor.selection.inspected.value) return null;
  return (
    <section class="floating hint" aria-label="Getting started">
      <h2>Paint where things go</h2>
      <dl>
        {BASICS[editor.level.view === "top" ? "top" : editor.dimensions].map(([input, does]) => (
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
