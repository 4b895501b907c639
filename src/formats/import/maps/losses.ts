const INHERIT = "in a scene that inherits from the built one.";
const SCENE = "Give those tiles a part rule with a scene of your own.";

/** The features of other editors' maps that an import does not keep, each with the text of its warning. */
export const LOSSES = {
  collision: "the collision shapes of tiles are not carried over. Give those tiles a part rule with collision.",
  animation: `animated tiles stand still. ${SCENE}`,
  tileData: `the navigation, occlusion and custom data of tiles are not carried over. ${SCENE}`,
  scenes: `tiles that are scenes are not drawn. ${SCENE}`,
  unknownTile: "cells hold tiles that the sheet does not have, which are not drawn. Erase them, or add the tiles.",
  resized: "the image is not as wide as the tileset says, and is cut as it was. Open the map in Tiled, and save both.",
  seating: `tiles that have an offset, or are not the size of a cell, may sit otherwise than in the map. ${SCENE}`,
  offGrid: "tiles that lie off the grid are moved to the nearest cell. Take the offsets out of the layer's rules.",
  hexTurn: "turns of 60 and 120 degrees are not carried over. Draw the turned tiles in the sheet.",
  colorKey: "the colour that stands for transparency is drawn. Save the image with an alpha channel.",
  tileOpacity: "the opacity of single tiles or objects is not carried over. Put them on a layer with that opacity.",
  text: "text is not drawn. Give the object a class whose part rule has a scene; it receives the property `text`.",
  roundShape: "ellipses and capsules are read as their boxes. Use a polygon where the outline matters.",
  image: `an image layer or a background image is not carried over. Add it ${INHERIT}`,
  parallax: `parallax is not carried over. Set it up ${INHERIT}`,
  tint: `a tint is not carried over. Set it ${INHERIT}`,
  material: `a blend mode or a material is not carried over. Set it ${INHERIT}`,
  order: `Z index and Y sorting are not carried over. Set them ${INHERIT}`,
  transform: `rotation, scale and skew are not carried over. Set them ${INHERIT}`,
  script: `the script is not run, so cells are drawn as they are stored. Attach it ${INHERIT}`,
};

export type Loss = keyof typeof LOSSES;
