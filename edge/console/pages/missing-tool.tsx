import type { ComponentChildren } from 'preact';
import { useState } from 'preact/hooks';
import { organization, readAll } from '../core/api.ts';
import { words } from '../core/format.ts';
import { useAction, useQuery } from '../core/query.ts';
import { href } from '../core/router.ts';
import { can } from '../core/session.ts';
import { Choice } from '../form/pickers.tsx';
import { isReadable, type Option, organizations } from '../form/sources.ts';
import { Badge, Card, Lines, Screen } from '../ui/layout.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table } from '../ui/table.tsx';
import { type Endpoint, EndpointChoice } from './endpoints.tsx';

interface Verdict {
  name: string;
  layer?: string;
  reason?: string;
}

interface Holder {
  id: number;
  name: string;
  email?: string;
  hint?: string;
}

/** The argument that names each kind of holder, the action that lists them, and their heading. */
const HOLDERS = [
  ['userId', 'list_users', 'Users'],
  ['userKeyId', 'list_user_keys', 'User keys'],
  ['integrationKeyId', 'list_integration_keys', 'Integration keys'],
] as const;

async function holderOptions(): Promise<Option[]> {
  const lists = HOLDERS.filter(([, action]) => can(action)).map(async ([argument, action, group]) =>
    (await readAll<Holder>(action)).map(({ id, name, email, hint = '' }) => ({
      value: `${argument}=${id}`,
      label: email ?? `${name} (…${hint})`,
      group,
    })),
  );
  return (await Promise.all(lists)).flat();
}

/** The page on which a layer is changed, and the action that it needs. */
function placeOf(layer: string, endpoint: Endpoint): [string, string] | undefined {
  const [, integration] = endpoint.id.split('/');
  const tab = { inactive: 'overview', selection: 'tools', scope: 'oauth' }[layer];
  if (integration && tab) return [href('integrations', integration, tab), 'get_integration'];
  if (['agent', 'lock'].includes(layer)) return [href('agent'), 'get_door_settings'];
  if (['organization', 'role', 'module'].includes(layer)) return [href('organizations'), 'list_all_organizations'];
  return layer.endsWith('_right') ? [href('groups'), 'list_groups'] : undefined;
}

function Reason({ layer = '', reason, endpoint }: Verdict & { endpoint: Endpoint }) {
  const [address, needs = ''] = placeOf(layer, endpoint) ?? [];
  return (
    <Lines below={reason}>
      {words(layer)}{' '}
      {can(needs) && (
        <>
          · <a href={address}>Change</a>
        </>
      )}
    </Lines>
  );
}

function Verdicts({ endpoint, control }: { endpoint: Endpoint; control: ComponentChildren }) {
  const [holder, setHolder] = useState('');
  const [named, setNamed] = useState(String(organization.value ?? ''));
  const [search, setSearch] = useState('');
  const holders = useQuery(holderOptions, '').data ?? [];
  const hasOrganizations = endpoint.door === 'projects';
  const verdicts = useAction<{ items: Verdict[] }>('explain_access', {
    path: endpoint.path,
    organization: hasOrganizations ? named : undefined,
    ...Object.fromEntries([...new URLSearchParams(holder)].map(([argument, id]) => [argument, Number(id)])),
  });
  const render = ({ items }: { items: Verdict[] }) => (
    <Table
      rows={items.filter(({ name }) => name.includes(search)).sort((a, b) => Number(!a.layer) - Number(!b.layer))}
      columns={{
        Tool: ({ name }) => <code>{name}</code>,
        Status: ({ layer }) => <Badge tone={layer ? 'bad' : 'good'}>{layer ? 'Missing' : 'Listed'}</Badge>,
        'Refused by': (verdict) => verdict.layer && <Reason {...verdict} endpoint={endpoint} />,
      }}
      empty="No such tool is behind this door. Try another door."
    />
  );
  return (
    <Card>
      <div class="inline">
        {control}
        <Choice label="User or key" source={holders} none="Yourself" value={holder} onChange={setHolder} />
        {hasOrganizations && isReadable(organizations) && (
          <Choice label="Organisation" source={organizations} none="Not named" value={named} onChange={setNamed} />
        )}
        <label class="field">
          <span>Tool</span>
          <input type="search" onInput={(event) => setSearch(event.currentTarget.value.trim().toLowerCase())} />
        </label>
      </div>
      <Loaded query={verdicts}>{render}</Loaded>
    </Card>
  );
}

export function MissingTool({ path }: { path: string[] }) {
  return (
    <Screen
      title="Why is this tool missing?"
      about="A tool is listed only if every layer lets it through. This names the first that does not."
    >
      <EndpointChoice initial={path.join('/')}>
        {(endpoint, control) => <Verdicts endpoint={endpoint} control={control} />}
      </EndpointChoice>
    </Screen>
  );
}
