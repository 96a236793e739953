// These follow their CLIs' documented arguments. None has been run against the real program.
import { jsonLines, listAt, textAt } from './json-output.js';
import { definePreset, EVERY_ACCESS, writes } from './preset.js';
import { readResultEvent } from './result-event.js';

const WRITING = EVERY_ACCESS.filter(writes);

export const cursorPreset = definePreset({
  name: 'cursor',
  commands: ['cursor-agent'],
  login: 'Run `cursor-agent login`',
  billedKeys: ['CURSOR_API_KEY'],
  writeFlags: [['--force'], ['-f'], ['--yolo']],
  bypassFor: WRITING,
  acpArgs: ['acp'],
  invoke: ({ access }) => ({
    args: [
      ...['--print', '--trust', '--output-format', 'json', '--model', '{model}'],
      ...(writes(access) ? ['--force'] : ['--mode', 'ask']),
    ],
  }),
  read: ({ stdout }) => readResultEvent(stdout, 'structured_output'),
});

export const kimiPreset = definePreset({
  name: 'kimi',
  promptMode: 'arg',
  login: 'Run `kimi login`',
  billedKeys: ['KIMI_API_KEY'],
  writeFlags: [['-p'], ['--yolo']],
  // Its one-shot mode approves every tool.
  bypassFor: EVERY_ACCESS,
  acpArgs: ['acp'],
  invoke: () => ({ args: ['--output-format', 'stream-json', '-m', '{model}', '-p', '{prompt}'] }),
  read({ stdout }) {
    const reply = jsonLines(stdout).findLast((event) => textAt(event, 'role') === 'assistant');
    const parts = listAt(reply, 'content').flatMap((part) => textAt(part, 'text') ?? []);
    return reply === undefined ? undefined : { text: textAt(reply, 'content') ?? parts.join('') };
  },
});

export const hermesPreset = definePreset({
  name: 'hermes',
  promptMode: 'arg',
  efforts: ['low', 'medium', 'high'],
  login: 'Run `hermes setup`',
  billedKeys: ['OPENROUTER_API_KEY'],
  writeFlags: [['--yolo']],
  bypassFor: EVERY_ACCESS,
  acpArgs: ['acp'],
  invoke: () => ({
    args: [
      '--yolo',
      '--oneshot',
      '{prompt}',
      '--model',
      '{model}',
      '--reasoning',
      '{effort}',
      '--accept-hooks',
    ],
  }),
});

export const agyPreset = definePreset({
  name: 'agy',
  promptMode: 'arg',
  login: 'Run `agy` and sign in',
  writeFlags: [['--dangerously-skip-permissions']],
  bypassFor: WRITING,
  invoke: ({ access }) => ({
    args: [
      ...['--print-timeout', '30m', ...(writes(access) ? ['--dangerously-skip-permissions'] : [])],
      ...['--model', '{model}', '--add-dir', '{root}', '--print', '{prompt}'],
    ],
  }),
});

export const zcodePreset = definePreset({
  name: 'zcode',
  promptMode: 'arg',
  login: 'Run `zcode` and sign in',
  writeFlags: [['--mode', 'yolo']],
  bypassFor: EVERY_ACCESS,
  invoke: () => ({ args: ['--prompt={prompt}', '--mode', 'yolo', '--cwd', '{root}'] }),
});
