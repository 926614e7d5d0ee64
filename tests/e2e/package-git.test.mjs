// The package from a git URL. npm clones it and builds: the objects come from ccache, but linking takes minutes.
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { ROOT } from '../../edge/cli/command.ts';
import { install } from './package/installation.mjs';
import { importAnswerAndMove } from './package/story.mjs';
import { temporaryFolder } from './support/folders.mjs';

/** Makes a repository whose one commit is the working tree as it is now. */
function snapshot() {
  const repository = temporaryFolder();
  const settings = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgSign=false'];
  const git = (...args) => execFileSync('git', ['--git-dir', repository, ...settings, ...args], { cwd: ROOT });
  git('init', '--quiet', '--bare');
  git('--work-tree', ROOT, 'add', '--all');
  git('--work-tree', ROOT, 'commit', '--quiet', '--no-verify', '--message', 'Snapshot');
  return repository;
}

test(
  'installed from a git URL, it imports, answers over stdio and HTTP, and moves a tenant both ways',
  { timeout: 30 * 60_000 },
  async () => importAnswerAndMove(await install(`git+file://${snapshot()}`)),
);
