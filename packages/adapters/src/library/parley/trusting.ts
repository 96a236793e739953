import { inProject, PROMPT, type Codebase, type Workspace } from '@plenum/core';
import type { DeckOptions } from './options.js';

/** The deck can change under a run, so `trust` is asked at the moment that a command would start. */
export function trusting(
  slug: string,
  { codebase, workspace }: { codebase: Codebase; workspace: Workspace },
  trust: DeckOptions['trust'],
): { codebase: Codebase; workspace: Workspace } {
  if (!trust) return { codebase, workspace };
  const ask = async (...commands: (string | undefined)[]): Promise<void> => {
    const source = inProject(slug, PROMPT);
    const listed = commands.flatMap((command) => (command ? [{ source, command }] : []));
    if (listed.length > 0) await trust(listed);
  };
  return {
    codebase: {
      isVersioned: () => codebase.isVersioned(),
      begin: (...args) => codebase.begin(...args),
      tip: (...args) => codebase.tip(...args),
      commit: (...args) => codebase.commit(...args),
      diff: (...args) => codebase.diff(...args),
      drift: (...args) => codebase.drift(...args),
      listFiles: (...args) => codebase.listFiles(...args),
      readFile: (...args) => codebase.readFile(...args),
      async runChecks(request) {
        await ask(request.setup, ...request.checks.map(({ command }) => command));
        return codebase.runChecks(request);
      },
    },
    workspace: {
      async lend(agent, view) {
        await ask(view.setup);
        return workspace.lend(agent, view);
      },
      dispose: () => workspace.dispose(),
    },
  };
}
