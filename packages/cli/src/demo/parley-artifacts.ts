import path from 'node:path';
import { pathToFileURL } from 'node:url';

// What the demo's scripted agents write. Only the reviews depend on anything: they run the code.

export interface Data {
  slug: string;
  date: string;
  participants: string[];
  peers: string[];
  adversary?: boolean;
  commit?: string;
  cycle?: number;
  findings?: { reviewer: string; severity: string; title: string }[];
}

type Cue = Data & { agent: string; round: number; existing: string };
type Fields = Record<string, string | number | undefined>;

const SCRIPTED = 'Written by a scripted demo agent, not by a model.';
const BLOCKER = 'scripted-c';

const sections = (parts: Record<string, string | false | undefined>): string =>
  Object.entries(parts)
    .flatMap(([title, text]) => (typeof text === 'string' ? [`## ${title}\n\n${text}`.trim()] : []))
    .join('\n\n');

function file({ slug }: Cue, fields: Fields, parts: Parameters<typeof sections>[0]): string {
  const header = Object.entries<Fields[string]>({ idea: slug, ...fields }).flatMap(
    ([key, value]) => (value === undefined ? [] : [`${key}: ${value}`]),
  );
  return `---\n${header.join('\n')}\n---\n\n${SCRIPTED}\n\n${sections(parts)}\n`;
}

const signoff = ({ agent, date }: Cue, lines: string): string =>
  `### Signoff: ${agent} — ${date}\n${lines}\n`;
const answers = ({ peers }: Cue, text: string): string =>
  peers.map((id) => `### @${id}\n\n${text}`).join('\n\n');
const respondingTo = ({ peers, round }: Cue, folder = ''): string =>
  `[${peers.map((id) => `${id}/${folder}round-0${round - 1}`).join(', ')}]`;

const PROPOSALS: Record<string, string> = {
  'scripted-a':
    'Loop inside `get`: three attempts, retrying any status from 400 up, waiting 100 ms and then 200 ms.',
  'scripted-b': 'Loop inside `get`, and let callers inject `sleep`, so that tests need not wait.',
  'scripted-c': 'Retry only server errors. A 404 or a 401 will fail again, and only adds load.',
};

