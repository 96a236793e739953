import { setFields } from '../../documents/frontmatter.js';
import { sha256 } from '../../documents/hash.js';
import { scrubSecrets, secretsIn } from '../../documents/secrets.js';
import { hasWords, normalizeText, oneLine } from '../../documents/text.js';
import { timeOf } from '../../engine/clock.js';
import { envOf } from '../../runtime/host.js';
import type { RunOptions } from '../../runtime/options.js';
import { EVERYONE, noteName, PLENUM, USER, writeNote } from './artifacts/notes.js';
import { changeOfMeaning, REPAIRED_BY } from './artifacts/repair.js';
import type { DeckOptions } from './options.js';
import { INBOX, inProject, sameName } from './paths.js';
import { withIdea } from './protocol.js';
import { startEdit, type Edit } from './publishing/edit.js';
import { loadScreened } from './reading/by-hand.js';
import type { RoundFile } from './reading/folder.js';
import type { Idea } from './reading/idea.js';
import { entryOf, hasEnded } from './record.js';
import { refuse } from './refuse.js';
import { describeHandEdits } from './verify/hand-edits.js';

export interface RepairOptions extends DeckOptions, RunOptions {
  /** A participant's file in a design or review round, relative to the idea or to the project. */
  file: string;
  /** The whole file as it should be. */
  text: string;
  /** Why its author cannot mend it. This goes on record. */
  reason: string;
}

/** What `repairArtifact` did. */
export interface RepairedArtifact {
  slug: string;
  /** Relative to the project. */
  file: string;
  /** The file's author. */
  agent: string;
  /** What still keeps the file from counting. */
  problems: string[];
}

/**
 * Mends the form of a file whose author cannot be reached, on record as the user's doing. It throws
 * `REPAIR_CHANGES_MEANING` if the wording, a finding, an objection or a track floor would change.
 */
export async function repairArtifact(
  slug: string,
  options: RepairOptions,
): Promise<RepairedArtifact> {
  const { file: name, text, reason: given } = options as Partial<RepairOptions>;
  if (typeof name !== 'string' || typeof text !== 'string' || !hasWords(given ?? '')) {
    const next = 'Say why its author cannot mend it, as in --reason "Its account is closed."';
    refuse('INVALID_OPTION', 'A repair needs a file, its new text and a reason.', next);
  }
  const reason = oneLine(scrubSecrets(options.reason, secretsIn(envOf(options))));

  return withIdea(slug, options, async (run) => {
    const { ports } = run;
    const edit = await startEdit(ports, timeOf(run));
    const target = findTarget(edit.idea, name);
    const edits = await describeHandEdits(edit.idea, ports);
    if (edits) refuse('RECORD_EDITED', edits.message, edits.next);
    writeRepair(edit, target, normalizeText(text), reason);
    const { agent, file } = target;
    await ports.transport.publish(edit.publication(`repair ${file.path}, on the user's word`));
    const problems = entryOf((await loadScreened(ports)).record.sentBack, agent) ?? [];
    return { slug, file: inProject(slug, file.path), agent, problems: [...problems] };
  });
}

function findTarget({ slug, folder, record }: Idea, name: string): RoundFile {
  if (hasEnded(record)) {
    refuse('IDEA_CLOSED', `${slug} is not open.`, 'Its files stay as they are.');
  }
  const path = name.replaceAll('\\', '/').split(inProject(slug, '')).at(-1) ?? name;
  return (
    folder.roundFiles('written').find(({ file }) => sameName(file.path, path)) ??
    refuse(
      'NOT_REPAIRABLE',
      `${name} is not a participant's readable file in a round of ${slug}.`,
      'Name one such as round-01/codex-1.md. Drafts, signoffs, plans and reports cannot be repaired.',
    )
  );
}

function writeRepair(edit: Edit, target: RoundFile, text: string, reason: string): void {
  const { slug, folder } = edit.idea;
  const { agent, file } = target;
  const { path, text: original } = file;
  if (text === original) {
    const next = 'Leave the file in the deck as its author wrote it, and correct a copy.';
    refuse('NOT_REPAIRABLE', `The new text is the same as ${inProject(slug, path)}.`, next);
  }
  const repaired = setFields(text, { [REPAIRED_BY]: USER });
  const change = changeOfMeaning(original, repaired, { ...target, slug, authors: folder.authors });
  if (change) {
    refuse(
      'REPAIR_CHANGES_MEANING',
      `That is no mechanical repair of ${path}: it changes ${change}.`,
      `Mend only frontmatter, headings and spacing, or run \`plenum resume ${slug} --replace ${agent}=OTHER\`.`,
    );
  }
  edit.write(path, repaired);
  edit.receipt({ type: 'repair', path, agent, sha256: sha256(repaired), original, reason });
  const name = noteName(PLENUM, EVERYONE, slug, `repair-${folder.all('repair').length + 1}`);
  const Repair = `The user had the form of ${path} mended for ${agent}. Its wording is unchanged.`;
  const note = { from: PLENUM, to: EVERYONE, idea: slug, date: edit.today };
  edit.writeInDeck(
    `${INBOX}/${name}`,
    writeNote({ ...note, sections: { Repair, Reason: reason } }),
  );
}
