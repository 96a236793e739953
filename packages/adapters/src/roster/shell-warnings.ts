import type { AgentSpec } from '@plenum/core';
import { findPreset } from '../launchers/presets/index.js';
import type { Project } from './places.js';

/** Says which agents lack the shell that the user may expect, or cannot be given the network. */
export async function shellWarnings(
  specs: readonly AgentSpec[],
  { env }: Project,
  allowNetwork = false,
): Promise<string[]> {
  const warnings = specs.map(async ({ id, adapter, launch, values }) => {
    const preset = launch === 'preset' && !values.headless ? findPreset(adapter) : undefined;
    if (preset?.sandboxRemedy && !(await preset.canSandbox?.({ ...env, ...values.env }))) {
      return `${id} cannot run tests or any other command, since its sandbox does not work here. ${preset.sandboxRemedy}.`;
    }
    const isAsked = values.allowNetwork === true || (allowNetwork && launch !== 'manual');
    if (!isAsked || preset?.canSandbox) return [];
    return `Allowing the network changes nothing for ${id}: Plenum gives it no sandboxed shell.`;
  });
  return (await Promise.all(warnings)).flat();
}
