// A scripted peer: it drafts one text, and endorses whatever comes of it.
import fs from 'node:fs';

const TEXT =
  '## Recommendation\nUse A.\n\n## Reasoning\nIt is small.\n\n## Alternatives\nB is large.\n';

export function replyTo({ kind, data }) {
  if (kind === 'synthesis') {
    return {
      synthesized_artifact: `${TEXT}C was not offered.\n`,
      synthesis_reasoning: 'They agree.',
      unresolved_disagreements: [],
    };
  }
  return data.current
    ? { verdict: 'CONVERGED', reasoning: 'Sound.', concerns: [] }
    : { verdict: 'REVISE', reasoning: 'A first text.', proposed_artifact: TEXT, concerns: [] };
}

if (process.argv[1] === import.meta.filename) {
  fs.readFileSync(0);
  console.log(
    JSON.stringify(replyTo(JSON.parse(fs.readFileSync(process.env.PLENUM_TURN, 'utf8')))),
  );
}
