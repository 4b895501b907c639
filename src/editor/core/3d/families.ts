import { computed, type ReadonlySignal } from "@preact/signals";
import type { LoadedFamily } from "../../../assets/kits/families.ts";
import { loadedFamilies } from "../../../assets/kits/families.ts";
import { textureProblems } from "../../../assets/kits/texture-problems.ts";
import type { AssetStore } from "../../../assets/store.ts";
import type { Problem } from "../../../base/problem.ts";
import type { Vec3 } from "../../../base/space.ts";
import type { Cell } from "../../../model/cell.ts";
import type { PaintChoice } from "../choices.ts";
import type { ProjectDocument } from "../document.ts";

/** The project's families with their kits and atlases, and the one that is being painted. */
export class FamilyPalette {
  /** What keeps families from showing the slices that were meant. */
  readonly textureProblems: ReadonlySignal<Problem[]>;
  private readonly document: ProjectDocument;
  private readonly choice: PaintChoice;
  private readonly byName: ReadonlySignal<ReadonlyMap<string, LoadedFamily>>;

  constructor(document: ProjectDocument, assets: AssetStore, choice: PaintChoice) {
    this.document = document;
    this.choice = choice;
    // The document announces changes to the assets too. Painting changes none of these, so it reloads no family.
    const families = computed(() => document.project.families);
    const palette = computed(() => document.project.palette);
    const colors = computed(() => document.project.colors);
    const kits = computed(() => document.project && assets.kits);
    const atlases = computed(() => document.project && assets.atlases);
    const materials = computed(() => document.project && assets.materials);
    this.byName = computed(() => {
      [kits.value, atlases.value, materials.value];
      const settings = { families: families.value, palette: palette.value, colors: colors.value };
      return new Map(loadedFamilies(settings, assets).map((family) => [family.name, family]));
    });
    // An atlas that is not loaded has problems of its own, which say why.
    this.textureProblems = computed(() =>
      textureProblems({ families: families.value.filter(({ name }) => this.named(name)?.texture) }, assets),
    );
  }

  /** The family that is being painted: the chosen one, or else the first. */
  get chosen(): LoadedFamily | undefined {
    return this.named(this.choice.tileName.value) ?? this.named(this.document.project.families[0]?.name);
  }

  get all(): LoadedFamily[] {
    return [...this.byName.value.values()];
  }

  named(name: string): LoadedFamily | undefined {
    return this.byName.value.get(name);
  }

  of(cell: Cell | undefined): LoadedFamily | undefined {
    return cell && this.named(cell.family);
  }

  /** Whether any visible layer has a cell there that bears weight. */
  isGround(at: Vec3): boolean {
    return this.document.shownLayers.some((layer) => (this.of(layer.get(at))?.kit.role ?? "scenery") !== "scenery");
  }

  /** Whether any visible layer has a cell there that blocks the way. */
  isSolid(at: Vec3): boolean {
    return this.document.shownLayers.some((layer) => this.of(layer.get(at))?.collision === "solid");
  }
}
