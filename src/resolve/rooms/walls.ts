import { FLOOR_LIFT } from "../../assets/packs/piece-sizes.ts";
import type { RoomPiece } from "../../assets/packs/room-pieces.ts";
import { getOrInsert } from "../../base/collections.ts";
import { addVec3, TURNS, type Vec3 } from "../../base/space.ts";
import { beyond, SIDE_NAMES, type SideName, turnedSide, turnToward } from "../../model/room-cell.ts";
import type { ModelRole } from "../../model/settings/pack-settings.ts";
import { keyOf, type PaintedRoomCell, type RoomGrid } from "./room-grid.ts";
import type { Edge, WallEdges } from "./wall-edges.ts";

/** The sides toward which each piece has arms, before it is turned. */
const JOINTS: readonly [ModelRole, readonly SideName[]][] = [
  ["corner", ["east", "south"]],
  ["junction", ["east", "south", "west"]],
  ["crossing", SIDE_NAMES],
];

/** For each wall that leaves a vertex, how many cells short of it the wall stops. A negative length goes past it. */
type Setbacks = Partial<Record<SideName, number>>;

/** What is left of a wall between two joints is not drawn if it is shorter than this many cells. */
const SLIVER = 0.02;

/** A piece that is lower than this share of a storey is a railing or a parapet, or a post for those. */
const LOW = 0.6;

const isLow = (piece?: RoomPiece): boolean => piece !== undefined && piece.model.bounds().max[1] < LOW * piece.height;

/** The posts that suit the walls at a vertex: low ones where all the walls are low, and else tall ones, if there are any. */
function postsFor(edges: readonly Edge[]): readonly RoomPiece[] {
  const posts = edges[0].cell.pieces.mixOf("post");
  const suited = posts.filter((post) => isLow(post) === edges.every(({ piece }) => isLow(piece)));
  return suited.length > 0 ? suited : posts;
}

/**
 * Puts pieces on the edges that have walls. Where plain walls meet, the pack's corner, junction or crossing stands on the
 * vertex, and they stop at its arms. Anywhere else one wall runs through, the others butt against it, and a post covers
 * the joint. Each piece is then stretched to the length that is left.
 */
export class WallBuilder {
  private readonly grid: RoomGrid;
  private readonly edges: WallEdges;
  /** For each edge, all the edges that one piece covers together with it. */
  private readonly runs = new Map<Edge, readonly Edge[]>();
  private readonly joints = new Map<string, Setbacks>();

  constructor(grid: RoomGrid, edges: WallEdges) {
    this.grid = grid;
    this.edges = edges;
  }

  build(): void {
    const all = [...this.edges.all];
    for (const edge of all) if (edge.piece) this.startRun(edge, edge.piece.span[0]);
    // Long plain walls lie on a coarser grid of their own, so that an edit cannot shift a whole row of them.
    for (const edge of all) {
      const span = Math.max(1, ...edge.cell.pieces.mixOf("wall").map(({ span }) => span[0]));
      if (!this.runs.has(edge) && edge.start[edge.along === "east" ? 0 : 2] % span === 0) this.startRun(edge, span);
    }
    for (const edge of all) {
      const run = this.runs.get(edge) ?? [edge];
      if (run[0] === edge) this.fill(run);
    }
  }

  /** A long piece also takes the plain walls that follow its edge, if there are enough of them and no other wall joins. */
  private startRun(first: Edge, span: number): void {
    const following = Array.from({ length: Math.ceil(span) - 1 }, (_, index) => {
      const vertex = beyond(first.start, first.along, index + 1);
      const next = this.edges.from(vertex, first.along);
      const isFree = next && !next.piece && !this.runs.has(next) && next.cell.family === first.cell.family;
      return isFree && this.armsAt(vertex).length === 2 ? next : undefined;
    });
    if (following.includes(undefined)) return;
    const run = [first, ...(following as Edge[])];
    for (const edge of run) this.runs.set(edge, run);
  }

