import type { AgentSpec } from '@plenum/core';
import { findPreset } from '../launchers/presets/index.js';
import type { Project } from './places.js';
import { awaitsOptIn, effectiveOf, executableOf } from './program-settings.js';

/** How an agent will be launched, as the user is shown before anything is paid for. */
export function launchSummary(spec: AgentSpec, project: Project) {
  const { model, effort } = effectiveOf(spec);
  const isProgram = spec.launch !== 'api' && spec.launch !== 'manual';
  const cli = isProgram ? (executableOf(spec, project) ?? 'not installed') : spec.launch;
  return { cli, model, effort, backend: spec.values.backend ?? backendOf(spec, project) };
}

/** Where its prompts go: `hosted`, `local` or `unknown`. */
function backendOf({ adapter, launch, builtIn, values }: AgentSpec, { env }: Project): string {
  if (launch === 'manual') return 'unknown';
  const address = values.baseUrl ?? (adapter === 'ollama' ? env.OLLAMA_HOST || 'localhost' : '');
  if (/^(?:\w+:\/\/)?(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)/.test(address)) return 'local';
  return builtIn || address ? 'hosted' : 'unknown';
}

/** One warning for each CLI that may bill a key in the environment in place of a subscription. */
export function billingWarnings(specs: readonly AgentSpec[], { env }: Project): string[] {
  const warnings = specs.flatMap(({ adapter, launch, values }) => {
    const keys = launch === 'manual' ? [] : (findPreset(adapter)?.billedKeys ?? []);
    const set = keys.filter((name) => values.env?.[name] ?? env[name]);
    if (set.length === 0) return [];
    return `${adapter} may bill ${set.join(' or ')} by the token, in place of a subscription. Unset it to use your login.`;
  });
  return [...new Set(warnings)];
}

/** Warnings about ways in which the launch differs from what the user may expect. */
export function launchWarnings(spec: AgentSpec): string[] {
  const { id, adapter, launch, values } = spec;
  if (launch === 'api' || launch === 'manual') return [];
  const effective = effectiveOf(spec);
  const preset = findPreset(adapter);
  const warnings = (['model', 'effort'] as const).flatMap((key) =>
    values[key] === undefined || values[key] === effective[key]
      ? []
      : `${id}'s arguments do not pass its configured ${key}, ${values[key]}.`,
  );
  if (awaitsOptIn(spec)) {
    warnings.push(
      `${id} writes only with its permission checks off. To accept that, set \`allow_bypass = true\` under [agents.${adapter}].`,
    );
  } else if (!effective.autonomous && (preset ?? values.writeArgs)) {
    warnings.push(`${id}'s arguments lack the flag that lets it write files unattended.`);
  }
  if (launch === 'preset' && !preset?.testedWith) {
    warnings.push(`${adapter}'s arguments come from its documentation and are untested.`);
  }
  return warnings;
}
