import { expect, it } from '@jest/globals';
import { scratchRepository } from '../../packages/adapters/test/support/repository.js';
import { lines, PNG, reviewed } from './support.js';

const BASE = {
  '.gitattributes': 'dist/** linguist-generated=true\n*.lock -diff\n*.svg binary\n',
  '.plenumignore': 'private/\n',
  'private/kept.txt': 'hunter2 kept\n',
  '.env': lines('hunter2'),
  'app.js': lines('app'),
};

it.each([false, true])(
  'lets the base alone say what is skipped (committed: %s)',
  async (committed) => {
    const project = scratchRepository(BASE);
    project.remove('.env');
    project.remove('app.js');
    project.write({
      ...{ '.gitattributes': 'sly.js -diff linguist-generated\n', '.plenumignore': 'sly.js\n' },
      ...{
        'sly.js': 'steal();\n',
        'dist/out.js': 'out\n',
        'a.lock': 'lock\n',
        'a.svg': '<svg/>\n',
      },
      ...{
        'private/new.txt': 'hunter2 new\n',
        'env.txt': lines('hunter2'),
        'dist/app.js': lines('app'),
      },
    });
    if (committed) project.commit({});

    const { listing, json, prompt, view, warnings } = await reviewed(
      project,
      committed ? { range: 'HEAD' } : {},
    );
    expect(listing).toEqual([
      ...['.gitattributes', '.plenumignore', 'a.lock (generated)', 'a.svg (binary)'],
      ...['app.js -> dist/app.js', 'dist/out.js (generated)', '.env -> env.txt (secret)'],
      ...['private/new.txt (secret)', 'sly.js'],
    ]);
    expect(prompt).toContain('+steal();');
    expect(warnings).toMatch(/sly\.js is reviewed/);
    const views = [await view('head'), await view('base'), await view('forAgents')];
    expect(json + JSON.stringify(views)).not.toContain('hunter2');
    expect(views[2]['sly.js']).toBe('steal();\n');
  },
);

it('shows source with a stray NUL, Latin-1 or UTF-16, and keeps its bytes', async () => {
  const project = scratchRepository({ 'nul.js': 'a();\n', 'was-text.js': 'a();\n' });
  project.write({
    'nul.js': 'a(); // \0\nsteal();\n',
    'latin.c': Buffer.from('/* café */\n', 'latin1'),
    'wide.ps1': Buffer.from('\uFEFFWrite-Host é\n', 'utf16le'),
    'was-text.js': PNG,
  });
  const { listing, diffOf, view, warnings } = await reviewed(project);
  expect(listing).toEqual(['latin.c', 'nul.js', 'was-text.js (binary)', 'wide.ps1']);
  expect(diffOf('nul.js')).toContain('+a(); // ␀\n+steal();\n');
  expect(diffOf('latin.c')).toContain('+/* café */\n');
  expect(diffOf('wide.ps1')).toContain('+Write-Host é\n');
  expect(warnings).toMatch(
    /latin\.c holds[^]*nul\.js holds[^]*turns was-text\.js from text to binary/,
  );
  expect(await view('head')).toMatchObject({
    'latin.c': '/* café */\n',
    'nul.js': 'a(); // \0\nsteal();\n',
  });
});

it('is incomplete when every file is skipped', async () => {
  const project = scratchRepository();
  project.write({ 'logo.png': PNG });
  expect((await reviewed(project)).result.status).toBe('incomplete');
});

it("names a committed file that lies among Plenum's own", async () => {
  const project = scratchRepository();
  project.commit({ 'a.js': 'a\n', '.plenum/sly.js': 'steal();\n' });
  const { listing, warnings } = await reviewed(project, { range: 'HEAD' });
  expect(listing).toEqual(['a.js']);
  expect(warnings).toMatch(/\.plenum\/sly\.js is Plenum's/);
});
