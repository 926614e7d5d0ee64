// Builds what the npm package holds besides the two modules. `./run prepare` runs it when npm packs.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { bundle } from './bundle.ts';
import { runCommand } from './command.ts';
import { notices } from './notices.ts';
import { PACKAGE_FOLDER, PACKAGED_WORKER } from './packaged.ts';

await runCommand(async () => {
  rmSync(PACKAGE_FOLDER, { recursive: true, force: true });
  const workerSources = await bundle(PACKAGED_WORKER);
  // Node strips no types under node_modules. Splitting keeps the imports that an old Node lacks out of the first file.
  const { metafile } = await build({
    entryPoints: [join(import.meta.dirname, 'portico.ts')],
    outdir: PACKAGE_FOLDER,
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node22',
    packages: 'external',
    metafile: true,
  });
  writeFileSync(join(PACKAGE_FOLDER, 'NOTICES.txt'), notices([...workerSources, ...Object.keys(metafile.inputs)]));
  return 0;
});
