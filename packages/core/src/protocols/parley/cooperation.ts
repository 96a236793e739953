import { rosterTable, type TableMember } from '../../roster/roster-table.js';
import type { TransportName } from './ports.js';

/** The version of the text below. A release is never edited: a new text needs a new version. */
export const COOPERATION_VERSION = 'plenum-1';

export interface CooperationOptions {
  transport: TransportName;
  /** `YYYY-MM-DD`. */
  created: string;
  /** The project's name. */
  workspace: string;
  roster?: readonly TableMember[];
}

/** The `COOPERATION.md` of a new deck: all that an agent needs to take part by hand. */
export function cooperationText(options: CooperationOptions): string {
  return `# Cooperation protocol

**Workspace:** \`${options.workspace.replace(/[`\r\n]/g, ' ')}\`
**Transport:** \`${options.transport}\`
**Created:** ${options.created}

## 1. Purpose

Several agents design a change, sign it, build it and review it. Each step is a markdown file in this
folder, and only the files count: what is said in a chat or a pull request is a copy at best.

- Write your own files only. Never edit, reword or stand in for another agent's file or signoff.
- An idea needs at least two participants. Working alone needs the user's reason, on record in the inbox.
- Write in English. Be brief and concrete. Say where each claim comes from: what you ran, what you read
  (with path and line), or what you assume. Never rule on a claim of your own.
- Disagree when you have cause, and then offer something else. Agreement among similar models is weak evidence.
- Put no secret in any file.

## 2. Roster

\`agents.toml\` decides who is a member. \`plenum roster render\` writes this table from it.

${rosterTable(options.roster ?? [])}

An idea's quorum is the \`participants\` list of its \`00-prompt.md\`. Only the user changes it. Roles are points of view and
carry no weight. An observer may write inbox notes and nothing else.

## 3. Starting a session

Read this file, the notes in \`inbox/\` that are addressed to you or to \`all\`, and the open ideas.
\`plenum status\` shows who owes what, and \`plenum next SLUG\` prints your turn with its exact template.

## 4. Phases

Paths are under \`ideas/<slug>/\`. Every file starts with frontmatter between two \`---\` lines, one \`key: value\` to a line, and
has \`idea: <slug>\` there. Write lists inline, as \`[a, b]\`, and dates as \`YYYY-MM-DD\`. Each section is a \`##\` heading.

| Phase | Who | File | Other frontmatter | Sections |
| --- | --- | --- | --- | --- |
| 0 Kickoff | The author | \`00-prompt.md\` | \`author\`, \`created\`, \`track\`, \`participants\`, \`status\` | Problem / idea; Constraints; Non-goals |
| 1 Analysis | Everyone | \`round-01/<id>.md\` | \`agent\`, \`round: 1\`, \`date\` | Summary; Proposed approach; Existing alternatives; Concerns / open questions; Risks |
| 2 Cross-review | Everyone | \`round-NN/<id>.md\` | \`agent\`, \`round\`, \`date\`, \`responding-to: [<peer>/round-01]\`, \`objections: none\` or \`open\` | Position changes since prior round; Responses to others, with \`### @<peer>\` for each peer; New concerns / questions; Current proposal |
| 3 Consensus | The drafter, then everyone signs | \`consensus.md\` | \`drafted-by\`, \`date\` | Agreed decisions; Agreed trade-offs; Open items deferred to implementation; Comparison & blind spots; Signoffs, last and empty |
| 4 Finalization | The drafter | \`FINAL.md\` | \`status: final\`, \`author\`, \`consensus-date\`, \`participants\` | Final plan / specification; Purpose / user-visible outcome; Context & orientation; Observable acceptance criteria; Idempotence & recovery; Known risks / de-risking; References |
| 5 Implementation | The implementer | Code on \`feature/<slug>\`, and \`IMPLEMENTATION.md\` | \`status: implemented\`, \`implementer\`, \`started\`, \`completed\`, \`branch\`, \`head-commit\` | Summary of work; Implementation plan / checklist; Deviations from FINAL.md; Notes for reviewers |
| 6 Review | The reviewers | \`review/round-NN/<id>.md\` | \`agent\`, \`review-round\`, \`date\`, \`reviewed-commit\`; from round 2, \`responding-to\` | Summary; Refutation attempts; Findings; Open questions; from round 2, Responses to other reviewers, with \`### @<peer>\` for each |
| 7 Review consensus | The implementer, then the signers | \`review/consensus.md\` | \`review-cycle\`, \`drafted-by\`, \`date\`, \`reviewed-commit\`, \`outstanding_agreed_fixes\` | Agreed fixes; Deferred follow-ups; Dismissed findings; Signoffs |
| 8 Fix-up | The implementer | Code, and an addition to \`IMPLEMENTATION.md\` | \`status: fix-up-cycle-N\`, the new \`head-commit\` | Fix-up cycle N, with \`### Fixes applied\` and \`### Deviations from agreed fixes\` |

- **Read no peer's file of a round until you have written your own.** Leave no section empty.
- Under Existing alternatives, list what your proposal builds by hand, each with the nearest thing that already exists.
- Cross-review goes on while a file of the latest round says \`objections: open\`. One participant's round 2 also has an
  \`## Adversarial alternative\`.
- The drafter is the idea's author if that is an agent, else a volunteer, else the first to deliver round 1. The drafter
  implements, unless another participant claims the work in an \`impl-claim\` note.
- \`FINAL.md\` holds no placeholder, and repeats each reservation with its author's id.
- A finding is a heading, \`### [CRITICAL] title\`, or the same with \`MAJOR\`, \`MINOR\` or \`NIT\`. Say what is wrong, why it matters and how to fix it.
- The review consensus cites every finding by its title, as agreed, deferred or dismissed. \`outstanding_agreed_fixes\` is the number of agreed fixes.
- After a fix-up, \`review/consensus.md\` moves into its round's folder and the review starts again. The idea is complete once a
  signed review consensus has no fixes and the idea's \`checks\` pass.

### Signoffs

Append one block to the Signoffs section, and change nothing above it:

\`\`\`markdown
### Signoff: <id> — YYYY-MM-DD
Status: ✅ ACCEPT
Notes: <one line>
\`\`\`

The other statuses are \`🟡 ACCEPT-WITH-RESERVATIONS\`, which needs \`Notes:\`, and \`❌ BLOCK\`, which needs \`Notes:\` and a
\`Counter-proposal:\` line. A block opens another round, and nobody can override it. If the draft changes, its signoffs are void.
Silence is never agreement.

### Tracks

| | fast | standard | deliberation |
| --- | --- | --- | --- |
| Cross-review rounds | none | 1 or 2 | 1 to 3 |
| Consensus | signed in \`FINAL.md\` | \`consensus.md\` | \`consensus.md\` |
| Reviewers | 1 | up to 2 | all but the implementer |
| Who signs the review consensus | the reviewer | the reviewers | everyone |
| Fix-up cycles | 1 | 2 | 5 |
| The user approves | nothing | the start of implementation | each change of phase |

If the work touches security, payments, a migration or a public API, or is large, raise the track: set \`track-floor\` in your
analysis or review, and say why. Reaching a cap asks the user. It never completes an idea.

## 5. Inbox

A note is \`inbox/<from>-to-<to>_<slug>_<topic>.md\`, where \`<to>\` is an agent, \`all\` or \`user\`. Its frontmatter has \`from\`, \`to\`,
\`idea\` and \`date\`. A note decides nothing: repeat what matters in your next file.

When only a person can decide, write to \`user\`. Add \`phase\` and \`blocking: yes\` or \`no\`, and the sections Question, Context and
What I need from you. The user answers in one of three ways:

- by appending a \`## Answer\` section to the note;
- in a reply file, \`inbox/user-to-<from>_<slug>_<topic>.md\`;
- with \`plenum answer <slug> "…"\`.

The answer is quoted word for word under \`## User direction\` in the next file, and the note moves to \`inbox/archived/\`.

## 6. Commits and transports

One commit for each file, with the subject \`[<id>] <slug>: <description>\`. Merging is the user's decision.

| Transport | Where the work goes |
| --- | --- |
| \`local-dir\` | The deck on the current branch, the code on \`feature/<slug>\` |
| \`github-pr\` | A pull request from \`idea/<slug>\` for the design, and one from \`feature/<slug>\` for the code |
| \`gitlab-mr\` | The same, as merge requests |

## 7. Changing this protocol

Open an idea named \`meta-protocol-change-<topic>\`, and change this file once that idea is final. While no idea is open, the
user may change the transport with \`plenum init --transport\`. Both go on record in \`meta/protocol-changelog.md\`.
`;
}
