import { paragraphs } from '../../documents/framing.js';
import { inlineText } from '../../documents/inline-text.js';
import { plural } from '../../documents/text.js';
import { callsIn, type Digest, type Objection, type Stance } from '../../engine/digest.js';
import { listWording, outcomeOf, writeMinutes } from './minutes.js';
import { readProceedings, type Speech } from './proceedings.js';
import { isObjection, readBrief, type CouncilScope, type Point } from './record.js';

const UNFINISHED = 'The council has not finished.';

export async function digest(meeting: CouncilScope): Promise<Partial<Digest>> {
  const proceedings = await readProceedings(meeting);
  const { context, facts, history, speeches } = proceedings;
  const { seats, round } = context;
  const outcome = meeting.snapshot.hasTag('consensus') ? outcomeOf(proceedings) : undefined;
  const isUnanimous = outcome?.dissent.length === 0;
  const items = history.at(-1)?.items.map(({ text }) => `- ${inlineText(text)}`);
  // No seat is named, because the agents of a follow-up run read this.
  const offers = listWording(proceedings, { signed: false });
  const latest = seats.flatMap(({ id }) => speeches.findLast(({ seat }) => seat === id) ?? []);
  return {
    outcome: outcome && {
      label: outcome.verdict,
      tone: isUnanimous ? 'for' : 'reserved',
      summary: `In round ${round}, ${outcome.tally}.`,
    },
    substance: items && {
      title: outcome
        ? `What was ${isUnanimous ? 'agreed' : 'passed'}`
        : 'The latest document, which is not agreed',
      text: paragraphs(outcome?.resolutions ?? items.join('\n'), offers),
    },
    dissent: latest.flatMap(objectionsIn),
    earlier: speeches.filter((speech) => !latest.includes(speech)).flatMap(objectionsIn),
    caveats:
      new Set(seats.map(({ agent }) => agent)).size === 1
        ? ['One agent held all the seats, so they are not independent opinions.']
        : [],
    calls: callsIn(facts, (task) => seats.find(({ id }) => id === task.split(':')[1])?.title),
    grid: {
      speakers: seats.map(({ title }) => title),
      rows: [...new Set(speeches.map((speech) => speech.round))].map((number) => ({
        stage: 'Votes',
        title: `Round ${number}`,
        stances: seats.map(({ id }) => {
          const speech = speeches.find((it) => it.round === number && it.seat === id);
          return speech && stanceOf(speech);
        }),
      })),
    },
    artifacts: [
      { name: 'minutes.md', text: writeMinutes(proceedings, outcome ? undefined : UNFINISHED) },
      { name: 'brief.md', text: await readBrief(meeting) },
    ]
      .map((paper) => ({ ...paper, group: 'Papers' }))
      .concat(speeches.map(artifactOf)),
  };
}

const nameOf = ({ round, title }: Speech): string => `Round ${round}: ${title}`;

function stanceOf(speech: Speech): Stance {
  const artifact = nameOf(speech);
  const count = speech.points.filter(isObjection).length;
  if (!speech.judged) return { label: 'position', tone: 'neutral', artifact };
  if (count === 0) return { label: 'agrees', tone: 'for', artifact };
  return { label: plural(count, 'objection'), tone: 'against', artifact };
}

function objectionsIn(speech: Speech): Objection[] {
  return speech.points.filter(isObjection).map((point) => ({
    who: speech.title,
    label: `${point.kind}, round ${speech.round}`,
    tone: 'against',
    text: describePoint(point, speech),
    artifact: nameOf(speech),
  }));
}

function describePoint({ text, about }: Point, { judged }: Speech): string {
  const item = judged?.items.find(({ id }) => id === about);
  return item ? `${inlineText(text)} *(About: ${inlineText(item.text)})*` : inlineText(text);
}

function artifactOf(speech: Speech) {
  const lines = [
    ...speech.points.map((point) => `- **${point.kind}:** ${describePoint(point, speech)}`),
    ...speech.notes.map((note) => `- **note:** ${inlineText(note)}`),
  ];
  const text = paragraphs(inlineText(speech.summary), lines.join('\n'));
  return { name: nameOf(speech), group: 'Statements', text };
}
