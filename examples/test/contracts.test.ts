import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, test } from '@jest/globals';
import { launcherContract, transportContract } from 'plenum/testing';
import { serviceAgent } from '../custom-launcher/service-agent.js';
import { storedDeck } from '../custom-transport/stored-deck.js';

describe('the custom launcher', () => {
  const service = createServer(async (request, response) => {
    const { prompt } = (await json(request)) as { prompt: string };
    if (request.url === '/echo') response.end(prompt);
    if (request.url === '/fail') response.writeHead(500).end();
  });
  beforeAll(() => once(service.listen(0, '127.0.0.1'), 'listening'));
  afterAll(() => service.close().closeAllConnections());

  const contract = launcherContract((behaviour) => {
    const { port } = service.address() as AddressInfo;
    return serviceAgent('a', `http://127.0.0.1:${port}/${behaviour}`).launcher;
  });
  for (const { name, run } of contract) test(name, run);
});

describe('the custom transport', () => {
  const contract = transportContract(() => {
    let row = {};
    return () => storedDeck({ load: async () => row, save: async (files) => void (row = files) });
  });
  for (const { name, run } of contract) test(name, run);
});
