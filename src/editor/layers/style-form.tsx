import type { VNode } from "preact";
import type { Layer } from "../../model/layer.ts";
import { tileSizeOf } from "../../model/project.ts";
import { BLEND_MODES, type LayerImage, type LayerStyle } from "../../model/tiles/layer-style.ts";
import type { PanelProps } from "../app.ts";
import { PathChoice, UploadButtons } from "../server/path-field.tsx";
import { Check, Choice, ColorInput, NumberInput, Row } from "../ui/controls.tsx";
import { PropertyFields } from "../ui/property-fields.tsx";
import { PIXELS, VectorRow, Z_INDEX } from "../ui/rows.tsx";
import { changeStyle } from "./layer-edits.ts";

const WHITE = "#ffffff";
const BLENDINGS = ["normal", ...BLEND_MODES].map((mode): [string, string] => [
  mode,
  mode[0].toUpperCase() + mode.slice(1).replace("-", " ").replace("olor", "olour"),
]);
const FACTORS = { min: -100, max: 100, decimal: true };
const SCALES = { min: 0.01, max: 100, decimal: true };

/** A setting that has its default is left out of the file. */
const unless = <T,>(usual: T, value: T): T | undefined => (String(value) === String(usual) ? undefined : value);

/** The rows for how a layer of a 2D level is drawn. */
export function StyleForm({ app: { editor }, layer }: PanelProps & { layer: Layer }): VNode {
  const { document, project, level } = editor;
  const { style } = layer;
  const { opacity = 1, tint = WHITE, offset = [0, 0], parallax = [1, 1], scale = [1, 1], zIndex = 0, image } = style;
  const change = (settings: LayerStyle): void => changeStyle(document, layer, settings);
  const changeImage = (settings: Partial<LayerImage>): void => change({ image: image && { ...image, ...settings } });
  const showImage = (path: string): void => change({ image: path ? { ...image, path, region: undefined } : undefined });
  return (
    <>
      <Row label="Opacity">
        <span class="unit" data-unit="%">
          <NumberInput
            label="Opacity"
            value={Math.round(opacity * 100)}
            min={0}
            max={100}
            onChange={(percent) => change({ opacity: unless(1, percent / 100) })}
          />
        </span>
      </Row>
      <Row label="Tint">
        <ColorInput label="Tint" value={tint} onChange={(to) => change({ tint: unless(WHITE, to) })} />
        <button type="button" class="filled" disabled={!style.tint} onClick={() => change({ tint: undefined })}>
          No tint
        </button>
      </Row>
      <Row label="Blending">
        <Choice
          label="Blending"
          value={style.blend ?? "normal"}
          options={BLENDINGS}
          onChange={(to) => change({ blend: BLEND_MODES.find((mode) => mode === to) })}
        />
      </Row>
      <VectorRow label="Offset" value={offset} onChange={(to) => change({ offset: unless([0, 0], to) })} />
      <VectorRow
        label="Parallax"
        note="1 moves with the level. Less seems farther away."
        value={parallax}
        limits={FACTORS}
        onChange={(to) => change({ parallax: unless([1, 1], to) })}
      />
      <Row label="Z index">
        <NumberInput label="Z index" value={zIndex} {...Z_INDEX} onChange={(to) => change({ zIndex: unless(0, to) })} />
        <Check
          label="Sort by y"
          checked={style.ySort ?? false}
          onChange={(on) => change({ ySort: unless(false, on) })}
        />
      </Row>
      <VectorRow
        label="Cell size"
        value={tileSizeOf(project, level, layer)}
        limits={PIXELS}
        onChange={(to) => change({ tileSize: unless(tileSizeOf(project, level), to) })}
      />
      <Row label="">
        <Check
          label="Its tiles collide"
          checked={style.collides ?? true}
          onChange={(on) => change({ collides: unless(true, on) })}
        />
      </Row>
      <h3>Image behind it</h3>
      <Row label="Image">
        <PathChoice label="Image" value={image?.path} none="None" folders={false} onChange={showImage} />
        <UploadButtons notices={editor.notices} label="Image" folders={false} onChange={showImage} />
      </Row>
      {image && (
        <Row label="Repeats">
          <Check
            label="Across"
            checked={image.repeatX ?? false}
            onChange={(on) => changeImage({ repeatX: unless(false, on) })}
          />
          <Check
            label="Down"
            checked={image.repeatY ?? false}
            onChange={(on) => changeImage({ repeatY: unless(false, on) })}
          />
        </Row>
      )}
      {(image || style.scale) && (
        <VectorRow
          label="Scale"
          value={scale}
          limits={SCALES}
          onChange={(to) => change({ scale: unless([1, 1], to) })}
        />
      )}
      <h3>Custom data</h3>
      <PropertyFields
        own={style.data}
        onChange={(data) => change({ data: Object.keys(data).length > 0 ? data : undefined })}
      />
    </>
  );
}
