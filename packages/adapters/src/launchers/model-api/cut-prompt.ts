import { apiFailureOf, readApiError, systemClock, type Failure, type Usage } from '@plenum/core';

/** A lower count may be a gateway's placeholder. */
const SMALLEST_COUNT = 1024;
/** Tokenizers split a text into these pieces before they look anything up. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Some tokenizers split a little less. */
const FEWEST_TOKENS_PER_PIECE = 0.75;
const PADDING = '\n. , . , . , . ,';
const COUNT_TRIES = 3;
const LONGEST_WAIT_MS = 60_000;

/**
 * A server may drop part of a prompt that exceeds its context, and tell only by its count of tokens.
 * `countWith` sends the prompt again with some more text, for a count that leaves it in doubt.
 */
export async function cutPrompt(
  prompt: string,
  { inputTokens: read = 0, cacheReadTokens = 0, cacheWriteTokens = 0 }: Usage,
  countWith: (padding: string) => Promise<number | undefined>,
  signal?: AbortSignal,
): Promise<Failure | undefined> {
  // Some gateways leave the cached part out of the input.
  const most = read + cacheReadTokens + cacheWriteTokens;
  const fewest = (prompt.match(PIECE)?.length ?? 0) * FEWEST_TOKENS_PER_PIECE;
  const isTooFew = read >= SMALLEST_COUNT && most < fewest;
  // A whole prompt can have such a count by chance, but then a longer one counts more.
  const mayBeCut = isContextSize(read) && read < prompt.length;
  if (!isTooFew && !(mayBeCut && (await countAgain(countWith, signal)) <= read)) return undefined;
  return {
    code: 'PROVIDER_UNSUPPORTED',
    message: `the server cut the prompt: it read ${read} tokens of ${prompt.length} characters`,
    remedy:
      'Give the model a larger context, or give less input. As `ollama:MODEL`, Ollama gets one that fits',
  };
}

/** A paid reply waits for this count, so a passing failure is waited out. */
async function countAgain(
  countWith: (padding: string) => Promise<number | undefined>,
  signal?: AbortSignal,
): Promise<number> {
  for (let tries = 1; ; tries++) {
    try {
      return (await countWith(PADDING)) ?? 0;
    } catch (error) {
      const read = readApiError(error);
      const kind = apiFailureOf(read) ?? 'unavailable';
      // A server that refuses the longer prompt has not cut the shorter one.
      if (kind === 'too-long') return Infinity;
      const wait = read.retryAfterMs ?? 1000 * tries;
      const passes = (kind === 'rate-limit' || kind === 'unavailable') && wait <= LONGEST_WAIT_MS;
      if (!passes || tries === COUNT_TRIES || signal?.aborted) throw error;
      await systemClock.sleep(wait, signal);
    }
  }
}

/** Servers cut to within a token or two of their context, or of half of it. */
function isContextSize(tokens: number): boolean {
  const sizes = [tokens - 2, tokens - 1, tokens, tokens + 1];
  return sizes.some((size) => size === 256 || size === 512 || (size > 0 && size % 1024 === 0));
}
