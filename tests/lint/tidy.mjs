// Runs clang-tidy on the given C++ files, named from the repository's root. A header is checked through a source that
// includes it.
//
// A pass is remembered under a hash of all that could change it: the tool, its settings, the flags and the content of
// every file read. The hash leaves out where the checkout is, so a fresh clone repeats nothing.
import { execFile, execSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';

const root = process.cwd();
const clangTidy = process.env.PORTICO_TIDY;
const builtInHeaders = `--extra-arg=-resource-dir=${execSync('clang-19 -print-resource-dir').toString().trim()}`;
const passes = join(process.env.PORTICO_CACHE, 'clang-tidy');
const jobs = Number(process.env.PORTICO_JOBS ?? availableParallelism());

function run(program, ...args) {
  return new Promise((done) => {
    execFile(program, args, { maxBuffer: Infinity }, (error, stdout, stderr) => done({ ok: !error, stdout, stderr }));
  });
}

/** Each C++ source's command from the first preset that builds it, as clang-tidy can run it without a build. */
function compileCommands() {
  const emscripten = `--target=wasm32-unknown-emscripten --sysroot="${process.env.EM_CACHE}/sysroot"`;
  const wasi =
    '--target=wasm32-wasip1 -isystem /usr/include/wasm32-wasi/c++/v1 -nostdlibinc -idirafter /usr/include/wasm32-wasi';
  const commands = new Map();
  for (const preset of ['native', 'wasi', 'edge']) {
    for (const entry of JSON.parse(readFileSync(`build/${preset}/compile_commands.json`, 'utf8'))) {
      if (!entry.file.endsWith('.cpp') || commands.has(entry.file)) continue;
      const command = entry.command
        .replace(/^.*?\/em\+\+"? /, `/usr/bin/clang++-19 ${emscripten} -Xclang -iwithsysroot/include/compat `)
        .replace(' --target=wasm32-wasi ', ` ${wasi} `)
        .replace(' -Wno-version-check', '')
        .replace(/ -include-pch ("[^"]+"|\S+)/, '');
      commands.set(entry.file, { ...entry, command });
    }
  }
  return [...commands.values()];
}

/** Adds to each entry the files that it reads. One that cannot be preprocessed gets none, and clang-tidy says why. */
async function withInputs(entries, database) {
  const { stdout } = await run('clang-scan-deps-19', '-format=experimental-full', `-compilation-database=${database}`);
  const units = JSON.parse(stdout || '{}')['translation-units']?.flatMap((unit) => unit.commands ?? []) ?? [];
  const inputs = new Map(units.map((unit) => [unit['input-file'], unit['file-deps'].map((path) => resolve(path))]));
  return entries.map((entry) => ({ ...entry, inputs: inputs.get(entry.file) ?? [] }));
}

/** The given sources, and for each given header that none of them includes, the smallest source that does. */
function select(units, files) {
  const chosen = units.filter((unit) => files.includes(unit.file));
  const smallestFirst = units.toSorted((a, b) => a.inputs.length - b.inputs.length);
  for (const file of files) {
    const reads = (unit) => unit.file === file || unit.inputs.includes(file);
    if (chosen.some(reads)) continue;
    const unit = smallestFirst.find(reads);
    if (unit) chosen.push(unit);
    else if (file.endsWith('.cpp')) report(`${relative(root, file)}: no preset builds this file`);
  }
  return chosen;
}

const contentHashes = new Map();

function contentHash(path) {
  if (!contentHashes.has(path)) contentHashes.set(path, hash('sha256', readFileSync(path)));
  return contentHashes.get(path);
}

function passMarker({ command, inputs }, tool) {
  const facts = [tool, command, ...inputs.map((path) => `${path} ${contentHash(path)}`)];
  return join(passes, hash('sha256', facts.join('\n').replaceAll(root, '.')));
}

function report(problem) {
  console.error(problem);
  process.exitCode = 1;
}

async function tidy(units, databaseFolder) {
  const version = await run(clangTidy, '--version');
  const tool = /version \S+/.exec(version.stdout)[0] + contentHash('.clang-tidy');
  const due = units.map((unit) => ({ ...unit, marker: passMarker(unit, tool) })).filter((u) => !existsSync(u.marker));
  console.error(`${units.length - due.length} of ${units.length} sources passed before`);

  mkdirSync(passes, { recursive: true });
  const queue = due.entries();
  const worker = async () => {
    for (const [index, { file, inputs, marker }] of queue) {
      console.error(`[${index + 1}/${due.length}] ${relative(root, file)}`);
      const { ok, stdout, stderr } = await run(clangTidy, '--quiet', builtInHeaders, '-p', databaseFolder, file);
      if (!ok) report(stdout || stderr);
      else if (inputs.length > 0) writeFileSync(marker, '');
    }
  };
  await Promise.all(Array.from({ length: jobs }, worker));
}

const folder = mkdtempSync(join(tmpdir(), 'portico-tidy-'));
try {
  const database = join(folder, 'compile_commands.json');
  const entries = compileCommands();
  writeFileSync(database, JSON.stringify(entries));
  const files = process.argv.slice(2).map((file) => resolve(file));
  await tidy(select(await withInputs(entries, database), files), folder);
} finally {
  rmSync(folder, { recursive: true });
}
