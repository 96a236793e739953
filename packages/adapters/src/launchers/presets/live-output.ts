import type { LiveOutput } from '@plenum/core';
import { listAt, textAt, valueAt } from './json-output.js';
import type { Show } from './preset.js';

/** The arguments that say what a tool is used on, best first. */
const SUBJECTS = ['command', 'file_path', 'filePath', 'pattern', 'path', 'url', 'query'];
/** Claude Code takes a JSON reply as the input of this tool. */
const REPLY_TOOL = 'StructuredOutput';

export function showTool(live: LiveOutput, name: string | undefined, input: unknown): void {
  const subject = SUBJECTS.map((key) => textAt(input, key)).find(Boolean);
  if (name !== undefined && name !== REPLY_TOOL) live.tool(name, subject);
}

/** For a CLI that prints a message only once it is whole. */
export function showMessage(live: LiveOutput, text: string | undefined): void {
  if (text) live.text(`${text}\n`);
}

/** Shows Claude Code's `stream-json` with partial messages, a form that other CLIs have adopted. */
const showStreamEvents: Show = (live) => {
  let isReply = false;
  return (line) => {
    const type = textAt(line, 'type');
    for (const block of type === 'assistant' ? listAt(line, 'message.content') : []) {
      if (textAt(block, 'type') === 'tool_use')
        showTool(live, textAt(block, 'name'), valueAt(block, 'input'));
    }
    if (type !== 'stream_event') return;
    if (textAt(line, 'event.type') === 'content_block_start')
      isReply = textAt(line, 'event.content_block.name') === REPLY_TOOL;
    const text = textAt(line, isReply ? 'event.delta.partial_json' : 'event.delta.text');
    if (text) live.text(text);
  };
};

export const STREAM_EVENTS = {
  show: showStreamEvents,
  partial: { args: ['--include-partial-messages'], type: 'stream_event' },
};
