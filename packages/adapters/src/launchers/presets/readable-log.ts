import type { LiveOutput } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { findPreset } from './index.js';
import { listAt, textAt, valueAt } from './json-output.js';
import { showMessage } from './live-output.js';

/** Turns each line that this adapter's program logged on stdout into its text and tool calls. */
export function readableLog(adapter: string, live: LiveOutput): (line: string) => void {
  const { read, show, partial } = findPreset(adapter) ?? {};
  const showEvent = show?.(live);
  // Such a CLI prints only a final report. Skip it, since the reply is logged separately.
  const onlyReports = read && !show;
  return (line) => {
    const event = line.startsWith('{') ? parseJson(line) : undefined;
    // Any adapter may have been launched over ACP.
    if (textAt(event, 'jsonrpc')) showUpdate(live, valueAt(event, 'params.update'));
    else if (showEvent && event !== undefined) {
      // The log has no partial messages, so take the text from the complete ones.
      const isWhole = partial && textAt(event, 'type') === 'assistant';
      for (const block of isWhole ? listAt(event, 'message.content') : [])
        showMessage(live, textAt(block, 'text'));
      showEvent(event);
    } else if (!onlyReports) showMessage(live, line);
  };
}

function showUpdate(live: LiveOutput, update: unknown): void {
  const type = textAt(update, 'sessionUpdate');
  if (type === 'agent_message_chunk') live.text(textAt(update, 'content.text') ?? '');
  if (type === 'tool_call') live.tool(textAt(update, 'kind') ?? 'other', textAt(update, 'title'));
}
