import { DECK_DIR, type ForgeView, type PullRequestView } from '@plenum/core';
import type { ForgeKind } from '../../forges/client.js';
import type { IdeaBranch, IdeaLocation } from './idea-refs.js';

/** What a person must do on the forge, in order, for it to show what the files say. */
export function remainingActions(
  kind: ForgeKind,
  remote: string,
  view: ForgeView,
  where: IdeaLocation,
): string[] {
  function actionsFor(request: PullRequestView, { name, head, pushed }: IdeaBranch): string[] {
    const { state, title, labels, files, remarks, mergeMessage } = request;
    if (state === 'abandoned') return [`Close the ${kind.noun} from ${name}, if there is one.`];
    const verdicts = remarks.flatMap(({ stands, verdict, author, file = '' }) =>
      stands && verdict !== 'comment'
        ? `For ${author}, ${verdict === 'accept' ? 'approve' : kind.verdicts[verdict]} on "${title}", citing ${DECK_DIR}/${file}.`
        : [],
    );
    return [
      head !== pushed && `Push the branch: git push ${remote} ${name}`,
      `Open a ${state === 'draft' ? 'draft ' : ''}${kind.noun} "${title}" from ${name} into ${where.base}, ` +
        `labelled ${labels.join(' and ')}, that links to ${files.map((file) => `${DECK_DIR}/${file}`).join(' and ')}.`,
      ...verdicts,
      state === 'agreed' &&
        `Merge "${title}" with a merge commit, "${mergeMessage}", and delete ${name}.`,
    ].filter((action) => action !== false);
  }

  return view.requests.flatMap((request) => {
    const branch = where[request.stage];
    return branch && !branch.isMerged ? actionsFor(request, branch) : [];
  });
}
