import { basename, dirname } from "pathe";
import { kitSettingsOf } from "../../assets/kits/from-models/project-kits.ts";
import { throwOnError } from "../../base/problem.ts";
import { assign, group } from "../../model/history.ts";
import type { KitSettings, ShapeSettings } from "../../model/settings/kit-settings.ts";
import { KIT_FILE } from "../../protocol/messages.ts";
import type { App } from "../app.ts";
import type { ProjectDocument } from "../core/document.ts";
import { unusedName } from "../core/named-lists.ts";
import { ask } from "../server/requests.ts";
import { type DroppedFile, unusedFolder } from "../server/uploads.ts";
import { openDialog } from "../ui/open-dialog.ts";

const KITS_FOLDER = "kits";

export const MODEL_FILE = /\.(glb|gltf|obj|blend|tres)$/i;

/** Copies model files, with their textures, into the project, and adds a family that paints with them. */
export async function addKit({ editor, session }: App, dropped: readonly DroppedFile[]): Promise<void> {
  const { notices } = editor;
  const models = dropped.filter(({ path }) => MODEL_FILE.test(path)).map(({ path }) => path);
  const inner = models.length === 1 ? models[0] : dirname(models[0]);
  const wanted = basename(inner).replace(/\..*$/, "") || "tiles";
  try {
    notices.tell("Reading the kit…");
    const folder = await unusedFolder(KITS_FOLDER, wanted);
    for (const { path, file } of dropped.filter((each) => KIT_FILE.test(each.path)))
      await ask("kit-file", file, { path: `${folder}/${path}` });
    const path = inner === "." ? folder : `${folder}/${inner}`;
    throwOnError((await session.loader.kits.read(path)).problems);

    const { project } = editor;
    const name = unusedName(wanted, [
      ...project.families,
      ...kitSettingsOf(project),
      { name: "meadow" },
      { name: "cube" },
    ]);
    const kits = assign(project, "kits", [...(project.kits ?? []), { name, path, shapes: [] }]);
    editor.document.apply(
      "Add kit",
      group([kits, assign(project, "families", [...project.families, { name, kit: name, joins: [] }])]),
    );
    editor.chooseTile(name);
    openDialog("kit");
    notices.close("info");
    notices.close("kit");
  } catch (error) {
    notices.fail("kit", "That kit cannot be used.", error);
  }
}

/** Changes a kit's settings. A kit that a family named by its path alone gets an entry in the project. */
export function changeKit(document: ProjectDocument, kit: KitSettings, change: Partial<KitSettings>): void {
  const { project } = document;
  const kits = project.kits?.includes(kit) ? project.kits : [...(project.kits ?? []), kit];
  document.apply("Change kit", assign(project, "kits", kits.with(kits.indexOf(kit), { ...kit, ...change })));
}

export function changeShape(
  document: ProjectDocument,
  kit: KitSettings,
  name: string,
  change: Partial<ShapeSettings>,
): void {
  const entry = { ...kit.shapes.find((shape) => shape.name === name), ...change, name };
  const saysAnything = Object.values(entry).filter((value) => value !== undefined).length > 1;
  const shapes = [...kit.shapes.filter((shape) => shape.name !== name), ...(saysAnything ? [entry] : [])];
  changeKit(document, kit, { shapes: shapes.sort((a, b) => (a.name < b.name ? -1 : 1)) });
}
