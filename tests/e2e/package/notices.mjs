import assert from 'node:assert/strict';
import { globSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../../edge/cli/command.ts';
import { noticeFrom } from '../../../edge/cli/notices.ts';
import { temporaryFolder } from '../support/folders.mjs';
import { installed } from './packed.mjs';

const read = (...path) => readFileSync(join(...path), 'utf8');
const matches = (text, pattern) => [...new Set([...text.matchAll(pattern)].map(([, found]) => found))];

const [, ...parts] = read(installed, 'build/package/NOTICES.txt').split(/^={100}\n/m);
const sections = parts.flatMap((titles, index) => (index % 2 ? [] : [{ titles, text: parts[index + 1] }]));

function assertHasNotice(name) {
  const section = sections.find(({ titles }) => titles.split('\n').some((title) => `${title} `.startsWith(`${name} `)));
  assert.match(
    section?.text ?? '',
    /permission|licen[cs]e|public domain|redistribut|disclaims/i,
    `${name} has no notice`,
  );
}

test('every library that a build compiles or includes has its notice', () => {
  for (const preset of ['edge', 'wasi']) {
    const folders = matches(read(ROOT, 'build', preset, 'build.ninja'), /\/sources\/([\w.-]+)/g);
    assert.ok(folders.length >= 10);
    for (const folder of folders) assertHasNotice(folder.replace(/-(?=\d)/, ' '));
  }
  const fromConda = matches(read(ROOT, 'wasm/setup/libraries.sh'), / (\w+)=\d+[.a-z]/g);
  assert.ok(fromConda.includes('nlohmann_json') && fromConda.includes('tzdata'));
  for (const name of fromConda) if (name !== 'doctest') assertHasNotice(name);
  for (const name of ['Emscripten', 'musl', 'libc++', 'libc++abi', 'compiler-rt', 'wasi-libc']) assertHasNotice(name);
});

test('every npm package that a browser or the Worker loads has its notice', () => {
  const sources = globSync('edge/{console,shim,widget}/**/*.{ts,tsx}', { cwd: ROOT }).map((file) => read(ROOT, file));
  const packages = matches(sources.join('\n'), / from '((?:@[\w-]+\/)?[\w-]+)['/]/g);
  assert.ok(packages.includes('preact'));
  packages.forEach(assertHasNotice);
});

test('a library without a licence file stops the packaging', () => {
  const folder = temporaryFolder();
  writeFileSync(join(folder, 'README'), 'Free as a bird.');
  assert.throws(() => noticeFrom('bird 1.0', folder), /bird 1.0 has no licence file/);
});

test("the package has Portico's own licence, and no source or secret of the checkout", () => {
  assert.match(read(installed, 'LICENSE'), /^MIT License/);
  assert.deepEqual(globSync('{*,.*}', { cwd: installed }).sort(), [
    'LICENSE',
    'README.md',
    'build',
    'docs',
    'package.json',
    'wrangler.toml',
  ]);
});
