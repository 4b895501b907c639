/** The rows that the settings of both kinds of level have. */

import { Dices } from "lucide-preact";
import type { VNode } from "preact";
import { assign } from "../../model/history.ts";
import type { ProjectDocument } from "../core/document.ts";
import { IconButton, NumberInput, Row } from "../ui/controls.tsx";

export function SeedRow({ document, note }: { document: ProjectDocument; note: string }): VNode {
  const { level } = document;
  const setSeed = (seed: number): void => document.apply("Change seed", assign(level, "seed", seed));
  return (
    <Row label="Seed" note={note}>
      <NumberInput label="Seed" value={level.seed} min={-(2 ** 31)} max={2 ** 31 - 1} onChange={setSeed} />
      <IconButton
        label="Shuffle"
        tip=""
        icon={Dices}
        wide
        class="filled"
        onClick={() => setSeed(Math.floor(Math.random() * 10000))}
      />
    </Row>
  );
}

/** `automatic` says where the player starts in a level that has no spawn. */
export function StartRow({ document, automatic }: { document: ProjectDocument; automatic: string }): VNode {
  const { level } = document;
  return (
    <Row label="Start">
      <span>{level.spawn ? `(${level.spawn.join(", ")})` : automatic}</span>
      {level.spawn && (
        <button
          type="button"
          class="filled"
          onClick={() => document.apply("Clear player start", assign(level, "spawn", undefined))}
        >
          Clear
        </button>
      )}
    </Row>
  );
}
