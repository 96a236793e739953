import type { PullRequestView, Remark } from '@plenum/core';
import { isApp, poll } from '../../forges/client.js';
import type { ClientOptions, ForgeClient, Pull } from '../../forges/client.js';
import { ForgeError } from '../../forges/http.js';
import type { Tokens } from '../../forges/tokens.js';
import type { Anchor } from './inline.js';
import { description, findingBody, keyIn, remarkBody, safe, withDescription } from './wording.js';
import type { LinkTo } from './wording.js';

// Nothing here remembers what was sent. Each pass reads the forge and makes up the difference, so
// a pass that failed at any point, even after a write went through, can simply be made again.

export interface Session extends Pick<ClientOptions, 'clock' | 'signal'> {
  client: ForgeClient;
  tokens: Tokens;
  /** The accounts that the user mapped to agents. */
  handles: Readonly<Partial<Record<string, string>>>;
  warn(message: string): void;
}

/** A pushed branch, as git knows it. */
export interface Pushed {
  branch: string;
  base: string;
  head: string;
  /** Whether the base branch has all of it. */
  isMerged: boolean;
  /** The design's pull request, for the implementation's to name. */
  design?: string;
  link: LinkTo;
  holds(commit: string): Promise<boolean>;
  anchor(remark: Remark): Promise<Anchor[]>;
  /** Whether it has code that no review showed, and so may get no approval. */
  isUnreviewed(): Promise<boolean>;
}

/** Resolves to the request as it now stands, if there is one. */
export async function reconcile(
  session: Session,
  request: PullRequestView,
  pushed: Pushed,
): Promise<Pull | undefined> {
  const { client } = session;
  const text = description(request, pushed.link, pushed.design);
  let pull = await findPull(client, pushed);
  if (!pull && !pushed.isMerged && request.state !== 'abandoned') {
    pull = await client.create(pushed.branch, pushed.base, safe(request.title), text);
  }
  if (pull?.state === 'closed' && request.state !== 'abandoned') {
    session.warn(`${pull.url} was closed. Plenum leaves it so until someone reopens it.`);
  }
  if (pull?.state !== 'open') return pull;

  const body = withDescription(pull.body, text);
  const { labels } = pull;
  await client.edit(pull, {
    body: body === pull.body ? undefined : body,
    ready: pull.isDraft && (request.state === 'ready' || request.state === 'agreed'),
    close: request.state === 'abandoned',
    addLabels: request.labels.filter((label) => !labels.includes(label)),
    removeLabels: labels.filter((it) => it.startsWith('phase:') && !request.labels.includes(it)),
  });
  if (request.state === 'abandoned') return pull;
  if (request.remarks.length > 0) pull = await afterPush(session, pushed, pull);
  const mayApprove = request.remarks.some(approves) && !(await pushed.isUnreviewed());
  await mirrorRemarks(session, request, pushed, pull, mayApprove);
  await involvePeople(session, request, pull);
  const wanted = approvals(session.tokens, request, mayApprove);
  // Last, since a push may have cleared them. They are for our commit, and for no later one.
  await client.setApprovals?.({ ...pull, head: pushed.head }, wanted);
  return pull;
}

/** A forge takes a moment to notice a push. Until then it cannot place findings, and drops approvals. */
async function afterPush(session: Session, pushed: Pushed, seen: Pull): Promise<Pull> {
  const lags = async ({ head }: Pull) => head !== pushed.head && (await pushed.holds(head));
  if (!(await lags(seen))) return seen;
  const read = async () => (await findPull(session.client, pushed)) ?? seen;
  const pull = await poll(session, read, async (it) => !(await lags(it)));
  if (await lags(pull)) throw new ForgeError(0, `${pull.url} does not show the last push yet.`, 0);
  return pull;
}

/**
 * The branch's request. A closed or merged one counts only if it was for this work, not for an
 * older branch of the same name.
 */
async function findPull(client: ForgeClient, pushed: Pushed): Promise<Pull | undefined> {
  const pulls = await client.find(pushed.branch, pushed.base);
  const open = pulls.find(({ state }) => state === 'open');
  if (open) return open;
  for (const pull of pulls) {
    const isMerged = pull.state === 'merged';
    const isOurs = isMerged
      ? pushed.isMerged || pull.head === pushed.head
      : await pushed.holds(pull.head);
    if (isOurs) return pull;
  }
  return undefined;
}

