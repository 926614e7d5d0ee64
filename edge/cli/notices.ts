// Gathers the licences of everything that is linked into a module or bundled into a script, from where it was fetched.
import { existsSync, globSync, readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { CommandError, ROOT } from './command.ts';

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)(\.(txt|md|mit))?$/i;
const RULE = '='.repeat(100);

// Parts of a library that have other authors than its licence file names.
const FURTHER_FILES: Record<string, string[]> = { zlib: ['contrib/minizip/MiniZip64_info.txt'] };

const EMSCRIPTEN_PARTS = {
  Emscripten: '.',
  musl: 'system/lib/libc/musl',
  'libc++': 'system/lib/libcxx',
  'libc++abi': 'system/lib/libcxxabi',
  'compiler-rt': 'system/lib/compiler-rt',
};
const WASI_PACKAGES = ['wasi-libc', 'libc++-19-dev-wasm32', 'libc++abi-19-dev-wasm32', 'libclang-rt-19-dev-wasm32'];

interface Notice {
  title: string;
  text: string;
}

const read = (file: string) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n').trim();

function toolchainFolder(variable: string): string {
  const folder = process.env[variable];
  if (!folder) throw new CommandError(`${variable} is not set. Make the package with ./run package.`);
  return folder;
}

export function noticeFrom(title: string, folder: string, furtherFiles: string[] = []): Notice {
  const files = existsSync(folder) ? readdirSync(folder).filter((name) => LICENCE_FILE.test(name)) : [];
  if (!files.length) throw new CommandError(`${title} has no licence file in ${folder}, so it cannot be shipped.`);
  return { title, text: [...files.sort(), ...furtherFiles].map((file) => read(join(folder, file))).join('\n\n') };
}

function compiledLibraries(): Notice[] {
  const rows = read(join(ROOT, 'wasm/setup/libraries.txt')).matchAll(/^(\w\S*) +(\S+) +\S+ +\S*(?:edge|wasi)/gm);
  const sources = join(toolchainFolder('PORTICO_CACHE'), 'sources');
  return [...rows].map(([, name = '', version = '']) =>
    noticeFrom(`${name} ${version}`, join(sources, `${name}-${version}`), FURTHER_FILES[name]),
  );
}

/** `variable` names a folder at the top of a conda environment, whose records lead to the package as it was fetched. */
function condaPackage(name: string, variable: string): Notice {
  const [record] = globSync(join(toolchainFolder(variable), `../conda-meta/${name}-[0-9]*.json`));
  if (!record) throw new CommandError(`${name} is not installed beside ${variable}.`);
  const { version, extracted_package_dir } = JSON.parse(read(record)) as Record<
    'version' | 'extracted_package_dir',
    string
  >;
  return noticeFrom(`${name} ${version}`, join(extracted_package_dir, 'info/licenses'));
}

/** Its headers name further authors than its licence file. */
function jsonLibrary(): Notice {
  const { title, text } = condaPackage('nlohmann_json', 'PORTICO_HEADERS');
  const headers = globSync(join(toolchainFolder('PORTICO_HEADERS'), 'nlohmann/**/*.hpp'));
  const holders = new Set(headers.flatMap((file) => read(file).match(/(?<=SPDX-FileCopyrightText: ).*/g) ?? []));
  return { title, text: [text, '', ...[...holders].sort().map((holder) => `Copyright (c) ${holder}`)].join('\n') };
}

function npmPackages(sources: string[]): Notice[] {
  const folders = new Set(sources.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(resolve(file)) ?? []));
  return [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(read(join(folder, 'package.json'))) as Record<'name' | 'version', string>;
    return noticeFrom(`${name} ${version}`, folder);
  });
}

/** `sources` are the files that went into the scripts. */
export function notices(sources: string[]): string {
  const emscripten = toolchainFolder('EMSCRIPTEN');
  const all = [
    ...compiledLibraries(),
    jsonLibrary(),
    condaPackage('tzdata', 'PORTICO_ZONES'),
    ...Object.entries(EMSCRIPTEN_PARTS).map(([name, path]) => noticeFrom(name, join(emscripten, path))),
    ...WASI_PACKAGES.map((name) => noticeFrom(name, join('/usr/share/doc', name))),
    ...npmPackages(sources),
  ];
  const sections = [...Map.groupBy(all, ({ text }) => text)].map(
    ([text, sharers]) => `${RULE}\n${sharers.map(({ title }) => title).join('\n')}\n${RULE}\n\n${text}\n`,
  );
  return [
    "Portico's modules and scripts contain the following software, each under its own licence.\n",
    ...sections,
  ].join('\n');
}