export const ARTIFACTS: Partial<Record<string, (cue: Cue) => string | Promise<string>>> = {
  analysis: (cue) =>
    file(
      cue,
      { agent: cue.agent, round: 1, date: cue.date },
      {
        Summary:
          '`get` in client.js gives up at the first failure. It should try again, a bounded number of times.',
        'Proposed approach': PROPOSALS[cue.agent] ?? 'Loop inside `get`.',
        'Existing alternatives':
          'The retry loop (constraint-forced): `fetch` has none, and package.json has no dependency that does.',
        'Concerns / open questions': 'Which statuses deserve a retry?',
        Risks: 'Retries multiply the load on a server that is already struggling.',
      },
    ),

  'cross-review': (cue) =>
    file(
      cue,
      {
        agent: cue.agent,
        round: cue.round,
        date: cue.date,
        'responding-to': respondingTo(cue),
        objections: 'none',
      },
      {
        'Position changes since prior round':
          cue.round > 2
            ? `I adopt ${BLOCKER}'s counter-proposal.`
            : 'I adopt the injected `sleep`.',
        'Responses to others': answers(
          cue,
          'A loop inside `get` is the smallest change, and no caller is touched.',
        ),
        'New concerns / questions': 'None.',
        'Adversarial alternative':
          cue.adversary === true && 'Retry in a proxy. That wins once several clients need it.',
        'Current proposal': `Three attempts with doubling waits${cue.round > 2 || cue.agent === BLOCKER ? ', on 5xx only' : ''}.`,
      },
    ),

  consensus: (cue) =>
    file(
      cue,
      { 'drafted-by': cue.agent, date: cue.date },
      {
        'Agreed decisions': `1. \`get\` makes at most three attempts.\n2. It retries ${cue.round > 2 ? 'only statuses from 500 up' : 'every status from 400 up'}.\n3. It waits 100 ms, then 200 ms, through an injected \`sleep\`.`,
        'Agreed trade-offs': 'No jitter: there is one client.',
        'Open items deferred to implementation': 'None.',
        'Comparison & blind spots': 'Nobody examined network errors, which still throw.',
        Signoffs: '',
      },
    ),

  signoff: (cue) =>
    signoff(
      cue,
      cue.agent === BLOCKER && cue.existing.includes('from 400 up')
        ? 'Status: ❌ BLOCK\nNotes: Decision 2 retries a 404 and a 401, which cannot succeed.\nCounter-proposal: Retry only statuses from 500 up.'
        : 'Status: ✅ ACCEPT\nNotes: This matches my last position.',
    ),

  final: (cue) =>
    file(
      cue,
      {
        status: 'final',
        author: cue.agent,
        'consensus-date': cue.date,
        participants: `[${cue.participants.join(', ')}]`,
      },
      {
        'Final plan / specification':
          '1. Loop in `get`, for at most three attempts.\n2. Retry only statuses from 500 up.\n3. Wait 100 ms, then 200 ms, through an injected `sleep`.',
        'Purpose / user-visible outcome': 'A brief outage no longer fails a request.',
        'Context & orientation': 'client.js is the client, and client.test.js has its tests.',
        'Observable acceptance criteria':
          '1. Two 503s and a 200 give the 200.\n2. A 404 is sent once.\n3. Endless 503s give the third 503.',
        'Idempotence & recovery': 'GET is safe to repeat. Revert the commit to undo the change.',
        'Known risks / de-risking': 'An outage sees up to three times the load.',
        References: './consensus.md',
      },
    ),

  implement: (cue) =>
    file(
      cue,
      { status: 'implemented', implementer: cue.agent, started: cue.date, completed: cue.date },
      {
        'Summary of work': '`get` retries server errors, with doubling waits.',
        'Implementation plan / checklist': '- [x] client.js\n- [x] client.test.js',
        'Deviations from FINAL.md': 'None.',
        'Notes for reviewers': 'Criterion 3 has no test.',
      },
    ),

  async review(cue) {
    const { calls, status } = await tryEndlessOutage();
    const finding = `### [MAJOR] An endless outage returns nothing\n\nclient.js makes ${calls} attempts, and then falls out of its loop. Return the third response.`;
    const later = cue.round > 1;
    const fields = {
      agent: cue.agent,
      'review-round': cue.round,
      date: cue.date,
      'reviewed-commit': cue.commit,
    };
    return file(
      cue,
      { ...fields, 'responding-to': later ? respondingTo(cue, 'review/') : undefined },
      {
        Summary: 'I ran the client against a server that never recovers.',
        'Refutation attempts': `Criterion 3, PRIMARY: endless 503s gave ${calls} attempts and the status ${String(status)}.`,
        'Responses to other reviewers': later && answers(cue, 'We found the same defect.'),
        Findings: calls === 3 && status === 503 ? 'None.' : finding,
        'Open questions': 'None.',
      },
    );
  },

  'review-consensus': (cue) => {
    const cited = (cue.findings ?? []).map(
      ({ reviewer, severity, title }) => `${reviewer} [${severity}] ${title}`,
    );
    const fields = {
      'review-cycle': cue.cycle,
      'drafted-by': cue.agent,
      date: cue.date,
      'reviewed-commit': cue.commit,
    };
    return file(
      cue,
      { ...fields, outstanding_agreed_fixes: Math.min(cited.length, 1) },
      {
        'Agreed fixes':
          cited.length > 0
            ? `- ${cited.join('; ')}: stop after three attempts, and return the last response.`
            : 'None.',
        'Deferred follow-ups': 'None.',
        'Dismissed findings': 'None.',
        Signoffs: '',
      },
    );
  },

  'review-signoff': (cue) =>
    signoff(cue, 'Status: ✅ ACCEPT\nNotes: My review is reported fairly.'),

  'fix-up': ({ cycle = 1 }) =>
    `## Fix-up cycle ${cycle}\n\n### Fixes applied\n\n- \`get\` stops after three attempts and returns the last response, with a regression test.\n\n### Deviations from agreed fixes\n\nNone.\n`,
};

async function tryEndlessOutage(): Promise<{ calls: number; status: number | undefined }> {
  const { get } = (await import(pathToFileURL(path.resolve('client.js')).href)) as {
    get: (url: string, options: object) => Promise<{ status: number } | undefined>;
  };
  let calls = 0;
  const send = (): object => ({ status: 503, call: ++calls });
  const response = await get('/items', { send, sleep: () => undefined });
  return { calls, status: response?.status };
}