async function mirrorRemarks(
  session: Session,
  request: PullRequestView,
  pushed: Pushed,
  pull: Pull,
  mayApprove: boolean,
) {
  const { client, tokens } = session;
  if (request.remarks.length === 0) return;
  const tokenOf = (agent: string): string => tokens.of(agent) ?? tokens.shared;
  const ours = new Set([pull.author, await client.account(tokens.shared)]);
  for (const { author } of request.remarks) ours.add(await client.account(tokenOf(author)));
  // Anyone can write a marker, so trust only our own accounts and apps. An admin installed those,
  // and another runner of this idea may use another app's token.
  const listOurs = async () =>
    (await client.listPosts(pull)).filter(({ author }) => ours.has(author) || isApp(author));

  let posts = await listOurs();
  const present = new Set(posts.flatMap(({ body }) => keyIn(body) ?? []));
  const hasLapsed = ({ key }: Remark) =>
    posts.findLast(({ body }) => keyIn(body) === key)?.hasLapsed === true;
  const missing = request.remarks.filter((it) =>
    approves(it) ? mayApprove && (!present.has(it.key) || hasLapsed(it)) : !present.has(it.key),
  );
  for (const given of missing) {
    const remark = present.has(given.key) ? renewed(given) : given;
    const token = tokenOf(remark.author);
    // Under one account the last verdict wins, and an approval must not bury a block.
    const buries =
      remark.verdict !== 'block' && blocks(request).some((it) => tokenOf(it.author) === token);
    const inline = (await pushed.anchor(remark)).map(({ index, text, ...place }) => {
      const key = `${remark.key}.${index}`;
      return { ...place, key, body: findingBody(key, remark, text, pushed.link) };
    });
    const body = remarkBody(remark, pushed.link, await loginsOf(session, remark.calls ?? []));
    // An outdated approval is posted as a comment. A real one would count for this commit, and not
    // every token may dismiss it.
    const counts = remark.verdict === 'block' || approves(remark);
    const isNative = counts && !buries && (await client.account(token)) !== pull.author;
    await client.post(
      pull,
      { token, verdict: remark.verdict, isNative, body, head: pushed.head, inline },
      present,
    );
  }

  if (missing.length > 0) posts = await listOurs();
  const standing = new Set(request.remarks.filter(({ stands }) => stands).map(({ key }) => key));
  const approving = new Set(request.remarks.filter(approves).map(({ key }) => key));
  for (const posted of posts) {
    const key = keyIn(posted.body)?.split('.')[0];
    if (!posted.inForce || key === undefined) continue;
    // An open thread, even a reservation's, can hold up the merge that everyone has agreed to.
    const isSettled = posted.inForce === 'thread' && request.state === 'agreed';
    const isOutdated = posted.inForce === 'verdict' && !mayApprove && approving.has(key);
    if (isSettled || isOutdated || !standing.has(key)) await client.retire(pull, posted);
  }
}

async function involvePeople(session: Session, request: PullRequestView, pull: Pull) {
  const lacking = (logins: string[], there: string[]): string[] =>
    logins.filter((login) => !there.some((it) => it.toLowerCase() === login.toLowerCase()));
  const assignees = lacking(await loginsOf(session, request.participants), pull.assignees);
  const reviewers = lacking(await loginsOf(session, request.awaited), [
    ...pull.reviewers,
    pull.author,
  ]);
  if (assignees.length + reviewers.length === 0) return;
  for (const login of await session.client.involve(pull, assignees, reviewers)) {
    session.warn(`The forge would not add ${login} to ${pull.url}. Check that account's access.`);
  }
}

/**
 * Whether each token should approve. The shared token speaks for several agents, so it approves
 * only when all agree.
 */
function approvals(tokens: Tokens, request: PullRequestView, mayApprove: boolean) {
  const wanted = new Map<string, boolean>();
  for (const remark of request.remarks) {
    const own = tokens.of(remark.author);
    if (remark.verdict === 'comment' && (own === undefined || wanted.has(own))) continue;
    const agrees = own === undefined ? request.state === 'agreed' : approves(remark);
    wanted.set(own ?? tokens.shared, mayApprove && agrees);
  }
  return wanted;
}

function approves({ verdict, stands }: Remark): boolean {
  return stands && (verdict === 'accept' || verdict === 'reserve');
}

function renewed(remark: Remark): Remark {
  return { ...remark, headline: `${remark.headline} still holds`, text: '' };
}

async function loginsOf({ client, tokens, handles }: Session, agents: readonly string[]) {
  const logins = new Set<string>();
  for (const agent of agents) {
    const token = tokens.of(agent);
    const handle = /^@?(\w[\w.-]*)$/.exec(
      Object.hasOwn(handles, agent) ? (handles[agent] ?? '') : '',
    )?.[1];
    const login = token === undefined ? handle : await client.account(token);
    // An app can be neither assigned nor asked, and its mention would reach a person of that name.
    if (login !== undefined && !isApp(login)) logins.add(login);
  }
  return [...logins];
}

function blocks({ remarks }: PullRequestView): Remark[] {
  return remarks.filter(({ verdict, stands }) => stands && verdict === 'block');
}
