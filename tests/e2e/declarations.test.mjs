// A mistake in a tool's declaration stops the compiler, with the reason.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../../edge/cli/command.ts';

const [{ command }] = JSON.parse(readFileSync(join(ROOT, 'build/native/compile_commands.json'), 'utf8')).filter(
  ({ file }) => file.endsWith('worker/tools/dispatch.cpp'),
);
const FLAGS = [...command.matchAll(/-isystem (?:"([^"]+)"|(\S+))/g)].map(([, a, b]) => `-isystem${a ?? b}`);

const SOUND = `
#include "worker/tools/tool.hpp"
using namespace portico;
struct Other { std::string body; };
struct AddNote {
  std::string title;
  std::string body;
  static constexpr About about{.name = "add_note", .summary = "Save.", .scope = "write", .effect = Effect::create};
  static constexpr Field fields[]{field<&AddNote::title>("title", "Title."), field<&AddNote::body>("body", "Text.")};
  Result<RawJson> run(Call&) const { return RawJson{"{}"}; }
};
constexpr Tool made = tool<AddNote>();
`;

function compile(source) {
  const args = ['-std=c++23', '-stdlib=libc++', '-fsyntax-only', `-I${ROOT}`, ...FLAGS, '-xc++', '-'];
  return spawnSync('clang++-19', args, { input: source, encoding: 'utf8' });
}

test('a sound declaration compiles', () => {
  const { status, stderr } = compile(SOUND);
  assert.equal(status, 0, stderr);
});

const MISTAKES = [
  ['a member without a field', 'std::string title;', 'std::string title, tag;', /each member needs one field/],
  ["another struct's member", '&AddNote::body', '&Other::body', /another struct's member/],
  ['a repeated name', '("body"', '("title"', /listed twice/],
  ['a repeated member', '&AddNote::body', '&AddNote::title', /listed twice/],
  ['an unsupported type', 'std::string title;', 'double title;', /cannot be a field/],
  ['a missing scope', ' .scope = "write",', '', /needs a summary, a scope and an effect/],
  ['a missing effect', ', .effect = Effect::create', '', /needs a summary, a scope and an effect/],
  ['a name that some client rejects', 'add_note', 'Add-Note', /suit every client/],
];
for (const [mistake, right, wrong, reason] of MISTAKES) {
  test(`${mistake} does not compile`, () => {
    const { status, stderr } = compile(SOUND.replace(right, wrong));
    assert.equal(status, 1);
    assert.match(stderr, reason);
  });
}
