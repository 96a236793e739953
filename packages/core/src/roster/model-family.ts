/**
 * Each row has a pattern for a model's name, the family that the roster shows, the maker, and the
 * product line if that differs from the family.
 */
const FAMILIES: readonly (readonly [RegExp, family: string, company: string, line?: string])[] = [
  [/^(?:claude.*)?opus/, 'Claude Opus', 'Anthropic', 'Claude'],
  [/^(?:claude.*)?sonnet/, 'Claude Sonnet', 'Anthropic', 'Claude'],
  [/^(?:claude.*)?haiku/, 'Claude Haiku', 'Anthropic', 'Claude'],
  [/^claude/, 'Claude', 'Anthropic'],
  [/^gpt/, 'GPT', 'OpenAI'],
  [/^o[134](?![a-z\d])/, 'OpenAI o-series', 'OpenAI', 'GPT'],
  [/^gemini/, 'Gemini', 'Google'],
  [/^gemma/, 'Gemma', 'Google'],
  [/^glm/, 'GLM', 'Zhipu AI'],
  [/^grok/, 'Grok', 'xAI'],
  [/^kimi/, 'Kimi', 'Moonshot AI'],
  [/^k\d/, 'Kimi K', 'Moonshot AI', 'Kimi'],
  [/^inkling/, 'Inkling', 'Thinking Machines Lab'],
  [/^qwen/, 'Qwen', 'Alibaba'],
  [/^deepseek/, 'DeepSeek', 'DeepSeek'],
  [/^(?:meta-)?llama/, 'Llama', 'Meta'],
  [/^(?:mistral|mixtral|codestral|devstral)/, 'Mistral', 'Mistral AI'],
];

const COMPANY_BY_NAMESPACE = new Map([
  ['anthropic', 'Anthropic'],
  ['openai', 'OpenAI'],
  ['xai', 'xAI'],
  ['x-ai', 'xAI'],
  ['google', 'Google'],
  ['moonshot', 'Moonshot AI'],
  ['moonshotai', 'Moonshot AI'],
  ['kimi-code', 'Moonshot AI'],
  ['zhipu', 'Zhipu AI'],
  ['z-ai', 'Zhipu AI'],
]);

/** What each vendor's own CLI runs when it is given no model. */
const LINE_BY_ADAPTER = new Map([
  ['claude', 'Claude'],
  ['codex', 'GPT'],
  ['gemini', 'Gemini'],
  ['qwen', 'Qwen'],
  ['kimi', 'Kimi'],
]);

/** The value of `model` or `effort` that leaves the choice to the CLI. */
export const CLI_DEFAULT = 'cli-default';

/** A model's family and maker, from its name alone. A gateway's prefix in the name is ignored. */
export function describeModel(model: string | undefined) {
  const { namespaces, known } = lookUp(model ?? '');
  const named = namespaces.map((name) => COMPANY_BY_NAMESPACE.get(name)).findLast(Boolean);
  return { family: known?.[1], company: named ?? known?.[2] };
}

/**
 * The family by which diversity is judged: `Claude`, `GPT`, `Gemini`. Sizes of one line share
 * their blind spots, so they count as one. A model of no known line is a family of its own.
 * Without a model, a vendor's CLI stands for that vendor's line. Otherwise `undefined`: unknown.
 */
export function modelFamily(model: string | undefined, adapter?: string): string | undefined {
  const ofAdapter = LINE_BY_ADAPTER.get(adapter ?? '');
  if (!model || model === CLI_DEFAULT) return ofAdapter;
  const { name, known } = lookUp(model);
  return known?.[3] ?? known?.[1] ?? ofAdapter ?? name;
}

function lookUp(model: string) {
  const namespaces = model.trim().toLowerCase().split('/');
  const name = namespaces.pop() ?? '';
  return { name, namespaces, known: FAMILIES.find(([pattern]) => pattern.test(name)) };
}
