import type { CheckResult, SandboxRequest, View } from '../../authoring.js';
import {
  readJson,
  readSubject,
  type FindingText,
  type ReviewScope,
  type StoredReview,
} from './record.js';
import type { ReproduceTask } from './tasks.js';

/**
 * Runs a finding's reproduction on the head. If it fails there, it is also run on a control, where
 * it should pass: the head with the reviewer's patch, or else the base.
 */
export async function reproduce(
  { finding: id }: ReproduceTask,
  scope: ReviewScope,
): Promise<CheckResult[]> {
  const { views, untrusted } = await readSubject(scope);
  const hash = scope.context.findings.find((it) => it.id === id)?.text ?? '';
  const { reproduction } = await readJson<FindingText>(scope, hash);
  if (!reproduction || !views) return [];
  const { files, command, patch } = reproduction;
  const { setup, sandboxed, reproduceTimeoutMs: timeoutMs } = scope.ports.input.settings;

  async function run(
    name: string,
    view: View,
    more: Partial<SandboxRequest> = {},
  ): Promise<CheckResult> {
    const preparing =
      setup === null ? undefined : { command: setup, sandboxed: sandboxed && untrusted };
    const request = { view, files, command, timeoutMs, sandboxed, setup: preparing, ...more };
    const { status, exitCode, output } = await scope.ports.runSandboxed(request);
    if (status === 'not-started') {
      scope.emit({
        event: 'warning',
        message: `The reproduction of ${id} could not start on the ${name}: ${output.slice(-500)}`,
      });
    }
    return {
      name: status === 'not-started' ? `${name} (not started)` : name,
      ...{ command, output, passed: status === 'passed' },
      exitCode: status === 'timed-out' ? null : exitCode,
    };
  }

  const head = await run('head', views.head);
  if (head.name !== 'head' || head.passed || head.exitCode === null) return [head];
  return [head, await (patch ? run('control', views.head, { patch }) : run('control', views.base))];
}

/** What came out of a finding's reproduction, if it was run. */
export function runsOf(id: string, { counted }: ReviewScope): CheckResult[] {
  const fact = counted.find(({ task }) => task.startsWith(`reproduce:${id}:`));
  return fact?.type === 'checks.ran' ? fact.results : [];
}

/** The commands that may run outside the sandbox, and that the user must therefore trust. */
export function commandsOf({ reproduce, subject, settings }: StoredReview): string[] {
  const { setup, sandboxed } = settings;
  // Trust is stored by a command's text. This one names the subject, so it covers no other review.
  const scripts = sandboxed
    ? null
    : `(the reproductions that reviewers wrote for ${subject.slice(0, 16)}, with no sandbox)`;
  return reproduce ? [setup, scripts].filter((command) => command !== null) : [];
}
