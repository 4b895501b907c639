import { useSignal } from "@preact/signals";
import { X } from "lucide-preact";
import type { VNode } from "preact";
import type { Region } from "../../model/image-region.ts";
import type { PartRule, PartSprite } from "../../model/settings/part-rules.ts";
import type { PanelProps } from "../app.ts";
import { ruleArt } from "../core/2d/tiles.ts";
import { useDropTarget } from "../input/drop-target.ts";
import { RegionPicker } from "../sheets/region-picker.tsx";
import { Check, IconButton, NumberInput, Pages } from "../ui/controls.tsx";
import { setArt } from "./rule-edits.ts";
import { asArtOf, importImage } from "./rule-images.ts";
import { RuleSample } from "./rule-sample.tsx";
import { SheetRow } from "./sheet-row.tsx";

export interface RuleProps extends PanelProps {
  rule: PartRule;
}

const SLOTS = { start: "Start cap", region: "Middle", end: "End cap" };
type Slot = keyof typeof SLOTS;
const NUMBERS = ["x", "y", "width", "height"];

/** The form for a rule's sprite, or for the preview of its scene. */
export function ArtForm({ app, rule }: RuleProps): VNode {
  const art = ruleArt(rule);
  const title = rule.scene ? "Preview" : "Sprite";
  const use = asArtOf(app, rule.kind);
  const drop = useDropTarget(`Use it as the ${title.toLowerCase()} of ${rule.kind}`, (files) =>
    importImage(app, files, use),
  );
  return (
    <section aria-label={title} inert={rule.ignore} {...drop}>
      <h3>{rule.scene ? "Preview of the scene" : title}</h3>
      <SheetRow app={app} name="Sheet" label="Sprite sheet" none="None" path={art?.sheet} use={use} />
      {art ? (
        <Regions app={app} rule={rule} art={art} />
      ) : (
        <small>
          {rule.scene
            ? "The editor cannot run the scene. Pick some art to stand in for it. Otherwise its own sprites do, or else the icon."
            : "With no sheet it is a marker, which the game does not draw. Drop an image here to give it one."}
        </small>
      )}
    </section>
  );
}

function Regions({ app, rule, art }: RuleProps & { art: PartSprite }): VNode {
  const { editor, session } = app;
  const chosenSlot = useSignal<Slot>("region");
  const grows = rule.grow !== "single";
  const slot = grows ? chosenSlot.value : "region";
  const region = art[slot] ?? art.region;
  // Reading the project here, with or without a sheet, is what draws the form again once the sheet has been loaded.
  const { artSize } = editor.tiles;
  const sheet = session.loader.sheets.get(art.sheet);
  const change = (settings: Partial<PartSprite>): void => setArt(editor, rule, { ...art, ...settings });
  const others = (Object.keys(SLOTS) as Slot[]).flatMap((key): Region[] =>
    grows && key !== slot && art[key] ? [art[key]] : [],
  );
  return (
    <>
      {grows && <Pages label="Piece" pages={SLOTS} chosen={chosenSlot} />}
      {sheet && (
        <RegionPicker
          label="Region"
          sheet={sheet}
          tile={rule.tileSize ?? artSize}
          chosen={art[slot]}
          others={others}
          spans
          onPick={(next) => change({ [slot]: next })}
        />
      )}
      <div class="region">
        {NUMBERS.map((name, index) => (
          <span key={name} class="axis" data-axis={name[0]}>
            <NumberInput
              label={`Region ${name}`}
              value={region[index]}
              min={index < 2 ? 0 : 1}
              max={16384}
              onChange={(pixels) => change({ [slot]: region.with(index, pixels) })}
            />
          </span>
        ))}
        {grows && (
          <IconButton
            label="No cap"
            icon={X}
            disabled={slot === "region" || !art[slot]}
            onClick={() => change({ [slot]: undefined })}
          />
        )}
      </div>
      <div class="sample">
        <RuleSample art={app.view2D.art} rule={rule} />
        <div>
          <Check label="Flip left-right" checked={art.flipH ?? false} onChange={(flipH) => change({ flipH })} />
          <Check label="Flip up-down" checked={art.flipV ?? false} onChange={(flipV) => change({ flipV })} />
        </div>
      </div>
    </>
  );
}
