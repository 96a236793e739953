import { finished } from 'node:stream/promises';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { InterruptedError } from '@plenum/adapters/library';
import type { Command } from 'commander';
import { serveMcp } from '../mcp/server.js';
import type { Context } from '../shell/context.js';

export function register(command: Command, context: Context): void {
  command.action(async () => {
    const { stdin, stdout, signal } = context;
    // Standard output belongs to the protocol.
    context.json = false;
    const close = await serveMcp(context, new StdioServerTransport(stdin, stdout));
    await finished(stdin, { signal, writable: false }).catch(() => undefined);
    await close();
    if (signal.aborted) throw new InterruptedError();
  });
}
