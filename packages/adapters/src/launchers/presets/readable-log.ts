import type { LiveOutput } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { findPreset } from './index.js';
import { listAt, textAt, valueAt } from './json-output.js';
import { showMessage } from './live-output.js';

/** Turns each line that this adapter's program logged on stdout into its text and tool calls. */
export function readableLog(adapter: string, live: LiveOutput): (line: string) => void {
  const { read, show, partial } = findPreset(adapter) ?? {};
  const showEvent = show?.(live);
  // A report that comes whole at the end holds only the reply, which is logged by itself.
  const onlyReports = read && !show;
  return (line) => {
    const event = line.startsWith('{') ? parseJson(line) : undefined;
    // Any adapter may have been launched over ACP.
    if (textAt(event, 'jsonrpc')) showUpdate(live, valueAt(event, 'params.update'));
    else if (showEvent && event !== undefined) {
      // A log has whole messages, and not the pieces that are shown live.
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
