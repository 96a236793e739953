import { paragraphs } from '../../../documents/framing.js';
import { readDocument, setFields, textField } from '../../../documents/frontmatter.js';
import { blockQuote } from '../../../documents/markdown.js';
import { PausedError, PlenumError } from '../../../engine/errors.js';
import { baseOf } from '../change/diff.js';
import { openIdea } from '../kickoff.js';
import { MERGE } from '../machine/questions.js';
import * as paths from '../paths.js';
import type { Publication, Transport } from '../ports.js';
import { implementerOf } from '../roles.js';
import { isProtocolChange } from '../tracks.js';
import type { ParleyScope } from '../turns/context.js';
import type { Edit } from './edit.js';

export async function complete(edit: Edit, { ports, context }: ParleyScope): Promise<Publication> {
  const { slug, branch } = edit.idea;
  const tip = await ports.codebase.tip(branch);
  if (tip !== undefined && !paths.sameCommit(tip, context.idea.build.commit)) {
    throw new PlenumError('CODE_MOVED', `${branch.name} moved while its review was closing.`, {
      next: `Run \`plenum resume ${slug}\` to have the new commit checked and reviewed.`,
    });
  }
  const problems = tip ? await ports.codebase.mergeProblems?.(branch, tip, baseOf(edit.idea)) : [];
  const violation = problems?.find(({ severity }) => severity === 'violation');
  if (violation) {
    throw new PausedError('UNREVIEWED_CHANGE', violation.message, {
      next: `Put that right in git. Changes outside the project must leave the history of ${branch.name}. Then run \`plenum resume ${slug}\`.`,
    });
  }
  edit.setFields(paths.REPORT, { status: 'complete' });
  edit.receipt({ type: 'closed', status: 'complete' });
  logProtocolChange(edit, `built on ${branch.name}`);
  return edit.publication(`${paths.REPORT} — complete`, implementerOf(context.idea));
}

export function abandon(edit: Edit): Publication {
  for (const { name } of edit.idea.ownNotes) edit.archiveNote(name);
  edit.setFields(paths.PROMPT, { status: 'abandoned' });
  edit.receipt({ type: 'closed', status: 'abandoned' });
  return edit.publication('abandon idea');
}

/** Ends an idea at FINAL.md. That file is never edited, so changes to it open a second version. */
export async function concludeDesign(edit: Edit, scope: ParleyScope): Promise<Publication> {
  const ruling = edit.idea.folder
    .all('ruling')
    .findLast((it) => it.topic === 'implementation' || it.topic === `${MERGE}-design`);
  edit.receipt({ type: 'closed', status: 'final' });
  if (ruling?.choice !== 'changes') {
    logProtocolChange(edit, 'design only');
    return edit.publication('close design-only idea');
  }
  const successor = await openSuccessor(edit, ruling.text ?? '', scope.ports.transport);
  edit.setFields(paths.PROMPT, { 'superseded-by': successor });
  return edit.publication(`superseded by ${successor}`);
}

async function openSuccessor({ idea, at }: Edit, direction: string, transport: Transport) {
  const [, stem = idea.slug, version = '1'] = /^(.*)-v(\d+)$/.exec(idea.slug) ?? [];
  for (let next = Number(version) + 1; ; next++) {
    const slug = `${stem}-v${next}`;
    const existing = (await transport.read(slug)).texts.get(paths.inDeck(slug, paths.PROMPT));
    if (existing !== undefined) {
      if (textField(readDocument(existing), 'supersedes') === idea.slug) return slug;
      continue;
    }
    const fields = {
      idea: slug,
      created: at.slice(0, 10),
      status: 'round-01',
      supersedes: idea.slug,
    };
    const prompt = paragraphs(
      setFields(idea.folder.file(paths.PROMPT)?.text ?? '', fields),
      '## User direction',
      `The user asked for these changes to ${paths.inProject(idea.slug, paths.FINAL)}, which this idea replaces:`,
      blockQuote(direction),
      '## The plan that is replaced',
      blockQuote(idea.folder.file(paths.FINAL)?.document.body ?? ''),
    );
    const [kickoff] = idea.folder.all('kickoff');
    await transport.open(slug);
    await openIdea(transport, {
      slug,
      prompt,
      at,
      agents: idea.folder.settings,
      branchPrefix: kickoff?.branchPrefix,
      record: kickoff?.record,
      base: kickoff?.record && kickoff.branch,
    }).finally(() => transport.close(slug));
    return slug;
  }
}

function logProtocolChange(edit: Edit, how: string): void {
  const { slug, deck, prompt } = edit.idea;
  if (!isProtocolChange(slug)) return;
  const log = deck.texts.get(paths.PROTOCOL_CHANGELOG) ?? '# Protocol changelog\n';
  if (log.includes(`: ${slug}\n`)) return;
  const entry = `Signed by ${prompt.participants.join(', ')}; ${how}. See ../${paths.inDeck(slug, paths.FINAL)}.`;
  edit.writeInDeck(
    paths.PROTOCOL_CHANGELOG,
    `${log}\n${paragraphs(`## ${edit.today}: ${slug}`, entry)}`,
  );
}
