import fs from 'node:fs';
import path from 'node:path';
import { scratchProject } from '../support/project.js';

export const OPTIONS = '# Which queue?\n\n- A: a table, as List<T>\n- B: Redis – naïve but fast\n';

export const text = (choice: string): string =>
  `## Recommendation\n\n${choice}\n\n## Reasoning\n\nIt fits.\n\n## Alternatives\n\nThe rest.\n`;

/** The source of a scripted peer. It notes each call, and endorses when `endorses` is true. */
export const peer = (endorses = 'turn.data.current', before = '') => `
  fs.appendFileSync(process.env.HOME + '/calls', JSON.stringify({
    ...turn, prompt, args: process.argv.slice(2), files: fs.readdirSync('.'), pid: process.pid,
    marker: process.env.CLAUDECODE, proxy: process.env.HTTPS_PROXY, depth: process.env.CONSENSUS_DEPTH,
  }) + '\\n');
  ${before}
  const text = ${JSON.stringify(text('WHO'))}.replace('WHO', turn.kind + ' by ' + turn.agent);
  console.log(JSON.stringify(
    turn.kind === 'synthesis'
      ? { synthesized_artifact: text, synthesis_reasoning: 'Merged.', unresolved_disagreements: [] }
      : ${endorses}
        ? { verdict: 'CONVERGED', reasoning: 'Sound.', concerns: ['Untested.'] }
        : { verdict: 'REVISE', reasoning: 'Mine.', proposed_artifact: text, concerns: ['Doubt of ' + turn.agent] },
  ));`;

export interface Call {
  agent: string;
  kind: string;
  round: number;
  prompt: string;
  data: { options: string; context: { name: string }[] };
  args: string[];
  files: string[];
  pid: number;
  marker?: string;
  proxy?: string;
  depth?: string;
}

/** A folder, not a repository, with `options.md` and the scripted agents `a` and `b`. */
export function decideProject(sources: Record<string, string> = { a: peer(), b: peer() }) {
  const project = scratchProject({ files: { 'options.md': OPTIONS }, git: false });
  project.agents(sources);
  const log = path.join(project.home, 'calls');
  const calls = (): Call[] =>
    (fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '')
      .split('\n')
      .slice(0, -1)
      .map((line) => JSON.parse(line));
  const decide = (flags = '', options: Parameters<typeof project.plenum>[1] = {}) =>
    project.plenum(`decide --options options.md ${flags}`.trim().split(' '), options);
  const has = (name: string): boolean => fs.existsSync(path.resolve(project.root, name));
  return { ...project, calls, decide, has };
}
