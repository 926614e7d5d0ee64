import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { wrangler } from '../../edge/cli/workerd-config.ts';
import { spawnWorkerd } from '../../edge/cli/workerd.ts';

/**
 * Serves the bundled script `main` of a folder. Every target starts this way, because workerd takes 10 ms longer over a
 * configuration in its own format, which would count as a cold start.
 */
export function serveBundle(folder, port, main, settings) {
  const config = {
    name: 'bench',
    main,
    no_bundle: true,
    compatibility_date: wrangler.compatibility_date,
    compatibility_flags: wrangler.compatibility_flags,
    durable_objects: { bindings: [{ name: 'TENANT', class_name: 'Tenant' }] },
    migrations: [{ tag: 'v1', new_sqlite_classes: ['Tenant'] }],
    ...settings,
  };
  writeFileSync(join(folder, 'wrangler.json'), JSON.stringify(config));
  const args = ['wrangler.json', '--experimental', '--data-dir=state', `--socket-addr=http=127.0.0.1:${port}`];
  return spawnWorkerd(args, { folder, port, variables: {} });
}
