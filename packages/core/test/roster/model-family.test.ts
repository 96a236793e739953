import { expect, test } from '@jest/globals';
import { describeModel, modelFamily } from '@plenum/core';

test.each([
  ['litellm/xai/grok-4.5', 'Grok', 'xAI'],
  ['glm-5p2', 'GLM', 'Zhipu AI'],
  ['claude-opus-4-8[1m]', 'Claude Opus', 'Anthropic'],
  ['sonnet', 'Claude Sonnet', 'Anthropic'],
  ['Gemini 3.6 Flash (High)', 'Gemini', 'Google'],
  ['kimi-code/k3', 'Kimi K', 'Moonshot AI'],
  ['o3-mini', 'OpenAI o-series', 'OpenAI'],
  ['openrouter/openai/something-new', undefined, 'OpenAI'],
  ['litellm/m1', undefined, undefined],
])('%s is of the family %s, by %s', (model, family, company) => {
  expect(describeModel(model)).toEqual({ family, company });
});

test('for diversity, the sizes of one line are one family', () => {
  const families = [
    modelFamily('opus'),
    modelFamily('claude-haiku-4'),
    modelFamily(undefined, 'claude'),
  ];
  expect(families).toEqual(['Claude', 'Claude', 'Claude']);
});

test("a known model outweighs its CLI's vendor, and nothing is made up for the rest", () => {
  expect(modelFamily('glm-5', 'claude')).toBe('GLM');
  expect(modelFamily('m1', 'mine')).toBe('m1');
  expect(modelFamily('cli-default', 'opencode')).toBeUndefined();
});
