/** Reads the low `bits` of `value` as two's complement. On a difference, that is the short way round. */
export function signed(value: number, bits: number): number {
  return (value << (32 - bits)) >> (32 - bits);
}
