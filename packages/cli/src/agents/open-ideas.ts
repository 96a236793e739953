import type { AgentRecord } from '@plenum/adapters';
import { listRuns, openRun } from '@plenum/adapters/library';
import type { Context } from '../shell/context.js';

/** The ideas that are still under way. One that cannot be read counts as open. */
export async function openIdeas({ root: cwd, env }: Context) {
  const ideas: { slug: string; agents: AgentRecord[] }[] = [];
  for (const { protocol, reference: slug } of await listRuns({ cwd, env })) {
    if (protocol !== 'parley') continue;
    try {
      const run = await openRun(slug, { cwd, env });
      if (!(await run.status()).finished) ideas.push({ slug, agents: (await run.needs()).agents });
    } catch {
      ideas.push({ slug, agents: [] });
    }
  }
  return ideas;
}
