import sharp from "sharp";

/** Points the editor's camera at a place in cells, from the south unless a yaw is given. */
export function look(tab, at, { yaw = 0, pitch = 0, distance = 8 } = {}) {
  return tab.page.evaluate(
    ([cells, view]) => {
      const { view3D } = window.tilewrightApp;
      view3D.orbit.target.copy(view3D.toMetres(cells));
      Object.assign(view3D.orbit, view).moved();
    },
    [at, { yaw, pitch, distance }],
  );
}

/**
 * What the view shows once all is meshed, with no panel over it. `at` gives the colour at a place in cells. `textures`
 * counts those in graphics memory as it was drawn; between frames, one may be freed before its successor is uploaded.
 */
export async function picture(tab) {
  await tab.settle();
  const { url, matrix, textures } = await tab.page.evaluate(() => {
    const { view3D } = window.tilewrightApp;
    const { camera } = view3D.orbit;
    view3D.redraw();
    const toScreen = camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse);
    const matrix = toScreen.scale(view3D.toMetres([1, 1, 1])).elements;
    // In the frame that draws it, since the browser clears the canvas afterwards.
    const { canvas, renderer } = view3D;
    return new Promise((resolve) =>
      requestAnimationFrame(() =>
        resolve({ url: canvas.toDataURL(), matrix, textures: renderer.info.memory.textures }),
      ),
    );
  });
  const { data, info } = await sharp(Buffer.from(url.split(",")[1], "base64"))
    .removeAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const at = ([x, y, z]) => {
    const [across, up, , depth] = [0, 1, 2, 3].map(
      (row) => matrix[row] * x + matrix[row + 4] * y + matrix[row + 8] * z + matrix[row + 12],
    );
    const column = Math.floor(((across / depth + 1) / 2) * info.width);
    const first = (Math.floor(((1 - up / depth) / 2) * info.height) * info.width + column) * 3;
    return [...data.subarray(first, first + 3)];
  };
  const count = (test) => data.filter((_, i) => i % 3 === 0 && test([data[i], data[i + 1], data[i + 2]])).length;
  return { at, count, textures };
}

export const difference = (a, b) => Math.max(...a.map((value, channel) => Math.abs(value - b[channel])));

/** The channels that are bright, such as "r" or "gb". Light and shade leave that of a pure colour as it is. */
export const hue = (pixel) => [..."rgb"].filter((_, i) => pixel[i] > Math.max(...pixel) * 0.6).join("");
