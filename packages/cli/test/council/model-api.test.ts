import path from 'node:path';
import { expect, test } from '@jest/globals';
import { KEY, mockModel, playCouncil } from '../../../adapters/test/model-api/mock.js';
import { scratchProject } from '../support/project.js';

test('the built command seats model APIs by name and by a base URL in config', async () => {
  const { url, asked } = await mockModel(playCouncil);
  const project = scratchProject({ git: false });
  project.write(
    path.join(project.env.PARLEY_HOME, 'agents.toml'),
    `[agents.local]\nbase_url = "${url}/v1"\nmodel = "small"\n`,
  );
  const env = {
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_API_KEY: KEY,
    OPENAI_API_KEY: 'not-for-local',
    OLLAMA_HOST: url,
  };
  const agents = 'anthropic:claude-haiku-4-5,ollama:qwen3:8b,local';
  const { code, stdout, stderr } = await project.start(['council', 'Queue?', '--agents', agents], {
    env,
  }).done;
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/5 of 5 seats agreed[^]*11 calls.*cost unknown/),
  ]);
  expect(new Set(asked.map(({ body }) => body.model))).toEqual(
    new Set(['claude-haiku-4-5', 'qwen3:8b', 'small']),
  );
  expect(JSON.stringify(asked)).not.toContain('not-for-local');
  expect(stdout + stderr).not.toContain(KEY);
});
