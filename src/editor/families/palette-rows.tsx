import { Undo2 } from "lucide-preact";
import type { VNode } from "preact";
import { type MeadowPalette, paletteOf } from "../../assets/built-in/meadow/palettes.ts";
import {
  COLOR_GROUPS,
  type ColorName,
  PALETTE_NAMES,
  type PaletteName,
  type PaletteSettings,
  paletteSettingsOf,
} from "../../model/settings/palette-settings.ts";
import { ColorInput, IconButton, Row } from "../ui/controls.tsx";

/** The colours by which a palette's button shows it. */
const SAMPLE: readonly ColorName[] = ["grass", "cliff", "needles", "waterDeep", "roof"];

/** Turns a name such as `grassLight` into "Grass light". */
const wording = (name: string): string =>
  name[0].toUpperCase() + name.slice(1).replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

interface PaletteProps {
  project: PaletteSettings;
  /** The family whose settings these are. It is left out for the project's own. */
  family?: PaletteSettings;
  onChange(settings: PaletteSettings): void;
}

/** The choice of a palette for the meadow kits, and of single colours in place of the palette's. */
export function PaletteRows({ project, family, onChange }: PaletteProps): VNode {
  const { palette, colors = {} } = family ?? project;
  const shown = paletteOf(project, family);
  const changed = Object.keys(colors).length;
  const recolor = (name: ColorName, hex?: string): void =>
    onChange(paletteSettingsOf({ palette, colors: { ...colors, [name]: hex } }));

  const button = (label: string, name: PaletteName | undefined, sample: MeadowPalette): VNode => (
    <button
      key={label}
      type="button"
      aria-pressed={palette === name || (!family && shown.climate === sample.climate)}
      onClick={() => onChange(paletteSettingsOf({ palette: name, colors }))}
    >
      <span>
        {SAMPLE.map((color) => (
          <i key={color} style={{ background: sample[color] }} />
        ))}
      </span>
      {label}
    </button>
  );
  return (
    <>
      <Row label="Palette" note={family ? undefined : "For the meadow kits. A family can have its own."}>
        <div class="palette-choices">
          {family && button("The project's", undefined, paletteOf(project))}
          {PALETTE_NAMES.map((name) =>
            // A project's default is not saved, so that choosing it keeps the project's format.
            button(wording(name), !family && name === "meadow" ? undefined : name, paletteOf({ palette: name })),
          )}
        </div>
      </Row>
      <details class="palette-colors">
        <summary>Colours{changed > 0 && ` (${changed} changed)`}</summary>
        {Object.entries(COLOR_GROUPS).map(([group, names]) => (
          <fieldset key={group}>
            <legend>{wording(group)}</legend>
            {names.map((name) => (
              <div key={name}>
                <ColorInput label={wording(name)} value={shown[name]} onChange={(hex) => recolor(name, hex)} />
                <span>{wording(name)}</span>
                {colors[name] && (
                  <IconButton
                    label={`Reset ${wording(name).toLowerCase()}`}
                    icon={Undo2}
                    onClick={() => recolor(name)}
                  />
                )}
              </div>
            ))}
          </fieldset>
        ))}
      </details>
    </>
  );
}
