import { isObject, LIMITS, messageOf, UsageError } from '@plenum/core';
import type { Tool } from 'ai';
import type { CallOptions, Message, ToolCall } from './complete.js';

/** A tool as the AI SDK's `tool()` makes it. It runs in your process, with your permissions. */
export interface ToolLike {
  description?: string;
  /** A Zod schema, a Standard Schema, or the SDK's `jsonSchema()`. */
  inputSchema: unknown;
  execute?: (input: never, options: never) => unknown;
}

export interface Toolbox {
  offered: CallOptions['tools'];
  /** Runs a tool. An error becomes the call's result, so that the model can react to it. */
  run(call: ToolCall, messages: Message[], signal: AbortSignal): Promise<ToolResult>;
}

type ToolResult = Extract<
  Extract<Message, { role: 'tool' }>['content'][number],
  { type: 'tool-result' }
>;

/** Nobody is there to approve a call or to hand in its result, so a tool must run by itself. */
export function checkTools(model: string, tools: Readonly<Record<string, ToolLike>> = {}): void {
  for (const [name, tool] of Object.entries<unknown>(tools)) {
    const { execute, inputSchema, needsApproval, type } = isObject(tool) ? tool : {};
    const runsAlone = typeof execute === 'function' && !needsApproval && type !== 'provider';
    if (runsAlone && inputSchema) continue;
    throw new UsageError('INVALID_AGENT', `The tool "${name}" of ${model} cannot be used.`, {
      next: 'Give a tool of your own with `inputSchema` and `execute`, and no `needsApproval`.',
    });
  }
}

export async function openToolbox(given: Readonly<Record<string, ToolLike>>): Promise<Toolbox> {
  const { asSchema } = await import('./tool-schema.js');
  const tools = Object.entries(given as Record<string, Tool<unknown, unknown>>).map(
    ([name, tool]) => ({ name, tool, schema: asSchema(tool.inputSchema) }),
  );
  const offered: CallOptions['tools'] = await Promise.all(
    tools.map(async ({ name, tool: { description, strict, providerOptions }, schema }) => {
      const inputSchema = await schema.jsonSchema;
      return { type: 'function' as const, name, description, inputSchema, strict, providerOptions };
    }),
  );

  async function outputOf(
    call: ToolCall,
    messages: Message[],
    abortSignal: AbortSignal,
  ): Promise<ToolResult['output']> {
    const { toolCallId, toolName } = call;
    const { tool, schema } = tools.find(({ name }) => name === toolName) ?? {};
    if (!tool || !schema) throw new Error(`There is no tool "${toolName}".`);
    if (call.malformed) throw new Error('The input is not JSON.');
    const checked = await schema.validate?.(call.input);
    if (checked && !checked.success)
      throw new Error(`The input is not valid: ${checked.error.message}`);
    const input = checked ? checked.value : call.input;
    const output = await lastOf(tool.execute?.(input, { toolCallId, messages, abortSignal }));
    if (tool.toModelOutput)
      return (await tool.toModelOutput({ toolCallId, input, output })) as ToolResult['output'];
    const value = typeof output === 'string' ? output : JSON.stringify(output ?? null);
    if (value.length > LIMITS.replyBytes) throw new Error('The result is too large. Ask for less.');
    return { type: 'text', value };
  }

  async function run(
    call: ToolCall,
    messages: Message[],
    signal: AbortSignal,
  ): Promise<ToolResult> {
    const output = await outputOf(call, messages, signal).catch((error: unknown) => ({
      type: 'error-text' as const,
      value: messageOf(error),
    }));
    return { type: 'tool-result', toolCallId: call.toolCallId, toolName: call.toolName, output };
  }

  return { offered, run };
}

/** A tool may yield results as it goes, of which the last counts. */
async function lastOf(result: unknown): Promise<unknown> {
  if (!isObject(result) || !(Symbol.asyncIterator in result)) return result;
  let last: unknown;
  for await (const value of result as unknown as AsyncIterable<unknown>) last = value;
  return last;
}
