import { apiFailureOf, readApiError, systemClock, type Failure, type Usage } from '@plenum/core';

/** A lower count may be a gateway's placeholder. */
const SMALLEST_COUNT = 1024;
/** Tokenizers first split a text into pieces like these. Each piece takes at least one token. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Some tokenizers split a little less. */
const FEWEST_TOKENS_PER_PIECE = 0.75;
const PADDING = '\n. , . , . , . ,';
const COUNT_TRIES = 3;
const LONGEST_WAIT_MS = 60_000;

/**
 * Detects that a server dropped part of a long prompt, which only its token count shows. If that
 * count is inconclusive, `countWith` sends the prompt again with some padding.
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
  // The count may equal a context size by chance. If so, the padded prompt gets a higher count.
  const mayBeCut = isContextSize(read) && read < prompt.length;
  if (!isTooFew && !(mayBeCut && (await countAgain(countWith, signal)) <= read)) return undefined;
  return {
    code: 'PROVIDER_UNSUPPORTED',
    message: `the server cut the prompt: it read ${read} tokens of ${prompt.length} characters`,
    remedy:
      'Give the model a larger context, or give less input. As `ollama:MODEL`, Ollama gets one that fits',
  };
}

/** Retries temporary failures, since a paid reply depends on this count. */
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
