import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect } from "preact/hooks";
import { addVec3 } from "../../base/space.ts";
import type { PanelProps } from "../app.ts";
import { Choice, Row, setter } from "../ui/controls.tsx";
import { Dialog } from "../ui/dialog.tsx";
import { HeightmapFields } from "./heightmap-fields.tsx";
import type { HeightmapPreview } from "./heightmap-preview.ts";
import { heightmapPreview } from "./heightmap-preview.ts";

/** Of a large image, only this many cells each way are brought into view. */
const FRAMED = 128;

export function HeightmapDialog({
  app: { editor, view3D },
  preview,
}: PanelProps & { preview: HeightmapPreview }): VNode {
  const { file, image, source, problems, replaceable } = preview;
  const old = preview.replacing.value;
  const layerName = useSignal(editor.layer?.count === 0 ? editor.layer.name : "");
  const target = editor.document.editableLayers.find(({ name }) => name === layerName.value);
  const unusable = preview.isLinking.value || problems.value.some(({ severity }) => severity === "error");
  const { offset, heights } = source.value;
  useEffect(() => {
    view3D.frame({
      min: offset,
      max: addVec3(offset, [
        Math.min(preview.image.width, FRAMED),
        heights / 2,
        Math.min(preview.image.height, FRAMED),
      ]),
    });
  }, [preview, view3D, offset, heights]);

  const linkIt = (): unknown =>
    preview.linkTo(target).catch((error) => editor.notices.fail("image", "Not linked.", error));
  const footer = (
    <>
      <span class="grow" />
      {!old && (
        <button type="button" class="filled" disabled={unusable} onClick={() => preview.importTo(target)}>
          Import
        </button>
      )}
      <button type="button" class="primary" disabled={unusable} onClick={linkIt}>
        {old ? "Replace" : "Link"}
      </button>
    </>
  );
  const layers = [["", "A new layer"] as const, ...editor.document.editableLayers.map(({ name }) => name)];
  return (
    <Dialog title="Heightmap" kind="card" onClose={() => setter(heightmapPreview)(undefined)} footer={footer}>
      <h3>
        <span>{file.name}</span>
        <small>
          {image.width} x {image.height}
        </small>
      </h3>
      {replaceable.length > 0 && (
        <Row label="Replaces">
          <Choice
            label="Replaces"
            value={String(old ? replaceable.indexOf(old) : -1)}
            options={[
              ["-1", "Nothing: add it"],
              ...replaceable.map(
                (link, index) => [String(index), `${link.source.image} in ${link.layer.name}`] as const,
              ),
            ]}
            onChange={(index) => preview.replace(replaceable[Number(index)])}
          />
        </Row>
      )}
      <HeightmapFields
        source={source.value}
        families={editor.project.families}
        onChange={(change) => preview.change(change)}
      />
      {!old && (
        <Row label="Layer">
          <Choice label="Layer" value={target?.name ?? ""} options={layers} onChange={setter(layerName)} />
        </Row>
      )}
      {problems.value.map(({ severity, message }) => (
        <p key={message} class={severity} role="alert">
          {message}
        </p>
      ))}
      <small>
        {old
          ? "Your edits stay on top, and entities follow the new ground. The old image stays in the project's folder."
          : "Link copies the image into the project, and repainting that copy changes the level under your edits. Import takes its cells once."}
      </small>
    </Dialog>
  );
}
