import { decideProtocol, decisionDifferences, isDecisionDocument, isObject } from '@plenum/core';
import { normalizeText, PlenumError, reachedDecision, RunState, sha256 } from '@plenum/core';
import {
  isUpstreamDecision,
  UsageError,
  verifyDecisionDocument,
  verifyDecisionRun,
} from '@plenum/core';
import { readIfPresent } from '../../stores/durable-files.js';
import { runOf } from '../conduct.js';
import type { RestoreOptions, RunKind, StoredRun, Verification } from '../run-kind.js';
import { checkOutput, locate } from '../paths.js';
import { planFor, type DecideRunPlan, type StoredInput } from './plan.js';

export const decideKind: RunKind = {
  protocol: 'decide',
  plan: restore,
  verify: verifyRun,
  verifyDocument(file, text) {
    if (!isDecisionDocument(text)) return undefined;
    if (isUpstreamDecision(text)) {
      const message = `Cannot verify ${file}: it has the form of the upstream tool, whose log does not say which text each peer judged.`;
      const next = 'Read its log yourself, or decide again with `plenum decide`.';
      throw new UsageError('NOT_VERIFIABLE', message, { next });
    }
    const { decision, violations } = verifyDecisionDocument(text);
    return {
      outcome: decision?.status ?? 'invalid',
      violations: violations.map((message) => ({ file, message })),
      warnings: [],
    };
  },
};

function restore(run: StoredRun, options: RestoreOptions): DecideRunPlan {
  const { place } = run;
  const input = inputOf(run);
  return {
    ...planFor(input, { place, agents: options.agents, overwrites: false }, options),
    open() {
      const output = locate(place, input.output);
      if (output !== null) checkOutput(output, [], place.dir);
      return Promise.resolve();
    },
  };
}

function inputOf({ manifest }: StoredRun): StoredInput {
  const input: unknown = manifest?.input;
  const settings = isObject(input) ? input.settings : undefined;
  if (sha256(JSON.stringify(settings ?? null)) === manifest?.inputHash) return input as StoredInput;
  throw new PlenumError('RECORD_INVALID', "The run's settings were changed after it started.", {
    next: 'Restore its manifest.json, or start a new run.',
  });
}

async function verifyRun(run: StoredRun, options: RestoreOptions): Promise<Verification> {
  const state = await RunState.restore(runOf(restore(run, options), options));
  const scope = state.scope();
  const { decision, violations, warnings = [] } = await verifyDecisionRun(scope);
  const verification: Verification = {
    outcome: decision?.status ?? decideProtocol.phase(state.snapshot).phase,
    violations: violations.map((message) => ({ message })),
    warnings: warnings.map((message) => ({ message })),
  };
  const file = locate(run.place, inputOf(run).output);
  const reached = decision && (await reachedDecision(scope));
  if (!reached || file === null) return verification;

  const written = normalizeText((await readIfPresent(file)) ?? '');
  // The default output has one name, so a later run may rightly have taken its place.
  if (written.includes(reached.startedAt)) {
    const differences = decisionDifferences(written, reached.document);
    verification.violations.push(...differences.map((message) => ({ file, message })));
  } else {
    verification.warnings.push({ file, message: "It does not hold this run's document." });
  }
  return verification;
}
