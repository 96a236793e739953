/** The requests about comments on one pull request that differ between forges. */
export interface CommentClient {
  pull(): Promise<{
    head: string;
    /** Absent if the branch is in a fork. */
    headBranch?: string;
    isOpen: boolean;
    baseBranch: string;
    baseCommit?: string;
  }>;
  /** The login behind the token. */
  account(): Promise<string>;
  list(): Promise<Comment[]>;
  /** Where the forge cannot show the line, the comment goes on the file, or on the request. */
  add(body: string, anchor?: Anchor): Promise<void>;
  /** `resolved` closes or reopens its thread, where the forge's REST API can. */
  update(comment: Comment, body: string, resolved?: boolean): Promise<void>;
}

export interface Comment {
  id: string;
  author: string;
  body: string;
  /** It is on the diff, or is a thread of its own. */
  thread?: string;
}

/** A removed line has only `oldLine`, an added one only `line`, and an unchanged one both. */
export interface Anchor {
  head: string;
  path: string;
  oldPath: string;
  line?: number;
  oldLine?: number;
}
