import { effect } from "@preact/signals";
import { EdgesGeometry, Group, LineBasicMaterial, LineSegments, Mesh, MeshBasicMaterial } from "three";
import { centreOf, type Island } from "../../mesh/navigation/islands.ts";
import { toGeometry } from "../../render/three/convert.ts";
import type { Editor } from "../core/editor.ts";
import { isPlaying } from "../play/playing.ts";
import { type CheckedNavmesh, type NavigationChecker, showsNavigation } from "./navigation-checker.ts";

/** Only an edge with no triangle beyond it is sharper than this many degrees, so only outlines are drawn. */
const OUTLINES_ONLY = 120;

interface IslandLook {
  fill: MeshBasicMaterial;
  outline: LineBasicMaterial;
}

const lookOf = (fill: number, opacity: number, outline: number): IslandLook => ({
  fill: new MeshBasicMaterial({ color: fill, opacity, transparent: true, depthWrite: false, fog: false }),
  outline: new LineBasicMaterial({ color: outline, transparent: true, depthWrite: false }),
});

const REACHED = lookOf(0x1f9bff, 0.5, 0x06408f);
const UNREACHABLE = lookOf(0xff2e4d, 0.6, 0x8f0618);
const OTHER = lookOf(0x9aa3ad, 0.3, 0x6a727c);

/**
 * Shows the navigation mesh, in metres: blue where an agent can go from the start, red on floors that it cannot reach,
 * and grey on the tops of other things.
 */
export class NavmeshOverlay extends Group {
  constructor(editor: Editor, checker: NavigationChecker, redraw: () => void) {
    super();
    effect(() => {
      const navmesh = showsNavigation.value ? checker.navmesh.value : undefined;
      for (const child of [...this.children]) (child.removeFromParent() as Mesh).geometry.dispose();
      if (navmesh) this.show(navmesh, isPlaying.value ? Infinity : editor.floors.ceiling);
      redraw();
    });
  }

  private show({ mesh, reached, apart, unreachable, agent, footing }: CheckedNavmesh, ceiling: number): void {
    // The mesh follows the colliders, which steps and paving stand a little proud of.
    this.position.y = agent.climb / 2;
    const floors = new Set(unreachable.map(({ island }) => island));
    const groups: [IslandLook, Island[]][] = [
      [REACHED, reached ? [reached] : []],
      [UNREACHABLE, [...floors]],
      [OTHER, apart.filter((island) => !floors.has(island))],
    ];
    const isShown = (triangle: number): boolean =>
      ceiling === Infinity || footing.storeyOf(centreOf(mesh, triangle)) < ceiling;
    for (const [{ fill, outline }, islands] of groups) {
      const triangles = islands.flatMap((island) => island.triangles).filter(isShown);
      const indices = new Uint32Array(triangles.length * 3).map(
        (_, at) => mesh.indices[triangles[Math.floor(at / 3)] * 3 + (at % 3)],
      );
      const geometry = toGeometry({ positions: mesh.positions, indices });
      this.add(new Mesh(geometry, fill), new LineSegments(new EdgesGeometry(geometry, OUTLINES_ONLY), outline));
    }
  }
}
