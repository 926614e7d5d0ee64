// A filled store in a folder. What is already there is kept, so that only the first run pays for filling.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { freshSecrets } from '../../../edge/cli/state-folder.ts';
import { PARTS, sizesAt } from './fill.mjs';
import { Server } from './server.mjs';

/** Returns the secrets, the credentials, and in `facts` what the parts of the filler have returned. */
export async function filledStore(folder, scale, seed, outside) {
  const file = join(folder, 'kept.json');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const kept = existsSync(file) ? JSON.parse(readFileSync(file)) : { secrets: freshSecrets(), filled: [], facts: {} };
  const missing = Object.keys(PARTS).filter((part) => !kept.filled.includes(part));
  if (missing.length === 0) return kept;

  await using server = await Server.start(folder, kept, outside);
  kept.credentials ??= await server.send(server.asOperator('create_tenant', { demo: 'keys' }));
  for (const part of missing) {
    console.error(`Filling ${part} at ${scale} times the usual size`);
    Object.assign(kept.facts, await PARTS[part](server, sizesAt(scale), seed));
    kept.filled.push(part);
    writeFileSync(file, JSON.stringify(kept));
  }
  return kept;
}
