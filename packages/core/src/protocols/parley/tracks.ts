/** From the lightest to the strictest. */
export const TRACK_NAMES = ['fast', 'standard', 'deliberation'] as const;

export type Track = (typeof TRACK_NAMES)[number];

interface TrackRules {
  pingsFirst: boolean;
  crossReviews: { least: number; most: number };
  reviewers: number;
  everyoneSignsReviews: boolean;
  fixUpCycles: number;
  approvals: 'none' | 'before-implementation' | 'every-phase';
}

export const TRACKS: Readonly<Record<Track, TrackRules>> = {
  fast: {
    pingsFirst: false,
    crossReviews: { least: 0, most: 0 },
    reviewers: 1,
    everyoneSignsReviews: false,
    fixUpCycles: 1,
    approvals: 'none',
  },
  standard: {
    pingsFirst: true,
    crossReviews: { least: 1, most: 2 },
    reviewers: 2,
    everyoneSignsReviews: false,
    fixUpCycles: 2,
    approvals: 'before-implementation',
  },
  deliberation: {
    pingsFirst: true,
    crossReviews: { least: 1, most: 3 },
    reviewers: Infinity,
    everyoneSignsReviews: true,
    fixUpCycles: 5,
    approvals: 'every-phase',
  },
};

/** Counts that replace the track's own. */
export type Caps = Partial<Pick<TrackRules, 'crossReviews' | 'reviewers' | 'fixUpCycles'>>;

/** The rules of an idea's track, with its own caps. A change always has a reviewer. */
export function rulesOf({ track, caps = {} }: { track: Track; caps?: Caps }): TrackRules {
  const rules = TRACKS[track];
  return {
    ...rules,
    crossReviews: caps.crossReviews ?? rules.crossReviews,
    reviewers: Math.max(caps.reviewers ?? rules.reviewers, 1),
    fixUpCycles: caps.fixUpCycles ?? rules.fixUpCycles,
  };
}

export function asTrack(name: string | undefined): Track | undefined {
  return TRACK_NAMES.find((track) => track === name?.trim().toLowerCase());
}

export function isStricter(track: Track, than: Track): boolean {
  return TRACK_NAMES.indexOf(track) > TRACK_NAMES.indexOf(than);
}

export function isProtocolChange(slug: string): boolean {
  return slug.startsWith('meta-protocol-change-');
}

interface TrackRequest {
  track?: string;
  strictGate?: boolean;
  autoImplement?: boolean;
}

export function trackOf(slug: string, asked: TrackRequest): Track {
  return forcedDeliberation(slug, asked) ? 'deliberation' : (asTrack(asked.track) ?? 'standard');
}

/** What puts an idea on the deliberation track whatever it asks for, if anything does. */
export function forcedDeliberation(slug: string, policy: TrackRequest): string | undefined {
  if (policy.strictGate) return 'strict_gate';
  if (policy.autoImplement) return 'auto_implement';
  return isProtocolChange(slug) ? 'a protocol change' : undefined;
}
