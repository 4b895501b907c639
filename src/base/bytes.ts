export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}

/** Gathers a little-endian file as a list of pieces, without copying them. */
export class ByteWriter {
  readonly pieces: Uint8Array[] = [];
  length = 0;

  bytes(view: ArrayBufferView): void {
    if (view.byteLength > 0) this.pieces.push(bytesOf(view));
    this.length += view.byteLength;
  }

  /** Adds the bytes, and then zeros up to a multiple of four bytes. */
  padded(view: ArrayBufferView): void {
    this.bytes(view);
    this.bytes(new Uint8Array(-view.byteLength & 3));
  }

  words(...values: number[]): void {
    this.bytes(Uint32Array.from(values));
  }

  text(text: string): void {
    this.bytes(new TextEncoder().encode(text));
  }
}

export function concatenate(pieces: readonly Uint8Array[]): Uint8Array {
  const whole = new Uint8Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** How many bytes are passed to `String.fromCharCode` at once, since a call takes only so many arguments. */
const BATCH = 8192;

export function toBase64(bytes: Uint8Array): string {
  let text = "";
  for (let at = 0; at < bytes.length; at += BATCH)
    text += Reflect.apply(String.fromCharCode, undefined, bytes.subarray(at, at + BATCH));
  return btoa(text);
}

/** Throws for text that is not base64. */
export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
}
