import { projectWorkspace } from '@plenum/adapters';
import { rehearseParley, type ParleyOptions } from '@plenum/adapters/library';
import type { RehearsalOptions } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

/**
 * Rehearses an idea before `paid`, an agent call that precedes the kickoff. Resolves to the result
 * of `paid`, plus the options that let `parley` reuse the rehearsal.
 */
export async function rehearseBefore<T>(
  { root, env, signal }: Context,
  options: RehearsalOptions,
  paid: () => Promise<T>,
): Promise<T & Pick<ParleyOptions, 'workspace' | 'rehearsed'>> {
  const workspace = projectWorkspace({ root, env, signal });
  try {
    const rehearsed = await rehearseParley({ ...options, workspace, signal });
    return { ...(await paid()), workspace, rehearsed };
  } catch (error) {
    await workspace.dispose();
    throw error;
  }
}
