import { StringDecoder } from 'node:string_decoder';

/** Counts one output stream, passes it on as text, and keeps only its end. */
export class OutputTail {
  bytes = 0;
  readonly #chunks: Buffer[] = [];
  readonly #decoder = new StringDecoder('utf8');
  #heldBytes = 0;

  constructor(
    private readonly keepBytes: number,
    private readonly onText?: (text: string) => void,
  ) {}

  get clipped(): boolean {
    return this.bytes > this.keepBytes;
  }

  add(chunk: Buffer): void {
    this.bytes += chunk.length;
    this.#heldBytes += chunk.length;
    this.#chunks.push(chunk);
    while (this.#heldBytes - (this.#chunks[0]?.length ?? 0) > this.keepBytes) {
      this.#heldBytes -= this.#chunks.shift()?.length ?? 0;
    }
    this.onText?.(this.#decoder.write(chunk));
  }

  text(): string {
    const held = Buffer.concat(this.#chunks);
    if (!this.clipped && held[0] === 0xff && held[1] === 0xfe) return held.toString('utf16le', 2);
    return held.toString('utf8', Math.max(0, held.length - this.keepBytes));
  }
}
