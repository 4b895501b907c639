import type { VNode } from "preact";
import { DiagonalKit } from "../../assets/kits/diagonals/diagonal-kit.ts";
import { isPlainGround } from "../../assets/kits/diagonals/families.ts";
import type { LoadedFamily } from "../../assets/kits/families.ts";
import { Check, Row } from "../ui/controls.tsx";

interface DiagonalsRowProps {
  family: LoadedFamily;
  onChange(diagonals: boolean): void;
}

/** Turns a family's diagonal edges on and off. Ground that cannot have them says why, and other such kits show nothing. */
export function DiagonalsRow({ family: { kit, diagonals = false }, onChange }: DiagonalsRowProps): VNode | null {
  const obstacle = DiagonalKit.of(kit).obstacle();
  if (obstacle && !diagonals && !isPlainGround(kit)) return null;
  const note = obstacle
    ? `This kit cannot have them: ${obstacle}.`
    : "An edge that goes in steps becomes a slanting line. The corners of a rectangle stay.";
  return (
    <Row label="Edges" note={note}>
      <Check label="Diagonal edges" checked={diagonals} onChange={onChange} />
    </Row>
  );
}
