import { BoxGeometry, EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import type { Box } from "../../../base/space.ts";

export const UNIT_CUBE = new BoxGeometry().translate(0.5, 0.5, 0.5);
const EDGES = new EdgesGeometry(UNIT_CUBE);
/** The box is drawn this many cells larger, which keeps it clear of the faces that it frames. */
const MARGIN = 0.015;

/** A tinted box whose hidden edges show faintly. */
export class BoxOutline extends Group {
  constructor(color: number, fill: number) {
    super();
    const faint = { color, transparent: true, depthWrite: false, fog: false };
    this.add(
      new Mesh(UNIT_CUBE, new MeshBasicMaterial({ ...faint, opacity: fill })),
      new LineSegments(EDGES, new LineBasicMaterial(faint)),
      new LineSegments(EDGES, new LineBasicMaterial({ ...faint, opacity: 0.3, depthTest: false })),
    );
    this.visible = false;
  }

  show(box: Box | undefined): void {
    this.visible = box !== undefined;
    if (!box) return;
    this.position.set(...box.min).subScalar(MARGIN);
    this.scale
      .set(...box.max)
      .addScalar(MARGIN)
      .sub(this.position);
  }
}
