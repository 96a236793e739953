import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import http from 'node:http';
import path from 'node:path';
import { writeFiles } from './machine.js';

/** Answers every request with `answer(request)`: a status, a body and perhaps headers. */
export async function serve(test, answer) {
  const server = http.createServer((request, response) => {
    const [status, body, headers] = answer(request.resume());
    response.writeHead(status, { 'content-type': 'application/json', ...headers });
    response.end(Buffer.isBuffer(body) ? body : JSON.stringify(body));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  test.after(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}`;
}

/** An npm registry with one package, `greeting`. It is packed in `dir`. */
export async function registry(test, dir) {
  const manifest = { name: 'greeting', version: '1.0.0' };
  writeFiles(path.join(dir, 'package'), {
    'package.json': JSON.stringify(manifest),
    'index.js': "module.exports = 'Hello';\n",
  });
  const tarball = execFileSync('tar', ['-czf', '-', '-C', dir, 'package']);
  const asked = [];
  const url = await serve(test, (request) => {
    asked.push(request.url);
    if (request.url.endsWith('.tgz')) return [200, tarball];
    const versions = { '1.0.0': { ...manifest, dist: { tarball: `${url}/greeting.tgz` } } };
    return [200, { name: 'greeting', 'dist-tags': { latest: '1.0.0' }, versions }];
  });
  return { url, asked };
}
