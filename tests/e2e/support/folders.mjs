import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const parent = mkdtempSync(join(tmpdir(), 'portico-'));
process.on('exit', () => rmSync(parent, { recursive: true, force: true, maxRetries: 3 }));

/** A new folder that is removed when the process ends. */
export const temporaryFolder = () => mkdtempSync(join(parent, 'state-'));
