/**
 * Numbers the variants of one mask. Each keeps the number that Blender gave it, so that removing one moves none, and the
 * lowest is the plain one, which has 0. If the names have masks in them, the order in which they come does not matter.
 * Other variants, such as those of the built-in kits, are numbered in their kit's order.
 */
export function copyNumbers(names: readonly string[]): number[] {
  const wanted = names.map((name) => Number(/\.(\d{3})$/.exec(name)?.[1] ?? 0));
  const keys = names.every((name) => /\d/.test(name)) ? names : [...names.keys()];
  const byKey = (a: number, b: number): number => Number(keys[a] > keys[b]) - Number(keys[a] < keys[b]);
  const order = [...names.keys()].sort((a, b) => wanted[a] - wanted[b] || byKey(a, b));
  wanted[order[0]] = 0;
  const numbers: number[] = [];
  let spare = 0;
  for (const index of order) {
    while (wanted.includes(spare) || numbers.includes(spare)) spare++;
    numbers[index] = numbers.includes(wanted[index]) ? spare : wanted[index];
  }
  return numbers;
}
