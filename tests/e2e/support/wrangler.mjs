import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { ROOT } from '../../../edge/cli/command.ts';
import { temporaryFolder } from './folders.mjs';

/** With these, wrangler calls nothing of its own accord. */
export const QUIET_WRANGLER = {
  WRANGLER_SEND_METRICS: 'false',
  WRANGLER_SEND_ERROR_REPORTS: 'false',
  WRANGLER_HIDE_BANNER: 'true',
  CLOUDFLARE_CF_FETCH_ENABLED: 'false',
  DO_NOT_TRACK: '1',
};

/** Returns what `wrangler deploy --dry-run` prints in the folder. */
export async function dryRun(cwd) {
  const home = temporaryFolder();
  const args = [join(ROOT, 'node_modules/wrangler/bin/wrangler.js'), 'deploy', '--dry-run', '--outdir', home];
  const env = { ...QUIET_WRANGLER, PATH: process.env.PATH, HOME: home };
  return (await promisify(execFile)(process.execPath, args, { cwd, env })).stdout;
}
