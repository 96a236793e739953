import { setFields } from '../../../documents/frontmatter.js';
import type { Scope } from '../../../engine/protocol.js';
import { inDeck, REPORT } from '../paths.js';
import type { ParleyPorts, Publication } from '../ports.js';
import { loadIdea } from '../reading/idea.js';
import { verifyIdea } from '../verify/verify.js';
import { forgeView } from './view.js';

export type MirrorScope<TPorts = ParleyPorts> = Pick<Scope<unknown, TPorts>, 'ports' | 'emit'>;

/** Brings the forge, if there is one, level with the files. */
export async function mirrorIdea({ ports, emit }: MirrorScope, last = false) {
  const { forge } = ports.transport;
  if (!forge) return undefined;
  const mirrored = await forge.mirror(forgeView(await loadIdea(ports)), last);
  for (const message of mirrored.warnings) emit({ event: 'warning', message });
  return mirrored;
}

/** Why nothing of the idea should be merged, by Plenum or by hand. */
export async function objectionToMerge(ports: ParleyPorts): Promise<string | undefined> {
  const { violations } = await verifyIdea(ports);
  if (violations.length === 0) return ports.transport.forge?.objection(ports.slug);
  return [
    `${ports.slug} does not pass \`plenum verify\`. Revert what was changed on its branch, and push.`,
    ...violations.map(({ file, message }) => `- ${file}: ${message}`),
  ].join('\n');
}

/** Resolves to the reason if the idea must wait. A refusal writes nothing: a commit restarts CI. */
export async function merge(
  { ports, emit }: MirrorScope,
  early: boolean,
): Promise<string | undefined> {
  // The forge refuses whatever is pushed after this look.
  const objection = await objectionToMerge(ports);
  if (objection !== undefined) return `The merge is refused. ${objection}`;
  const view = forgeView(await loadIdea(ports));
  for (const { stage } of view.requests) {
    const result = await ports.transport.forge?.merge(view, stage);
    if (!result || result.status === 'merged') continue;
    const message = `The ${stage} is not merged. ${result.reason}`;
    // The implementation can start from the design's branch, so an outage need not hold it up.
    if (!early || result.status === 'refused') return message;
    emit({ event: 'warning', message });
  }
  return undefined;
}

/** The publication, with the pull requests' addresses in IMPLEMENTATION.md if it writes that. */
export function withLinks(publication: Publication, { transport }: ParleyPorts): Publication {
  const path = inDeck(publication.slug, REPORT);
  const report = publication.writes[path];
  const links = Object.entries(transport.forge?.links(publication.slug) ?? {});
  if (report === undefined || links.length === 0) return publication;
  const fields = Object.fromEntries(links.map(([stage, url]) => [`${stage}-pr`, url]));
  return { ...publication, writes: { ...publication.writes, [path]: setFields(report, fields) } };
}
