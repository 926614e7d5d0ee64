// The package from `npm pack`. Its tests share this process, because packing and installing take a while.
import { test } from 'node:test';
import './package/commands.mjs';
import './package/deployment.mjs';
import './package/notices.mjs';
import { installed } from './package/packed.mjs';
import { importAnswerAndMove } from './package/story.mjs';

test('installed from npm pack, it imports, answers over stdio and HTTP, and moves a tenant both ways', () =>
  importAnswerAndMove(installed));
