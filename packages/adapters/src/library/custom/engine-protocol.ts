import { askForJson, isObject, paragraphs, pending, readJsonReply } from '@plenum/core';
import type { Json, Protocol, TurnDefinition, TurnPlan, TurnTask } from '@plenum/core';
import type { AnyMachineSnapshot, AnyStateMachine } from 'xstate';
import { compileSchema } from '../../system/compile-schema.js';
import type { ProtocolDefinition, TaskScope, TurnSpec } from './definition.js';

export interface CustomPorts {
  input: Json;
  hasProject: boolean;
}

type AnyTurn = (
  task: TurnTask,
  scope: TaskScope<unknown>,
) => TurnSpec<unknown> | Promise<TurnSpec<unknown>>;

/** A user's definition in the engine's terms. */
export function engineProtocol<TMachine extends AnyStateMachine>(
  definition: ProtocolDefinition<TMachine>,
): Protocol<AnyMachineSnapshot, CustomPorts> {
  const turns = Object.entries(definition.turns as Record<string, AnyTurn>);
  return {
    name: definition.name,
    machine: definition.machine,
    pending,
    phase: phaseOf,
    turns: Object.fromEntries(turns.map(([kind, turn]) => [kind, engineTurn(turn)])),
    load: ({ input }) => input,
    publish: async (task, scope) => definition.publish?.(task, scope),
  };
}

function engineTurn(turn: AnyTurn): TurnDefinition<unknown, CustomPorts> {
  return async (task, scope): Promise<TurnPlan> => {
    const spec = await turn(task, scope);
    const schema = spec.schema && (await compileSchema(spec.schema));
    const reads = spec.readsProject === true && scope.ports.hasProject;
    return {
      prompt: paragraphs(spec.prompt, schema && askForJson(schema)),
      data: spec.data ?? {},
      access: reads ? 'read' : 'none',
      view: { source: { type: reads ? 'project' : 'empty' } },
      schema: spec.schema,
      timeoutMs: spec.timeoutMs,
      accept({ text, recorded }) {
        const json = schema && readJsonReply(text, schema, { recorded });
        return json?.ok === false ? json : spec.accept({ text, json: json?.value });
      },
    };
  };
}

/** The top-level state, and the context's `round` if it has one. */
function phaseOf(snapshot: AnyMachineSnapshot): { phase: string; round: number } {
  const { value, context } = snapshot as { value: unknown; context: unknown };
  return {
    phase: isObject(value) ? Object.keys(value).join() : String(value),
    round: isObject(context) && typeof context.round === 'number' ? context.round : 1,
  };
}
