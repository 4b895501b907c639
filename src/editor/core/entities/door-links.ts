import { putEntity } from "../../../model/entities/put-entity.ts";
import { isReference, referenceTo } from "../../../model/entities/references.ts";
import { findEntity } from "../../../model/level.ts";
import type { EditContext } from "../context.ts";
import { mayChange, selectedEntities } from "./entity-edits.ts";
import { withField } from "./with-field.ts";

/** If the selected door leads to a door that leads nowhere, this offers to make that one lead back. */
export function offerLinkBack(context: EditContext): void {
  const { document, entityIndex, notices } = context;
  const [door, ...others] = selectedEntities(context);
  const [here, to] = [document.level.name, door?.entity.fields?.to];
  if (door?.definition?.base !== "door" || others.length > 0 || !isReference(to)) return;
  const linkingBack = (): (() => void) | undefined => {
    const there = document.project.levels.find(({ name }) => name === (to.level ?? here));
    const found = there && findEntity(there.layers, to.entity);
    if (!found || entityIndex.definitions.get(found.entity.type)?.base !== "door" || found.entity.fields?.to) return;
    const { layer, entity } = found;
    return () => {
      if (!mayChange(context, [found])) return;
      const fields = withField(entity.fields, "to", referenceTo(door.entity.id, here, there.name));
      document.touchAllLevels();
      document.apply("Link back", putEntity(layer.entities, entity.id, { ...entity, fields }));
      notices.close("door");
    };
  };
  // The other door is looked up again when the button is pressed, since it may have changed by then.
  const action = { label: "Link it back", run: () => linkingBack()?.() };
  if (linkingBack())
    notices.show("door", {
      kind: "info",
      text: `Linked. The door "${to.entity}" in "${to.level ?? here}" has no way back yet.`,
      action,
    });
}
