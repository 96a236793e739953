import { Readable, Writable } from 'node:stream';
import { client, ndJsonStream, PROTOCOL_VERSION } from '@agentclientprotocol/sdk';
import { MessageTooLargeError, RequestError } from '@agentclientprotocol/sdk';
import type {
  ClientContext,
  NewSessionResponse,
  PromptResponse,
  SessionUpdate,
  ToolCallUpdate,
} from '@agentclientprotocol/sdk';
import {
  LIMITS,
  type Access,
  type Failure,
  type LaunchResult,
  type LiveOutput,
} from '@plenum/core';
import { complaintFailure } from '../command/outcome.js';
import { knownUsage } from '../presets/json-output.js';
import { answerWith, permits } from './permissions.js';

const AUTH_REQUIRED = -32000;
/**
 * The limit for one message, which is buffered whole and may repeat a reply or a file several
 * times.
 */
const MESSAGE_MIB = 16;

export interface SessionPlan {
  prompt: string;
  access: Access;
  cwd: string;
  login: string;
  /** Choices that the program's arguments did not carry. */
  model?: string;
  effort?: string;
  live?: LiveOutput;
}

/** Runs an ACP session with one prompt. Resolves to `undefined` if the agent disconnects early. */
export async function runSession(
  stdin: Writable,
  stdout: Readable,
  plan: SessionPlan,
): Promise<LaunchResult | undefined> {
  const progress = new Progress();
  const app = client({ name: 'plenum' })
    .onNotification('session/update', ({ params: { update } }) => {
      progress.add(update);
      if (plan.live) show(plan.live, update);
    })
    .onRequest('session/request_permission', ({ params: { toolCall, options } }) =>
      answerWith(options, permits(plan.access, plan.cwd, progress.describe(toolCall))),
    );
  const stream = ndJsonStream(
    Writable.toWeb(stdin),
    Readable.toWeb(stdout) as ReadableStream<Uint8Array>,
    { maxMessageBytes: MESSAGE_MIB * 2 ** 20 },
  );
  try {
    return await app.connectWith(stream, async (agent) => {
      await agent.request('initialize', {
        protocolVersion: PROTOCOL_VERSION,
        clientCapabilities: {},
      });
      const session = await agent.request('session/new', { cwd: plan.cwd, mcpServers: [] });
      if (!(await choose(agent, session, 'model', plan.model)))
        return { text: '', failure: NO_MODEL_CHOICE };
      await choose(agent, session, 'thought_level', plan.effort);
      const prompt = [{ type: 'text' as const, text: plan.prompt }];
      const response = await agent.request<PromptResponse>('session/prompt', {
        sessionId: session.sessionId,
        prompt,
      });
      // Updates that arrived together with the response may not have been handled yet.
      await new Promise((resolve) => setImmediate(resolve));
      return progress.result(response);
    });
  } catch (error) {
    if (error instanceof MessageTooLargeError) return { text: '', failure: ENDLESS_MESSAGE };
    if (!(error instanceof RequestError)) return undefined;
    const message = `${error.message} ${error.data ? JSON.stringify(error.data) : ''}`;
    const httpStatus = error.code >= 400 && error.code < 600 ? error.code : undefined;
    const status = error.code === AUTH_REQUIRED ? 401 : httpStatus;
    return { text: '', failure: complaintFailure({ message, status }, plan.login) };
  }
}

const ENDLESS_MESSAGE: Failure = {
  code: 'PROVIDER_OUTPUT_CAP_EXCEEDED',
  message: `it sent a message of more than ${MESSAGE_MIB} MiB`,
  remedy: 'See what it printed with `plenum logs`',
};

const NO_MODEL_CHOICE: Failure = {
  code: 'PROVIDER_UNSUPPORTED_OPTION',
  message: 'it offers no choice of model over ACP',
  remedy: 'Put its model flag and `{model}` into `acp_args`, or unset the model',
};

/** Sets an option of the session. Returns `false` if the agent does not offer that option. */
async function choose(
  agent: ClientContext,
  { sessionId, configOptions }: NewSessionResponse,
  category: string,
  value: string | undefined,
): Promise<boolean> {
  if (value === undefined) return true;
  const option = configOptions?.find((offered) => offered.category === category);
  if (option)
    await agent.request('session/set_config_option', { sessionId, configId: option.id, value });
  return option !== undefined;
}

function show(live: LiveOutput, update: SessionUpdate): void {
  if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text')
    live.text(update.content.text);
  if (update.sessionUpdate === 'tool_call') live.tool(update.kind ?? 'other', update.title);
}

/** What the agent has said and announced so far. */
class Progress {
  readonly #calls = new Map<string, ToolCallUpdate>();
  #text = '';
  #costUsd: number | undefined;

  add(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      // Stop collecting past the size limit: such a reply is rejected anyway.
      if (this.#text.length <= LIMITS.replyBytes) this.#text += update.content.text;
    } else if (update.sessionUpdate === 'tool_call') {
      // The reply is what follows the last tool call.
      this.#text = '';
      const { toolCallId, kind, locations } = update;
      this.#calls.set(toolCallId, { toolCallId, kind, locations });
    } else if (update.sessionUpdate === 'usage_update' && update.cost?.currency === 'USD') {
      this.#costUsd = update.cost.amount;
    }
  }

  /** Fills in what a permission request left out, from the earlier announcement of that call. */
  describe(call: ToolCallUpdate): ToolCallUpdate {
    const announced = this.#calls.get(call.toolCallId);
    return {
      ...call,
      kind: call.kind ?? announced?.kind,
      locations: call.locations ?? announced?.locations,
    };
  }

  result({ stopReason }: PromptResponse): LaunchResult {
    const reply = { text: this.#text, usage: knownUsage({ costUsd: this.#costUsd }) };
    if (stopReason === 'end_turn') return reply;
    const cutShort = stopReason === 'max_tokens' || stopReason === 'max_turn_requests';
    const code = cutShort ? 'PROVIDER_TRUNCATED' : 'PROVIDER_EXIT';
    return { ...reply, failure: { code, message: `it stopped early (${stopReason})` } };
  }
}
