import type { LaunchRequest, TimedRunEvent, View, Workspace } from '@plenum/core';
import { definitionOf, memoryJournal, runProtocol, type Agent } from '@plenum/core';
import type { Amendment } from '../../src/protocols/parley/amend.js';
import { placeInMemory } from '../../src/runtime/places.js';
import { assemble } from '../../src/runtime/prepare-run.js';
import { deckStatus, parley, type ParleyOptions } from '../../../adapters/src/library.js';
import { memoryCodebase, memoryTransport, parleyReply } from '../../../adapters/src/testing.js';
import type { ParleyMove } from '../../../adapters/src/testing.js';

export const SLUG = 'tidy-up';
export const BRANCH = `feature/${SLUG}`;

export type Cue = LaunchRequest['turn'] & { prompt: string; files: Map<string, string> };
export type Script = (cue: Cue) => ParleyMove | false | undefined;

interface TableOptions extends Partial<ParleyOptions> {
  ids?: string[];
  models?: Record<string, string>;
  manual?: string[];
  script?: Script;
}

/** One idea with scripted participants, wholly in memory. A check passes unless `broken` exists. */
export function table({
  ids = ['a', 'b', 'c'],
  models = {},
  manual = [],
  script,
  ...given
}: TableOptions = {}) {
  const slug = given.slug ?? SLUG;
  const transport = memoryTransport();
  const codebase = memoryCodebase({ files: { 'app.js': '' }, check: (_, files) => !files.broken });
  const leases = new Map<string, Map<string, string>>();
  const cues: Cue[] = [];
  const events: TimedRunEvent[] = [];
  let now = Date.parse('2026-03-02T09:00:00Z');

  const workspace: Workspace = {
    async lend(_, view: View) {
      const dir = String(leases.size);
      const files = new Map(Object.entries(view.files ?? {}));
      leases.set(dir, files);
      return {
        dir,
        warnings: [],
        changes: async () =>
          [...files.keys()].filter((path) => files.get(path) !== view.files?.[path]),
        read: async (path) =>
          files.has(path) ? { status: 'read', text: files.get(path)! } : { status: 'missing' },
        release: async () => undefined,
      };
    },
    dispose: async () => undefined,
  };

  const agent = (id: string) => ({
    id,
    launcher: {
      adapter: manual.includes(id) ? 'manual' : 'scripted',
      model: models[id],
      delivery: manual.includes(id) ? ('outside' as const) : ('workspace' as const),
      async launch({ turn, prompt, cwd, access }: LaunchRequest) {
        const files = leases.get(cwd!)!;
        const cue = { ...turn, prompt, files: new Map(files) };
        if (cues.push(cue) > 200) throw new Error('The idea does not end.');
        const move = self.script?.(cue) || {};
        const { reply = parleyReply(turn, move) } = move;
        if (access === 'code')
          codebase.edit(
            `feature/${turn.data.slug}`,
            move.files ?? { 'app.js': turn.id, broken: null },
          );
        else for (const [path, text] of Object.entries(move.files ?? {})) files.set(path, text);
        if (reply !== null && turn.output) {
          const appends = turn.kind.endsWith('signoff') || turn.kind === 'fix-up';
          files.set(turn.output, appends ? `${files.get(turn.output)}\n${reply}` : reply);
        }
        return { text: turn.output ? '' : (reply ?? ''), ...move.result };
      },
    },
  });

  const common = {
    transport,
    codebase,
    workspace,
    journal: memoryJournal(),
    env: {},
    clock: {
      now: () => new Date((now += 1000)),
      sleep: () => new Promise<void>((wake) => setImmediate(wake)),
    },
    onEvent: (event: TimedRunEvent) => void events.push(event),
  };
  const asked: string[] = [];
  /** Approves every gate, and gives each of these answers once, by topic. */
  const answering = (
    answers: Record<string, string | undefined> = {},
  ): ParleyOptions['onQuestion'] => {
    return ({ topic, kind }) => {
      if (asked.push(topic) > 50) throw new Error(`The questions do not end: ${topic}`);
      const key = Object.keys(answers).find((start) => topic.startsWith(start));
      if (key !== undefined) return answers[key] === undefined ? undefined : { text: answers[key] };
      return kind === 'gate' ? { choice: 'approve' } : undefined;
    };
  };

  const self = {
    script,
    transport,
    codebase,
    cues,
    asked,
    agent,
    file: (path: string) => transport.files.get(`ideas/${slug}/${path}`),
    write: (path: string, text: string) => transport.files.set(`ideas/${slug}/${path}`, text),
    inbox: () => [...transport.files.keys()].filter((path) => /^inbox\/[^/]+$/.test(path)),
    turns: (kind: string) => cues.filter((cue) => cue.kind === kind),
    warnings: () => events.flatMap((event) => (event.event === 'warning' ? [event.message] : [])),
    passDays: (days: number) => (now += days * 86_400_000),
    status: async () => (await deckStatus({ ...common, slug })).ideas[0],
    run: (answers?: Record<string, string | undefined>, options: Partial<ParleyOptions> = {}) =>
      parley({
        task: 'Tidy up',
        slug,
        participants: ids.map(agent),
        drafter: ids[0],
        ...common,
        onQuestion: answering(answers),
        ...given,
        ...options,
      }),
    resume(
      answers?: Record<string, string | undefined>,
      more: { slug?: string; agents?: Agent[]; amendment?: Omit<Amendment, 'agents'> } = {},
    ) {
      const { agents = ids.map(agent), amendment: { replace = {}, ...amendment } = {} } = more;
      const successors = Object.entries(replace).map(([id, next]) => [id, agent(next)]);
      const changes = { ...amendment, replace: Object.fromEntries(successors) };
      const options = { ...common, ...more, onQuestion: answering(answers) };
      const input = { slug: more.slug ?? slug };
      const run = assemble(definitionOf(parley), placeInMemory(options), input, agents, options);
      return runProtocol({ ...run, changes });
    },
  };
  return self;
}
