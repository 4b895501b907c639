import type { ModelFile } from "../../assets/kits/from-models/project-kits.ts";
import { type Pack, packFromModels, readingProblems } from "../../assets/packs/pack.ts";
import type { Problem } from "../../base/problem.ts";
import type { Project } from "../../model/project.ts";
import type { PackSettings } from "../../model/settings/pack-settings.ts";
import type { KitLoader } from "../kits/kit-loader.ts";

/** Makes a project's packs from their settings. Their model files are read by the kits' loader, since a kit may share one. */
export class PackLoader {
  private readonly kits: KitLoader;
  /** The packs that have been made, by name, with the settings and the file that each was made from. */
  private readonly made = new Map<string, { key: string; file: ModelFile; pack: Pack }>();

  constructor(kits: KitLoader) {
    this.kits = kits;
  }

  packOf(settings: PackSettings): Pack {
    const [file, key] = [this.kits.fileAt(settings.path), JSON.stringify(settings)];
    const known = this.made.get(settings.name);
    if (known?.key === key && known.file === file) return known.pack;
    const pack = packFromModels(file.models, settings);
    this.made.set(settings.name, { key, file, pack });
    return pack;
  }

  /** A project's packs by name. One that has not been read yet has no models. */
  packsOf({ packs = [] }: Project): Map<string, Pack> {
    return new Map(packs.map((settings) => [settings.name, this.packOf(settings)]));
  }

  problemsIn({ packs = [] }: Project): Problem[] {
    return packs.flatMap((settings) => [
      ...readingProblems(this.kits.fileAt(settings.path).problems, settings),
      ...this.packOf(settings).problems,
    ]);
  }
}
