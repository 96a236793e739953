import type { AnyStateMachine, AnyStateNode, AnyTransitionDefinition } from 'xstate';

/** A guard as XState keeps it: a name, a name with parameters, a function, or `and`, `or`, `not`. */
type Guard = string | { type?: string; name?: string; guards?: Guard[] };

/** A machine as a Mermaid state diagram. Each arrow carries the guard that it needs. */
export function mermaidChart({ root }: AnyStateMachine): string {
  return ['stateDiagram-v2', ...inside(root)].join('\n');
}

/** Mermaid draws an arrow properly only in the innermost state that holds both of its ends. */
function inside(parent: AnyStateNode): string[] {
  const children: AnyStateNode[] = Object.values(parent.states);
  const entered = parent.type === 'parallel' ? children : parent.initial.target;
  return [
    ...children.flatMap(declare),
    ...entered.map((child) => `[*] --> ${idOf(child)}`),
    ...descendants(parent).flatMap((source) => arrows(source, parent)),
    ...children.filter(({ type }) => type === 'final').map((child) => `${idOf(child)} --> [*]`),
  ].map((line) => `  ${line}`);
}

function declare(state: AnyStateNode): string[] {
  const head = `state "${state.key}" as ${idOf(state)}`;
  return Object.keys(state.states).length === 0 ? [head] : [`${head} {`, ...inside(state), '}'];
}

export function transitionsOf(state: AnyStateNode): AnyTransitionDefinition[] {
  return [...(state.always ?? []), ...[...state.transitions.values()].flat()];
}

function arrows(source: AnyStateNode, scope: AnyStateNode): string[] {
  return transitionsOf(source).flatMap(({ target = [], guard, eventType }) => {
    const event = String(eventType).replace(/^xstate\.done.*/, 'done');
    const label = [event, guard === undefined ? '' : wording(guard as Guard)].join(' ').trim();
    return target
      .filter((end) => holderOfBoth(source, end) === scope)
      .map((end) => `${idOf(source)} --> ${idOf(end)}${label && `: ${label}`}`);
  });
}

function wording(guard: Guard, isNested = false): string {
  if (typeof guard === 'string') return guard;
  // A bundler may have numbered the function's name.
  const name = guard.type ?? guard.name?.replace(/(?<!\d)\d+$/, '') ?? '';
  const parts = guard.guards?.map((part) => wording(part, true));
  if (!parts) return name;
  if (name === 'not') return `not ${parts.join('')}`;
  return isNested ? `(${parts.join(` ${name} `)})` : parts.join(` ${name} `);
}

function holderOfBoth(source: AnyStateNode, target: AnyStateNode): AnyStateNode | undefined {
  return ancestors(source).find((state) => ancestors(target).includes(state));
}

export function ancestors({ parent }: AnyStateNode): AnyStateNode[] {
  return parent ? [parent, ...ancestors(parent)] : [];
}

export function descendants(state: AnyStateNode): AnyStateNode[] {
  const children: AnyStateNode[] = Object.values(state.states);
  return children.flatMap((child) => [child, ...descendants(child)]);
}

function idOf({ path }: AnyStateNode): string {
  return path.join('_').replace(/\W/g, '_');
}
