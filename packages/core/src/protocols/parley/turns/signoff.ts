import { frame } from '../../../documents/framing.js';
import { outline } from '../../../documents/markdown.js';
import { normalizeText } from '../../../documents/text.js';
import { PlenumError } from '../../../engine/errors.js';
import {
  accepted,
  type Checked,
  type Reply,
  type TurnSpec,
} from '../../../engine/turn-definition.js';
import { readSigned } from '../artifacts/signoffs.js';
import { contradiction, STATUS_LINES } from '../artifacts/verdict.js';
import type { Signed } from '../reading/signatures.js';
import type { TurnContext } from './context.js';
import { filePlan, type Assignment } from './plan.js';
import { acceptUnless, type Validator } from './validator.js';

const SIGNOFF_TIMEOUT_MS = 10 * 60_000;
const STATUS =
  /^Status: +(✅ ACCEPT|🟡 ACCEPT-WITH-RESERVATIONS|❌ BLOCK|ACCEPT|ACCEPT-WITH-RESERVATIONS|BLOCK) *$/iu;
const ONE_STATUS = `Give exactly one status line: \`Status: ${Object.values(STATUS_LINES).join('`, `Status: ')}\`.`;
const END = '## End';

/** Each signer gets the bare draft, so that no one can lean on another's verdict. */
export function signoffPlan(
  context: TurnContext,
  signed: Signed | undefined,
  assignment: Assignment,
): Promise<TurnSpec> {
  if (!signed) {
    throw new PlenumError('DECK_CHANGED', 'The draft that was to be signed is gone.', {
      next: `Run \`plenum resume ${context.idea.slug}\`.`,
    });
  }
  const { path } = signed.file;
  const draft = `${signed.draft}\n`;
  return filePlan(context, {
    timeoutMs: SIGNOFF_TIMEOUT_MS,
    ...assignment,
    validator: signoffValidator(context, signed),
    ownPart: (reply) => appendedTo(signed.draft, reply),
    quotesUser: false,
    files: { ...assignment.files, [path]: draft },
    materials: [...assignment.materials, '# The draft to sign', frame(path, draft)],
    duty: [
      ...assignment.duty,
      `- \`${STATUS_LINES.accept}\`: you stand behind it as written.\n` +
        `- \`${STATUS_LINES.reserve}\`: it may go ahead, with a concern of yours on record. Needs \`Notes:\`.\n` +
        `- \`${STATUS_LINES.block}\`: it is wrong, or misstates or drops something that matters. Needs \`Notes:\` and \`Counter-proposal:\`. ` +
        'A block costs everyone another round, and nobody can override it.',
    ],
  });
}

/** What is wrong with a draft as a thing to sign. */
export function unsignable(text: string): string[] {
  const { outline: document, draft, cycleStart } = readSigned(text, []);
  const last = document.headings.at(-1);
  const rest = document.prose.slice(draft.split('\n').length).join('').trim();
  // Other Parley tools do not skip code fences, so a signoff heading may stand nowhere else.
  const mentions = text.match(/^#{1,6} *sign-?off.*/gim) ?? [];
  const lookalike = mentions.find((line) => !/^#+ *sign-?off(s? *$|:)/i.test(line));
  if (cycleStart > 0) return ['A draft covers one cycle. Give no section the title "Cycle N".'];
  if (lookalike !== undefined && last?.title === 'Signoffs') {
    return [`Retitle \`${lookalike}\`: only the last section's title may start with "Signoff".`];
  }
  const endsRight = last?.title === 'Signoffs' && mentions.length === 1 && rest === '';
  if (endsRight && closesEverything(text)) return [];
  return [
    'The draft must end with one empty `## Signoffs` section, outside any code fence or comment. ' +
      'It may hold no signoff, not even yours or an example: you sign in a later turn.',
  ];
}

/** Whether a heading that is appended to this text would be seen as one. */
export function closesEverything(text: string): boolean {
  const { headings, lines } = outline(`${text}\n\n${END}`);
  return headings.at(-1)?.line === lines.length - 1;
}

function appendedTo(draft: string, { text, from }: Reply): Checked<string> {
  const reply = normalizeText(text);
  if (reply.startsWith(`${draft}\n`)) return accepted(reply.slice(draft.length).trim());
  if (from === 'message') return accepted(reply.trim());
  const problem =
    'The draft above your signoff was changed. Leave it as it is, and only append your block.';
  return { ok: false, problems: [problem], quote: undefined };
}

function signoffValidator({ agent, today }: TurnContext, signed: Signed): Validator<'signoff'> {
  const given = [
    `Status: <${Object.values(STATUS_LINES).join(' or ')}>`,
    'Notes: <your concern first if you have one, then your basis; under 80 words, on this one line>',
    'Counter-proposal: <what you would sign instead, on this one line; leave the line out unless you block>',
  ].join('\n');
  return {
    path: signed.file.path,
    fields: [],
    sections: [{ title: `Signoff: ${agent} — ${today}`, level: 3, given, need: 'nothing' }],
    read: ({ text }) => {
      const [header = '', ...lines] = text.split('\n');
      const [, signer] = /^### Signoff: (\S+) [—-] \d{4}-\d\d-\d\d *$/.exec(header) ?? [];
      const statuses = lines.filter((line) => /^\W*(status|verdict)\W*:/i.test(line));
      const hasOneStatus = statuses.length === 1 && STATUS.test(statuses[0] ?? '');
      const verdict = readSigned(text, [agent]).blocks[0]?.verdict;
      const says = (label: RegExp): boolean =>
        lines.some(
          (line) => label.test(line) && !/^[^:]*: *(<.*>|n\/a|none\.?)?$/i.test(line.trimEnd()),
        );
      const contrary = contradiction(verdict, text);
      const problems = [
        signer !== agent &&
          `Your block must start with the line \`### Signoff: ${agent} — ${today}\`.`,
        (lines.some((line) => /^ {0,3}#{1,6}\s/.test(line)) || !closesEverything(text)) &&
          'Add one block only, with no other heading and no open code fence or comment.',
        (!hasOneStatus || (signer === agent && !verdict)) && ONE_STATUS,
        verdict !== undefined &&
          verdict !== 'accept' &&
          !says(/^Notes:/) &&
          'A reservation or a block needs its reasons on a `Notes:` line.',
        verdict === 'block' &&
          !says(/^Counter-proposal[^:]*:/) &&
          'A block needs what you would sign instead on a `Counter-proposal:` line.',
        contrary !== undefined &&
          `Your status lets the draft go ahead, but you also write "${contrary.slice(0, 200)}". Block, or take that out.`,
      ];
      return acceptUnless(problems, { verdict: verdict ?? 'block', draft: signed.hash });
    },
  };
}
