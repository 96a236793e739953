import type { Failure, Usage } from '@plenum/core';

/** A lower count is a gateway's placeholder, unless it is exactly the size of a context. */
const SMALLEST_COUNT = 1024;
const SMALLEST_CONTEXT = 256;
/** Tokenizers split a text into these pieces before they look anything up. */
const PIECE = /[^\s\p{L}\p{N}]?[\p{L}\p{M}]+|\p{N}{1,3}|[^\s\p{L}\p{N}]+/gu;
/** Some tokenizers split a little less. */
const FEWEST_TOKENS_PER_PIECE = 0.75;
const USUAL_CHARACTERS_PER_TOKEN = 3.5;

/** A server may drop part of a prompt that exceeds its context, and tell only by its count of tokens. */
export function cutPrompt(prompt: string, usage: Usage = {}): Failure | undefined {
  const { inputTokens: read = 0, cacheReadTokens = 0, cacheWriteTokens = 0 } = usage;
  // Some gateways leave the cached part out of the input.
  const most = read + cacheReadTokens + cacheWriteTokens;
  const fewest = (prompt.match(PIECE)?.length ?? 0) * FEWEST_TOKENS_PER_PIECE;
  const isCut =
    (read >= SMALLEST_COUNT && most < fewest) ||
    (fillsContext(read) && most < prompt.length / USUAL_CHARACTERS_PER_TOKEN);
  if (!isCut) return undefined;
  return {
    code: 'PROVIDER_UNSUPPORTED',
    message: `the server cut the prompt: it read ${read} tokens of ${prompt.length} characters`,
    remedy:
      'Give the model a larger context, or give less input. As `ollama:MODEL`, Ollama gets one that fits',
  };
}

/** A small cut shows only as a count that is a usual size of context, or one less. */
function fillsContext(tokens: number): boolean {
  return [tokens, tokens + 1].some(
    (size) => size >= SMALLEST_CONTEXT && Number.isInteger(Math.log2(size)),
  );
}
