import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runBuild } from "./builds.ts";
import {
  BLOB47,
  count,
  duration,
  inScratch,
  median,
  printTable,
  ratio,
  reportOf,
  terrain,
  timeProcess,
} from "./measure.ts";

const ROUNDS = 5;

interface Cost {
  loading: number;
  frames: number[];
  triangles: number;
  drawCalls: number;
}

function show(godot: string, game: string, ...more: string[]): Cost {
  const args = [
    "--rendering-driver",
    "opengl3",
    "--audio-driver",
    "Dummy",
    "--disable-vsync",
    "--resolution",
    "960x540",
    "--path",
    game,
  ];
  const script = ["-s", resolve("bench/scene_cost.gd"), "--", "res://hills-256.tscn", ...more];
  const isHidden = process.platform === "linux" && !process.env.DISPLAY;
  return reportOf(
    isHidden ? timeProcess("xvfb-run", ["-a", godot, ...args, ...script]) : timeProcess(godot, [...args, ...script]),
  );
}

/** Compares what the same tiles and colliders cost in Godot, as merged chunks and as a GridMap. */
export function compareScenes(godot: string): Promise<void> {
  return inScratch((folder) => {
    const games = [join(folder, "chunks"), join(folder, "gridmap")];
    const imports = games.map((game, index) => {
      runBuild(terrain("hills-256"), game, "--kit", BLOB47, ...(index > 0 ? ["--gridmap"] : []));
      return timeProcess(godot, ["--headless", "--path", game, "--import"]).milliseconds;
    });
    const rounds = Array.from({ length: ROUNDS }, () => games.map((game) => show(godot, game)));
    const drawn = games.map((game) => show(godot, game, "frames"));
    const withJolt = games.map((game) => {
      writeFileSync(join(game, "override.cfg"), '[physics]\n3d/physics_engine="Jolt Physics"\n');
      return show(godot, game);
    });
    const row = (
      label: string,
      text: (value: number) => string,
      of: (cost: Cost, side: number) => number,
    ): string[] => {
      const [ours, theirs] = drawn.map(of);
      return [label, text(ours), text(theirs), ratio(theirs / ours)];
    };
    printTable("hills-256 with blob47 in Godot", [
      ["", "our scene", "GridMap", "GridMap / ours"],
      row("first import, once", duration, (_, side) => imports[side]),
      row(`load to first physics frame, median of ${ROUNDS}`, duration, (_, side) =>
        median(rounds.map((round) => round[side].loading)),
      ),
      row("the same with Jolt, once", duration, (_, side) => withJolt[side].loading),
      row("frame, all in view", duration, ({ frames }) => median(frames)),
      row("triangles drawn", count, ({ triangles }) => triangles),
      row("draw calls", count, ({ drawCalls }) => drawCalls),
    ]);
  });
}
