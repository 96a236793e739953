import { schemaOf, UsageError } from '@plenum/core';
import { USAGE_CODE, type Refusal } from './envelope.js';
import requestSchema, { type Shape } from './request.generated.js';

/** One structured call, as `--request-json` gives it. */
export type ProviderRequest = Shape;

/** The supported runtime policies. A structured call is read-only, and never asks for approval. */
export const POLICIES = {
  permission_mode: ['non-interactive', 'read-only'],
  sandbox: ['read-only'],
  approval_policy: ['never'],
};

export function checkRequest(value: unknown): ProviderRequest {
  const checked = schemaOf<ProviderRequest>(requestSchema).check(value);
  if (checked.ok) return checked.value;
  throw new UsageError(USAGE_CODE, `The request is not valid: ${checked.problems.join(' ')}`);
}

export function refusedPolicy({ runtime_policy: policy }: ProviderRequest): Refusal | undefined {
  for (const [name, supported] of Object.entries(POLICIES)) {
    const given = policy?.[name as keyof typeof POLICIES];
    if (given === undefined || supported.includes(given)) continue;
    return {
      code: 'PROVIDER_UNSUPPORTED_OPTION',
      message: `The ${name} "${given}" is not supported. Use ${supported.join(' or ')}.`,
      terminalReason: `runtime_policy.${name}`,
    };
  }
  return undefined;
}
