import { blockQuote, DECK_DIR, oneLine, scrubSecrets } from '@plenum/core';
import type { PullRequestView, Remark } from '@plenum/core';
import { inert } from '../../system/inert.js';

/** The address of a deck file at the request's head. */
export type LinkTo = (file: string) => string;

/** A forge may take only 65,536 characters. The rest is room for Plenum's own lines and a person's. */
const LONGEST_QUOTE = 50_000;
const START = '<!-- plenum:description -->';
const END = '<!-- /plenum:description -->';

export function description(request: PullRequestView, link: LinkTo, design?: string): string {
  return lines(
    START,
    quote(request.summary, request.files[0], link),
    `Participants: ${request.participants.map(name).join(', ')}`,
    design && `Design: ${design}`,
    request.files.map((file) => `- ${fileLink(file, link)}`).join('\n'),
    'Plenum mirrors the files here. Where the two differ, the files count.',
    END,
  );
}

/** The body with Plenum's part renewed, and whatever people wrote around it kept. */
export function withDescription(body: string, part: string): string {
  const text = body.replaceAll('\r', '');
  const [start, end] = [text.indexOf(START), text.indexOf(END)];
  if (start === -1 || end < start) return lines(text.trim(), part);
  return text.slice(0, start) + part + text.slice(end + END.length);
}

/** `mentions` are accounts that the user mapped to agents. No one else is ever pinged. */
export function remarkBody(remark: Remark, link: LinkTo, mentions: readonly string[]): string {
  return lines(
    marker(remark.key),
    `**${safe(oneLine(remark.headline))}**`,
    mentions.map((login) => `@${login}`).join(' '),
    quote(remark.text, remark.file, link),
    remark.file && `From ${fileLink(remark.file, link)}`,
  );
}

export function findingBody(key: string, remark: Remark, text: string, link: LinkTo): string {
  return lines(marker(key), `${name(remark.author)} found:`, quote(text, remark.file, link));
}

/** The key of a post of Plenum's. It stands first, where no quoted text can. */
export function keyIn(body: string): string | undefined {
  return /^<!-- plenum:([\w.]+) -->/.exec(body)?.[1];
}

/** Text that is safe to post on a forge: secrets are removed, and the rest is made inert. */
export function safe(text: string): string {
  return inert(scrubSecrets(text));
}

/** Quotes the text, so that no line starts with a slash, which a forge may take for a command. */
function quote(text: string, file: string | undefined, link: LinkTo): string {
  if (text.trim() === '') return '';
  const quoted = blockQuote(safe(text.trim()));
  if (quoted.length <= LONGEST_QUOTE) return quoted;
  const start = quoted.slice(0, LONGEST_QUOTE).replace(/[\uD800-\uDBFF]$/, '');
  const place = file === undefined ? `${DECK_DIR}/` : fileLink(file, link);
  return lines(start, `This is too long to show here. All of it is in ${place}.`);
}

function fileLink(file: string, link: LinkTo): string {
  return `[${name(file.split('/').slice(2).join('/'))}](${link(file)})`;
}

const marker = (key: string): string => `<!-- plenum:${key} -->`;
const name = (text: string): string => `\`${inert(oneLine(text)).replaceAll('`', "'")}\``;
const lines = (...parts: (string | undefined)[]): string => parts.filter(Boolean).join('\n\n');
