import { fileURLToPath } from 'node:url';
import { buildSync } from 'esbuild';

const replies = fileURLToPath(
  new URL('../../../adapters/src/testing/parley-replies.ts', import.meta.url),
);
const [bundle] = buildSync({
  entryPoints: [replies],
  bundle: true,
  write: false,
  format: 'iife',
  globalName: 'script',
}).outputFiles;

/** The source of a scripted participant. `before` runs first, and may fill `stance` or exit. */
export function participant(before = ''): string {
  return `${bundle.text}
    const stance = {};
    fs.appendFileSync(process.env.HOME + '/calls', turn.kind + ' ' + turn.agent + '\\n');
    ${before}
    if (turn.kind === 'implement' || turn.kind === 'fix-up') fs.writeFileSync('feature.txt', turn.id);
    const appends = turn.kind.endsWith('signoff') || turn.kind === 'fix-up';
    fs[appends ? 'appendFileSync' : 'writeFileSync'](turn.output, (appends ? '\\n' : '') + script.parleyReply(turn, stance));`;
}
