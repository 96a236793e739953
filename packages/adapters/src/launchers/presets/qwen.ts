import { STREAM_EVENTS } from './live-output.js';
import { definePreset, writes } from './preset.js';
import { readResultEvent } from './result-event.js';
import { allowNoMcpServer } from './user-config.js';

export const qwenPreset = definePreset({
  name: 'qwen',
  testedWith: '0.24.4',
  login: 'Run `qwen`, and give /auth an API key or a Coding Plan',
  billedKeys: ['OPENAI_API_KEY', 'DASHSCOPE_API_KEY'],
  writeFlags: [
    ['write_file(./**)'],
    ['--approval-mode', 'auto-edit'],
    ['--approval-mode', 'yolo'],
    ['--yolo'],
  ],
  acpArgs: ['--acp', '--approval-mode', 'default', '-m', '{model}'],
  invoke: ({ access }) => ({
    args: [
      ...['-o', 'stream-json', '--approval-mode', 'default', '-m', '{model}'],
      // Its auto-edit mode would also write outside the workspace.
      ...(writes(access) ? ['--allowed-tools', 'write_file(./**)', 'edit(./**)'] : []),
    ],
  }),
  deniesShell: true,
  withoutMcp: allowNoMcpServer,
  read: ({ stdout }) => readResultEvent(stdout, 'structured_result'),
  ...STREAM_EVENTS,
});
