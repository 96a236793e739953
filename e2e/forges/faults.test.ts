import { cpSync, rmSync } from 'node:fs';
import { expect, it } from '@jest/globals';
import type { Forge, ForgeView, IdeaStage } from '@plenum/core';
import { findRepository } from '../../packages/adapters/src/system/git-repository.js';
import { FORGES } from '../../packages/adapters/src/forges/index.js';
import { BranchSync } from '../../packages/adapters/src/transports/forge/branch-sync.js';
import { connect as connectTo } from '../../packages/adapters/src/transports/forge/connection.js';
import { IdeaBranches } from '../../packages/adapters/src/transports/forge/idea-branches.js';
import { IdeaMirror } from '../../packages/adapters/src/transports/forge/idea-mirror.js';
import { IdeaRefs } from '../../packages/adapters/src/transports/forge/idea-refs.js';
import { Remote } from '../../packages/adapters/src/transports/forge/remote.js';
import { tokenOf, type Fault } from '../../packages/adapters/test/support/forge/fake-forge.js';
import { KINDS } from '../../packages/adapters/test/support/forge/hosted.js';
import { SLUG } from '../../packages/adapters/test/support/forge/views.js';
import {
  blockAndFixUp,
  hostedDeck,
} from '../../packages/adapters/test/support/forge/whole-idea.js';

const FAULTS: Record<string, ReturnType<Fault>> = {
  'a 502 before the write': { answer: [502, {}] },
  'a 502 after the write': { answer: [502, {}], after: true },
  'a 429': { answer: [429, {}, { 'retry-after': '1' }] },
};

// One idea runs from kickoff to merge. Each time that it turns to the forge, the step is made
// once cleanly, and then again from the same state for every request and every kind of fault.
it.each(KINDS)('failing each request to %s in turn ends as a clean run does', async (kind) => {
  const { project, forge, clock, connect, run } = await hostedDeck(kind, blockAndFixUp);
  project.env[`PLENUM_${kind.toUpperCase()}_TOKEN_B`] = tokenOf('b-bot');
  const folders = [project.at('.git').root, project.at('../home').root, forge.bare.root];
  const failed = new Set<string>();
  let trials = 0;

  /** Only a merge changes the repositories, so only a merge needs them put back. */
  function save(withGit: boolean): () => void {
    const pulls = JSON.stringify(forge.pulls);
    const copy = (from: string, to: string): void => {
      rmSync(to, { recursive: true, force: true });
      cpSync(from, to, { recursive: true });
    };
    for (const folder of withGit ? folders : []) copy(folder, `${folder}.saved`);
    return () => {
      forge.pulls = JSON.parse(pulls);
      for (const folder of withGit ? folders : []) copy(`${folder}.saved`, folder);
    };
  }

  /** Merges as a new runner would, and returns what the repository then holds. */
  async function mergeAfresh(view: ForgeView, stage: IdeaStage) {
    const transport = connect();
    const result = await transport.forge?.merge(view, stage);
    await transport.close(SLUG);
    return [
      result,
      forge.bare.git('log', '--first-parent', '--format=%s', 'main'),
      forge.bare.git('branch'),
    ];
  }

  /** Mirrors as a new runner would. All is pushed, so one look at the refs serves every trial. */
  async function mirroringAfresh(view: ForgeView) {
    const refs = new IdeaRefs(
      (await findRepository(project.root, project.env))!,
      { push: 'origin', base: 'origin', isSet: false },
      undefined,
    );
    const branches = new IdeaBranches(refs, SLUG, project);
    const parts = { kind: FORGES[kind], clock, refs, branches, remote: new Remote(refs) };
    await new BranchSync(SLUG, parts, () => undefined).push();
    const survey = await refs.survey();
    refs.survey = async () => survey;
    return async () => {
      const connection = await connectTo(FORGES[kind], refs, { clock });
      return new IdeaMirror(SLUG, { ...parts, connection }).mirror(view);
    };
  }

  async function failEachRequest(step: () => Promise<unknown>, isMerge: boolean) {
    const outcome = async (): Promise<string> => {
      const result = await step();
      const pulls = forge.pulls.map((pull) => ({ ...pull, checked: undefined }));
      return JSON.stringify({ result, pulls }, null, 1);
    };
    const restore = save(isMerge);
    const first = forge.log.length;
    const clean = await outcome();
    for (const [nth, { method, url }] of forge.log.slice(first).entries()) {
      for (const [name, fault] of Object.entries(FAULTS)) {
        // A read has no effect, so before and after are one case.
        if (method === 'GET' && fault?.after) continue;
        restore();
        const target = forge.log.length + nth;
        forge.fault = (request) => (forge.log[target] === request ? fault : undefined);
        const trial = `${name} at ${method} ${url.pathname}`;
        expect([trial, await outcome()]).toEqual([trial, clean]);
        expect(forge.log[target]).toMatchObject({ method });
        failed.add(`${method} ${url.pathname.replace(/.*\/(?=[a-z_]+)|\/\d+$/g, '')}`);
        trials++;
      }
    }
    forge.fault = undefined;
    restore();
  }

  const transport = connect();
  const real = transport.forge!;
  const seen = new Set<string>();
  const isNew = (view: ForgeView): boolean => seen.size < seen.add(JSON.stringify(view)).size;
  const tried: Forge = {
    ...real,
    async mirror(view, last) {
      // The design is left out once it is merged, since nothing more happens to it.
      const latest = { ...view, requests: view.requests.slice(-1) };
      if (isNew(latest)) await failEachRequest(await mirroringAfresh(latest), false);
      return real.mirror(view, last);
    },
    async merge(view, stage) {
      const isOpen = forge.pulls[stage === 'design' ? 0 : 1].state === 'open';
      if (isOpen) await failEachRequest(() => mergeAfresh(view, stage), true);
      return real.merge(view, stage);
    },
  };

  const result = await run({ merge: true, transport: { ...transport, forge: tried } });
  expect([result.status, ...forge.pulls.map(({ state }) => state)]).toEqual([
    'complete',
    'merged',
    'merged',
  ]);
  const writes =
    kind === 'github'
      ? [
          'POST pulls',
          'POST reviews',
          'POST labels',
          'POST graphql',
          'POST requested_reviewers',
          'PUT dismissals',
          'PUT merge',
        ]
      : [
          'POST merge_requests',
          'POST notes',
          'POST discussions',
          'PUT discussions',
          'POST approve',
          'PUT merge',
        ];
  expect([...failed]).toEqual(expect.arrayContaining(writes));
  process.stdout.write(`${kind}: ${trials} faults injected\n`);
});
