import { Texture } from "three";
import { GLTFLoader } from "three/addons/loaders/GLTFLoader.js";

/** Reads a GLB as three.js does. Its textures stay blank, since three.js decodes images only in a browser. */
export const parseInThree = (glb) =>
  new GLTFLoader()
    .register(() => ({ name: "blank textures", loadTexture: async () => new Texture() }))
    .parseAsync(glb.slice().buffer, "");
