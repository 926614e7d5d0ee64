// Retakes the README's screenshots: ./run build edge portico && ./run exec node tests/e2e/screenshots.mjs
import { join } from 'node:path';
import { ROOT } from '../../edge/cli/command.ts';
import { launchChromium } from './support/browser.mjs';
import { Console } from './support/console.mjs';
import { Edge } from './support/edge.mjs';

await using edge = await Edge.start();
await using browser = await launchChromium();
const tenant = await edge.createTenant({ name: 'main', demo: 'data' });

const owner = await Console.open(browser, tenant.base, { viewport: { width: 1280, height: 860 } });
const shoot = (name) => owner.page.screenshot({ path: join(ROOT, `docs/images/${name}.png`) });
await owner.signIn(tenant.credentials.owner);
await owner.visit('Integrations');
await owner.press('Banking');
await owner.press(/^Claude Code /);
await shoot('connect');

await owner.press('Close');
await owner.page.emulateMedia({ colorScheme: 'dark' });
await owner.visit('Tool console');
await owner.submit({ Tool: 'get_accounts' }, 'Run');
await shoot('tool-console');
