import { useSignal } from "@preact/signals";
import type { VNode } from "preact";
import type { PackModel } from "../../assets/packs/pack-model.ts";
import type { PanelProps } from "../app.ts";
import { ModelThumbnail } from "../packs/model-thumbnail.tsx";
import { Check, setter } from "../ui/controls.tsx";
import { TileButton } from "../ui/lists.tsx";
import { PackButtons } from "./pack-buttons.tsx";

/** The models whose type or role has every word of a search. Props come before the pieces of rooms. */
function search(models: readonly PackModel[], query: string): PackModel[] {
  const words = query.toLowerCase().split(/\s+/);
  return models
    .filter(({ type, role }) => words.every((word) => `${type} ${role}`.toLowerCase().includes(word)))
    .sort((a, b) => Number(b.role === "prop") - Number(a.role === "prop"));
}

/** Every model of the project's packs, to place as a prop. */
export function PropPalette({ app }: PanelProps): VNode {
  const { editor } = app;
  const { pending, randomTurn, randomSize } = editor.entities;
  const query = useSignal("");
  const placing = pending.value?.kind === "place" ? pending.value.type : undefined;
  const all = [...editor.entityIndex.definitions.values()].flatMap(({ model }) => model ?? []);
  const found = search(all, query.value);
  const packs = [...editor.assets.packs.values()];
  const pack = packs.find(({ models }) => [...models.values()].some(({ type }) => type === placing)) ?? packs[0];
  return (
    <section class="props" aria-label="Props">
      <header>
        <h2>Props</h2>
        <PackButtons app={app} pack={pack?.name} />
      </header>
      <input
        type="search"
        aria-label="Search the props"
        placeholder={`Search ${all.length.toLocaleString("en")} models`}
        spellcheck={false}
        onInput={({ currentTarget }) => setter(query)(currentTarget.value)}
      />
      {found.length === 0 && <small>Nothing matches.</small>}
      <div class="tiles">
        {found.map((model) => (
          <TileButton
            key={model.type}
            name={model.name}
            tip={model.type}
            chosen={model.type === placing}
            onChoose={() => editor.chooseEntityType(model.type)}
          >
            <ModelThumbnail model={{ mesh: model.source }} turn={model.turn} />
          </TileButton>
        ))}
      </div>
      <div class="variation">
        <Check label="Random turn" checked={randomTurn.value} onChange={setter(randomTurn)} />
        <Check label="Random size" checked={randomSize.value} onChange={setter(randomSize)} />
      </div>
    </section>
  );
}
