import { deflateRawSync, inflateRawSync } from 'node:zlib';
import {
  blockQuote,
  envOf,
  oneLine,
  PlenumError,
  scrubSecrets,
  secretsIn,
  UsageError,
} from '@plenum/core';
import type { Comments, InlinePost, Json, PullRequest, RunOptions } from '@plenum/core';
import { orUndefined } from '../system/files.js';
import { findRepository } from '../system/git-repository.js';
import { inert } from '../system/inert.js';
import type { Anchor, Comment, CommentClient } from './comment-client.js';
import { commentClient, explain, parsePullUrl } from './pull-request.js';

// Markers are matched only at the start of a comment, where quoted text cannot fake one.
const SUMMARY = 'summary';
const KEY = /^<!-- plenum:review:([\w-]+) -->/;
/** Matches the reviewed commit, and the compressed memory that the next review reads. */
const MEMORY = /^<!-- plenum:review:summary -->\r?\n<!-- (\w+):([\w+/=]+) -->/;
const SETTLED = /^<!-- [\w:-]+ -->\s+Settled: /;

/** A forge may take only 65,536 characters, which the memory and the text share. */
const LONGEST = 30_000;
const MOST_MEMORY_BYTES = 8 * 1024 * 1024;

/**
 * Posts a review as one summary comment and one comment per finding. Hidden markers identify them
 * later.
 */
export const comments: Comments = {
  async check(request, options) {
    const client = await clientFor(request, options);
    await client.account().catch((error: unknown) => explain(error, request.url));
  },

  async recall({ url }, options) {
    const client = await commentClient(url, options);
    const own =
      client && (await ownComments(client).catch((error: unknown) => explain(error, url)));
    const summary = own?.get(SUMMARY);
    return summary && unpack(summary.body);
  },

  async post(request, { summary, memory, inline, settled }, options) {
    const env = envOf(options);
    const client = await clientFor(request, options);
    const present = await ownComments(client);
    const { head } = await client.pull();
    if (head !== request.head && head === MEMORY.exec(present.get(SUMMARY)?.body ?? '')?.[1]) {
      return {
        warnings: [`${request.url} has a review of a later commit, so this one is not posted.`],
      };
    }
    const prefix = (await findRepository(options.cwd ?? '.', env))?.prefix ?? '';
    const safe = (text: string): string => inert(scrubSecrets(text, secretsIn(env)));
    const wording = ({ headline, text }: typeof summary): string => {
      // Quoted, no line starts with a slash, which a forge may take for a command.
      const quoted = blockQuote(safe(text));
      const cut =
        quoted.length > LONGEST
          ? "\n\nThe rest is too long for a comment. It is in the run's review.md."
          : '';
      return `**${safe(oneLine(headline)).slice(0, 300)}**\n\n${quoted.slice(0, LONGEST)}${cut}`;
    };

    function anchorOf({ file, oldFile, line, oldLine }: InlinePost): Anchor {
      return { head: request.head, path: prefix + file, oldPath: prefix + oldFile, line, oldLine };
    }

    async function upsert(key: string, text: string, anchor?: Anchor): Promise<void> {
      const body = `<!-- plenum:review:${key} -->\n${text}`;
      const there = present.get(key);
      if (!there) await client.add(body, anchor);
      else if (there.body.replaceAll('\r', '').trim() !== body.trim()) {
        // A thread that a person resolved stays so.
        await client.update(there, body, SETTLED.test(there.body) ? false : undefined);
      }
    }

    // Settle, save the memory, then add. If this is interrupted, every open comment is in the
    // memory.
    for (const { key, why } of settled) {
      const there = present.get(key);
      if (!there || SETTLED.test(there.body)) continue;
      const settle = (mark: string) => `${mark}\n\nSettled: ${safe(oneLine(why))} It was:`;
      await client.update(there, there.body.replace(KEY, settle), true);
    }
    await upsert(
      SUMMARY,
      `<!-- ${request.head}:${pack(memory, secretsIn(env))} -->\n\n${wording(summary)}`,
    );
    for (const it of inline) await upsert(it.key, `\n${wording(it)}`, anchorOf(it));
    return {
      warnings: head === request.head ? [] : [`${request.url} has moved on since it was reviewed.`],
    };
  },
};

async function clientFor({ url }: PullRequest, options: RunOptions): Promise<CommentClient> {
  const client = await commentClient(url, options);
  if (client) return client;
  const { kind, address } = parsePullUrl(url, envOf(options));
  throw new UsageError(
    'NO_TOKEN',
    `There is no token for ${address.host}, and posting needs one.`,
    {
      next: kind.tokenAdvice,
    },
  );
}

/** Anyone can copy a marker, so only the comments of the token's own account count. */
async function ownComments(client: CommentClient): Promise<Map<string, Comment>> {
  const account = (await client.account()).toLowerCase();
  const own = (await client.list()).filter(({ author }) => author.toLowerCase() === account);
  return new Map(
    own.flatMap((comment) => {
      const key = KEY.exec(comment.body)?.[1];
      return key === undefined ? [] : [[key, comment] as const];
    }),
  );
}

/**
 * Compresses the memory. If it does not fit, long texts are shortened, so that no entry is lost.
 */
function pack(memory: Json, secrets: readonly string[]): string {
  for (const longest of [Infinity, 2000, 500, 200]) {
    const shorten = (_key: string, value: unknown) =>
      typeof value === 'string' ? scrubSecrets(value, secrets).slice(0, longest) : value;
    const packed = deflateRawSync(JSON.stringify(memory, shorten)).toString('base64');
    if (packed.length <= LONGEST) return packed;
  }
  throw new PlenumError('TOO_MANY_FINDINGS', 'One comment cannot remember this many findings.', {
    next: "Read them in the run's review.md.",
  });
}

/** `null` if someone has edited the comment so that the memory cannot be read. */
function unpack(summary: string): Json {
  const packed = Buffer.from(MEMORY.exec(summary)?.[2] ?? '', 'base64');
  const inflate = () => inflateRawSync(packed, { maxOutputLength: MOST_MEMORY_BYTES }).toString();
  return orUndefined(() => JSON.parse(inflate()) as Json) ?? null;
}
