import fs from 'node:fs/promises';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import type { Turn } from '@plenum/adapters';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import type { Context } from '../shell/context.js';
import { SCENARIOS } from './scenario.js';

/** The program behind a demo's agents. It keeps the same contract as any custom agent. */
export function register(command: Command, context: Context): void {
  command.argument('<protocol>').action(async (protocol: string) => {
    const turnFile = context.env.PLENUM_TURN;
    const scenario = await SCENARIOS[protocol]?.();
    if (!scenario || !turnFile) {
      throw new UsageError('USAGE', 'Only a demo starts this command.', {
        next: 'Run `plenum demo`.',
      });
    }
    const turn = JSON.parse(await fs.readFile(turnFile, 'utf8')) as Turn;
    const prompt = await text(context.stdin);
    const played = turn.kind === 'ping' ? 'PONG' : await scenario.play(turn, prompt);
    const reply = typeof played === 'string' ? played : JSON.stringify(played);
    if (turn.output === null) return void context.stdout.write(reply);

    const file = path.resolve(context.cwd, turn.output);
    await fs.mkdir(path.dirname(file), { recursive: true });
    await fs.writeFile(file, reply);
  });
}
