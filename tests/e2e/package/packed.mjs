// The package as `npm pack` makes it, installed once for all the tests beside this file.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../../edge/cli/command.ts';
import { temporaryFolder } from '../support/folders.mjs';
import { install, npm } from './installation.mjs';

const destination = temporaryFolder();
await npm(ROOT, 'pack', '--pack-destination', destination);

export const installed = await install(join(destination, readdirSync(destination)[0]));
