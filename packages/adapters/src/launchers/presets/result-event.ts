import { memberSource } from '@plenum/core';
import { parseJson } from '../../system/files.js';
import { jsonLines, listAt, numberAt, ofType, sum, textAt, valueAt } from './json-output.js';
import type { Report } from './preset.js';

/** Reads Claude Code's `result` event, a form that other CLIs have adopted. */
export function readResultEvent(stdout: string, structuredKey: string): Report | undefined {
  const events = jsonLines(stdout);
  const result = ofType(events, 'result').at(-1);
  if (result === undefined) return ofType(events, 'system').length > 0 ? {} : undefined;

  const usage = {
    inputTokens: sum(
      [valueAt(result, 'usage')],
      'input_tokens',
      'cache_creation_input_tokens',
      'cache_read_input_tokens',
    ),
    outputTokens: numberAt(result, 'usage.output_tokens'),
    costUsd: numberAt(result, 'total_cost_usd'),
  };
  const text = textAt(result, 'result');
  const last = ofType(events, 'assistant').at(-1);
  if (valueAt(result, 'is_error') === true) {
    const message = text || textAt(result, 'error.message') || listAt(result, 'errors').join(' ');
    const status = numberAt(result, 'api_error_status');
    const names = [
      ...['api_error', 'terminal_reason'].map((key) => textAt(result, key)),
      textAt(last, 'error'),
      ...['api_error_type', 'error.type'].map((key) => textAt(result, key)),
    ];
    return { usage, error: message || 'it reported an error', status, names };
  }
  const structured = valueAt(result, structuredKey);
  const model = textAt(last, 'message.model');
  if (structured) {
    // Take the raw JSON text. Parsing it would hide a duplicate key, which must be refused.
    const line = stdout.split('\n').findLast((it) => textAt(parseJson(it), 'type') === 'result');
    return { text: memberSource(line ?? '', structuredKey), model, usage };
  }
  const stopReason = textAt(result, 'stop_reason') ?? textAt(last, 'message.stop_reason');
  return { text, model, usage, truncated: stopReason === 'max_tokens' };
}
