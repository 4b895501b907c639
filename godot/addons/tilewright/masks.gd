@tool
extends RefCounted
## A mask says which of a cell's eight neighbours on its own floor are painted. North is -Z.

## N, NE, E, SE, S, SW, W and NW: clockwise, so that a quarter turn moves each bit on by two.
const BITS: Array[int] = [2, 4, 16, 128, 64, 32, 8, 1]
const STEPS: Array[Vector3i] = [
	Vector3i(0, 0, -1), Vector3i(1, 0, -1), Vector3i(1, 0, 0), Vector3i(1, 0, 1),
	Vector3i(0, 0, 1), Vector3i(-1, 0, 1), Vector3i(-1, 0, 0), Vector3i(-1, 0, -1),
]
const SIDES: int = 2 | 16 | 64 | 8


## Clears each corner bit whose two sides are not both set, which leaves one of the 47 masks.
static func reduce(neighbours: int) -> int:
	var mask: int = neighbours & SIDES
	for corner: int in range(1, 8, 2):
		var sides: int = BITS[corner - 1] | BITS[(corner + 1) % 8]
		if (neighbours & sides) == sides:
			mask |= neighbours & BITS[corner]
	return mask


## The mask after some quarter turns clockwise, seen from above.
static func turn(mask: int, quarters: int) -> int:
	var turned: int = 0
	for index: int in 8:
		if mask & BITS[index]:
			turned |= BITS[(index + quarters * 2) % 8]
	return turned


## How badly an item for one mask serves another. A wrong side is worse than four wrong corners. A side too few leaves
## a gap, which is worse than one too many. A straight piece is the best stand-in for an end.
static func distance(given: int, wanted: int) -> int:
	var sum: int = 0
	for bit: int in BITS:
		if not (given ^ wanted) & bit:
			continue
		if not bit & SIDES:
			sum += 1
		elif wanted & bit:
			sum += 7
		else:
			sum += 5 if wanted & turn(bit, 2) else 6
	return sum
