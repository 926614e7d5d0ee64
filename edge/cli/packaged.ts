// The files that package.ts builds and the installed command uses.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './command.ts';
import { ASSETS_FOLDER } from './workerd-config.ts';

export const PACKAGE_FOLDER = join(ROOT, 'build/package');
export const PACKAGED_WORKER = join(PACKAGE_FOLDER, 'worker');

/** Puts this version's Worker into the folder, in place of an earlier one's. */
export function copyWorker(folder: string): void {
  rmSync(join(folder, ASSETS_FOLDER), { recursive: true, force: true });
  cpSync(PACKAGED_WORKER, folder, { recursive: true });
}
