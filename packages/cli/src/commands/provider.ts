import { failureEnvelope, inventory, loadRoster, usageRefusal } from '@plenum/adapters/internal';
import { UsageError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { REQUEST_FLAGS, requestOf, type RequestFlags } from '../provider/request-flags.js';
import { runProvider } from '../provider/run-provider.js';
import { show, type Context } from '../shell/context.js';
import { withFlags } from '../shell/run-flags.js';

export function register(command: Command, context: Context): void {
  /** Callers parse one envelope from stdout, so wrong usage gets one too, in place of an event. */
  const refuse = (message: string, code?: string): void => {
    context.printJson(failureEnvelope(usageRefusal(message, code)));
    context.ended = true;
  };
  const answersInEnvelopes = (verb: Command, always: boolean): Command =>
    verb.exitOverride((error) => {
      if (error.exitCode !== 0 && (always || context.json)) refuse(error.message);
      throw error;
    });

  answersInEnvelopes(command, false);
  answersInEnvelopes(command.command('ls'), false)
    .description('List the agent CLIs and model APIs, and whether each is ready')
    .action(async () => {
      const providers = await inventory(await loadRoster(context), { signal: context.signal });
      const rows = providers.map(({ id, status, version = '' }) => [id, status, version]);
      const table = [['PROVIDER', 'STATUS', 'VERSION'], ...rows];
      show(context, { schema_version: 'v1', ok: true, providers }, table);
    });

  withFlags(answersInEnvelopes(command.command('run'), true), REQUEST_FLAGS)
    .argument('[-]', 'read the prompt from stdin')
    .description('Make one structured call. A failed call exits 0, with "ok": false')
    .action(async (source: string | undefined, flags: RequestFlags) => {
      try {
        context.printJson(await runProvider(context, await requestOf(context, source, flags)));
      } catch (error) {
        if (error instanceof UsageError) refuse(error.message, error.code);
        throw error;
      }
    });
}
