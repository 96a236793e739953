import { scratchProject, type Project } from './project.js';

export const ARTIFACT =
  '## Recommendation\nUse A.\n\n## Reasoning\nIt is small.\n\n## Alternatives\nB is large.\n';

/** What a scripted peer says to bring an alternating decide run to agreement. */
export function agreeable(turn: { data: { current?: unknown } }): object {
  return turn.data.current
    ? { verdict: 'ACCEPT', reasoning: 'Sound.', concerns: [] }
    : { verdict: 'REVISE', reasoning: 'A first text.', proposed_artifact: ARTIFACT, concerns: [] };
}

/** Script source that defines `reply` as `agreeable` would give it. */
export const REPLY = `const ARTIFACT = ${JSON.stringify(ARTIFACT)};
  const reply = JSON.stringify((${agreeable.toString()})(turn));`;

export const AGREES = `${REPLY} console.log(reply);`;

export function decideArgs(peers: string, ...more: string[]): string[] {
  return ['decide', '--options=options.md', '--iteration=alternating', `--peers=${peers}`, ...more];
}

export function projectWithOptions(agents: Record<string, string> = {}): Project {
  const project = scratchProject({ files: { 'options.md': '# A or B?\n' }, git: false });
  project.agents(agents);
  return project;
}
