import { codeBranch, inProject } from '@plenum/core';
import { verifyIdea } from '../../src/protocols/parley/verify/verify.js';
import type { Agent, Answer, LaunchRequest, QuestionTask, Workspace } from '@plenum/core';
import { memoryJournal } from '../../../adapters/src/index.js';
import { deckStatus, parley } from '../../../adapters/src/library.js';
import { memoryCodebase, memoryTransport, parleyReply } from '../../../adapters/src/testing.js';
import type { ParleyMove } from '../../../adapters/src/testing/parley-participant.js';

export const SLUG = 'retry-policy';

export type Script = (turn: LaunchRequest['turn'], prompt: string) => ParleyMove | undefined;
export type RunOptions = Partial<Parameters<typeof parley>[0]>;

export const approving = ({ choices }: QuestionTask): Answer | undefined =>
  choices.some(({ id }) => id === 'approve') ? { choice: 'approve' } : undefined;

/** An idea whose deck, code and workspaces are all in memory. A check fails on a `broken` file. */
export function memoryIdea(files: Record<string, string> = {}, slug = SLUG) {
  const transport = memoryTransport(files);
  const codebase = memoryCodebase({ check: (_, code) => code.state !== 'broken' });
  const views = new Map<string, Map<string, string>>();
  const workspace = memoryWorkspace(views);
  const ports = { slug, transport, codebase };
  const journal = memoryJournal();
  const launches: (LaunchRequest & { view: string })[] = [];
  const pathOf = (name: string): string => `ideas/${slug}/${name}`;

  /** A scripted participant. As the implementer, its `files` go to the idea's branch. */
  function agent(id: string, script: Script = () => undefined, model?: string): Agent {
    const launch = (request: LaunchRequest) => {
      const { turn, prompt, access, cwd = '' } = request;
      const view = views.get(cwd) ?? new Map<string, string>();
      launches.push({ ...request, view: [...view.values()].join('\n') });
      const move = script(turn, prompt) ?? {};
      const { reply = parleyReply(turn, move), result } = move;
      const written = Object.entries(move.files ?? (access === 'code' ? { state: turn.id } : {}));
      for (const [path, text] of written) {
        if (path.startsWith('parley-deck/')) view.set(path, text);
        else codebase.edit(codeBranch(slug).name, { [path]: text });
      }
      if (turn.output === null || reply === null) {
        return Promise.resolve({ text: reply ?? '', ...result });
      }
      const appends = /signoff|fix-up/.test(turn.kind);
      view.set(turn.output, appends ? `${view.get(turn.output) ?? ''}\n${reply}` : reply);
      return Promise.resolve({ text: '', ...result });
    };
    return { id, launcher: { adapter: 'scripted', model, delivery: 'workspace', launch } };
  }

  const resume = (script?: Script, options: RunOptions = {}) =>
    parley({
      ...{ ...ports, workspace, journal, env: {}, onQuestion: approving },
      participants: ['ann', 'bo', 'cy'].map((id) => agent(id, script)),
      ...options,
    });
  const read = (name: string): string => transport.files.get(pathOf(name)) ?? '';
  const write = (name: string, text: string): void => void transport.files.set(pathOf(name), text);

  return {
    ...{ ports, transport, codebase, workspace, journal, launches, agent, resume, read, write },
    run: (script?: Script, options?: RunOptions) =>
      resume(script, { task: 'Retry failed requests.', ...options }),
    remove: (name: string): void => void transport.files.delete(pathOf(name)),
    /** Replaces text that must be there. */
    edit(name: string, from: string | RegExp, to: string): void {
      const edited = read(name).replace(from, to);
      if (edited === read(name)) throw new Error(`${name} does not hold ${String(from)}.`);
      write(name, edited);
    },
    status: async () => (await deckStatus({ transport, codebase, slug })).ideas[0],
    verify: () => verifyIdea(ports),
    /** Each violation as `file: message`, with the file relative to the idea. */
    violations: async () =>
      (await verifyIdea(ports)).violations.map(
        ({ file, message }) => `${file.slice(inProject(slug, '').length)}: ${message}`,
      ),
  };
}

export type MemoryIdea = ReturnType<typeof memoryIdea>;

function memoryWorkspace(views: Map<string, Map<string, string>>): Workspace {
  let leases = 0;
  return {
    dispose: () => Promise.resolve(),
    lend(_, { files = {} }) {
      const dir = `view-${++leases}`;
      const view = new Map(Object.entries(files));
      views.set(dir, view);
      return Promise.resolve({
        dir,
        warnings: [],
        changes: () => Promise.resolve([...view.keys()].filter((it) => view.get(it) !== files[it])),
        read: (path) => {
          const text = view.get(path);
          return Promise.resolve(
            text === undefined ? { status: 'missing' } : { status: 'read', text },
          );
        },
        release: () => Promise.resolve(void views.delete(dir)),
      });
    },
  };
}
