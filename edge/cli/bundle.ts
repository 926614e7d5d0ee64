// Makes the Worker's files from the checkout: its script, its module and what browsers load.
import { copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';
import { buildAssets } from './assets.ts';
import { ROOT } from './command.ts';
import { ASSETS_FOLDER, MODULE_FILE, SCRIPT_FILE, wrangler } from './workerd-config.ts';

export const SHIPPED_MODULE = join(ROOT, 'build/edge/portico.wasm');

/** Returns the source files that went into the scripts. */
export async function bundle(folder: string, module = SHIPPED_MODULE): Promise<string[]> {
  const assets = resolve(folder, ASSETS_FOLDER);
  const builtBesideScript: Plugin = {
    name: 'built-beside-script',
    setup(bundler) {
      bundler.onResolve({ filter: /\.wasm$/ }, () => ({ path: `./${MODULE_FILE}`, external: true }));
      bundler.onResolve({ filter: /\/assets\.json$/ }, () => ({ path: `${assets}.json` }));
    },
  };
  const assetSources = await buildAssets(assets);
  copyFileSync(module, join(folder, MODULE_FILE));
  const { metafile } = await build({
    entryPoints: [join(ROOT, wrangler.main)],
    outfile: join(folder, SCRIPT_FILE),
    bundle: true,
    format: 'esm',
    external: ['cloudflare:*'],
    plugins: [builtBesideScript],
    metafile: true,
  });
  return [...assetSources, ...Object.keys(metafile.inputs)];
}
