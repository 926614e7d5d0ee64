import type { Values } from '../../core/api.ts';
import { slugOf } from '../../core/format.ts';
import type { Hints } from '../../form/schema.ts';

export interface Integration {
  id: number;
  name: string;
  url: string;
  active: boolean;
  allTools: boolean;
  tools?: string[];
  allAccounts: boolean;
  accountIds?: number[];
  oauth: boolean;
  scopes?: string[];
}

export const withSlug = (args: Values): Values => ({ ...args, slug: args.slug ?? slugOf(args.name) });

export const OAUTH_HINTS: Hints = {
  oauth: { label: 'Enable the OAuth authorization server', help: 'Users connect a client by signing in.' },
  registration: {
    label: 'Allow dynamic client registration',
    help: 'Clients register themselves. They get access only once a user allows it.',
  },
  redirectDomains: { label: 'Allowed redirect domains' },
};

export const INTEGRATION_HINTS: Hints = {
  ...OAUTH_HINTS,
  slug: { label: 'Name in the URL', required: false },
  allTools: { help: 'All banking tools, including those that are added later. Switch it off to offer own APIs too.' },
  allAccounts: { label: 'All bank accounts', help: 'Including those that are added later.' },
  accountIds: {
    label: 'Allowed bank accounts',
    none: 'There are no accounts yet. Import a statement first.',
    when: (draft) => !draft.allAccounts,
  },
  chooseAccounts: { label: 'Choose bank accounts when connecting' },
  structuredContent: { help: 'Also send each result as structured data, which some clients prefer.' },
};
