/** Tells the name of a folder from that of a file which no exporter writes. */

export const OUTPUT_CHOICES = "a folder for Godot, a .glb file, a .tmj file for Tiled, or a .json file for parts";

/** A path with one of these extensions is surely meant as a file, even if a folder has that name. */
export const isOtherFormat = (output: string): boolean =>
  /\.(gltf|tscn|scn|tres|obj|fbx|blend|json|png)$/i.test(output);

/** The end of a path that looks like a file's extension. That of `game.v2`, `game-1.0`, `.build` or `my.game/` does not. */
export const extensionOf = (output: string): string | undefined =>
  /[^\\/](\.(?!v\d)(?!\d+$)[a-z\d]{1,8})$/i.exec(output)?.[1];