  private fill(run: readonly Edge[]): void {
    const [{ start, along, cell, side, piece: given }] = run;
    const from = this.jointAt(start)[along] ?? 0;
    const length = run.length - from - (this.jointAt(beyond(start, along, run.length))[turnedSide(along, 2)] ?? 0);
    const mix = given ? [given] : cell.pieces.mixOf("wall");
    if (length < SLIVER || mix.length === 0) return;
    const misfitOf = ({ span }: RoomPiece): number => Math.abs(Math.log(span[0] / length));
    const least = Math.min(...mix.map(misfitOf));
    const best = mix.filter((piece) => misfitOf(piece) === least);
    const count = best[0].model.role === "doorway" ? 1 : Math.max(1, Math.round(length / best[0].span[0]));
    for (let index = 0; index < count; index++) {
      const piece = this.grid.pick(best, start, 2 * index + Number(along === "east")) as RoomPiece;
      this.grid.place(cell, piece, {
        name: [piece.model.role, ...cell.at, side, ...(index > 0 ? [index] : [])].join("_"),
        at: beyond(start, along, from + ((index + 0.5) * length) / count),
        turn: turnToward(side),
        width: length / count,
      });
    }
  }

  private armsAt(vertex: Vec3): SideName[] {
    return SIDE_NAMES.filter((side) => this.edges.from(vertex, side));
  }

  /** The first call for a vertex also places what stands on it. */
  private jointAt(vertex: Vec3): Setbacks {
    return getOrInsert(this.joints, keyOf(vertex), () => {
      const arms = this.armsAt(vertex);
      if (arms.length === 2 && arms[1] === turnedSide(arms[0], 2)) return {};
      return this.placeJoint(vertex, arms) ?? this.buttJoint(vertex, arms);
    });
  }

  /** The doorway, the window or the picked wall that covers an edge. */
  private pieceOn(edge: Edge): RoomPiece | undefined {
    return (this.runs.get(edge)?.[0] ?? edge).piece;
  }

  private placeJoint(vertex: Vec3, arms: readonly SideName[]): Setbacks | undefined {
    const edges = arms.map((side) => this.edges.from(vertex, side) as Edge);
    const [{ cell }] = edges;
    const [role, own] = JOINTS.find(([, own]) => own.length === arms.length) ?? [];
    if (!role || !own || !edges.every((edge) => !this.pieceOn(edge) && edge.cell.family === cell.family))
      return undefined;
    const piece = this.grid.pick(cell.pieces.mixOf(role), vertex, 0);
    const turn = TURNS.find((turn) => own.every((side) => arms.includes(turnedSide(side, turn))));
    if (!piece || turn === undefined) return undefined;
    this.grid.place(cell, piece, { name: [role, ...vertex].join("_"), at: vertex, turn });
    return Object.fromEntries(arms.map((side) => [side, cell.pieces.armOf(piece)]));
  }

  /** A post stands a little proud of its walls, since faces that lay in one plane with theirs would flicker. */
  private placePost(cell: PaintedRoomCell, post: RoomPiece, vertex: Vec3): void {
    const [width, depth] = post.size.map((metres) => (metres / cell.pieces.pack.cellSize[0]) * (1 + 2 * FLOOR_LIFT));
    const at = addVec3(vertex, [0, FLOOR_LIFT / 2, 0]);
    this.grid.place(cell, post, { name: ["post", ...vertex].join("_"), at, turn: 0, width, depth });
  }

  private buttJoint(vertex: Vec3, arms: readonly SideName[]): Setbacks {
    const edgeOf = (side: SideName): Edge => this.edges.from(vertex, side) as Edge;
    const { cell } = edgeOf(arms[0]);
    const post = this.grid.pick(postsFor(arms.map(edgeOf)), vertex, 0);
    if (post) this.placePost(cell, post, vertex);
    if (arms.length === 1) return {};
    // A doorway keeps its own edge, so that its opening stays whole and in the middle.
    const fitted = arms.filter((side) => this.pieceOn(edgeOf(side))?.model.role !== "doorway");
    const isPaired = (side: SideName): boolean => arms.includes(turnedSide(side, 2));
    const through = arms.find(isPaired) ?? fitted[0];
    const halfOf = (side: SideName): number => edgeOf(side).cell.pieces.halfThickness();
    const setbackOf = (side: SideName): number => {
      if (side !== through && side !== turnedSide(through, 2)) return halfOf(through);
      return isPaired(side) ? 0 : -halfOf(arms.find((other) => other !== side) as SideName);
    };
    return Object.fromEntries(fitted.map((side) => [side, setbackOf(side)]));
  }
}
