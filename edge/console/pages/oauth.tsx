// OAuth apps, and the connections that users have allowed them.
import { readAll } from '../core/api.ts';
import { moment } from '../core/format.ts';
import { useAction, useQuery } from '../core/query.ts';
import { href } from '../core/router.ts';
import { ActionButton, ActionForm } from '../form/action-form.tsx';
import { showOnce } from '../ui/copy.tsx';
import { Badge, Card, Lines, Screen, Tabs } from '../ui/layout.tsx';
import { RecordTable } from '../ui/record-table.tsx';
import { Loaded } from '../ui/states.tsx';
import { Table, type TableProps } from '../ui/table.tsx';
import { titleOf, useEndpoints } from './endpoints.tsx';

interface App {
  id: number;
  name: string;
  clientId: string;
  clientSecret?: string;
  source: 'registered' | 'dynamic' | 'document';
  endpoint: string;
  redirectUris: string[];
  revoked: boolean;
}

export interface Connection {
  id: number;
  appId: number;
  appName: string;
  userEmail: string;
  endpoint: string;
  endpointUrl: string;
  scopes: string[];
  createdAt: string;
}

const ORIGINS = { registered: 'Registered here', dynamic: 'Registered itself', document: 'Metadata document' };

const APPS: TableProps<App> = {
  columns: {
    App: (app) => <Lines below={app.clientId}>{app.name}</Lines>,
    Origin: (app) => <Lines below={app.redirectUris.join(', ')}>{ORIGINS[app.source]}</Lines>,
    Status: (app) => <Badge tone={app.revoked ? 'bad' : 'good'}>{app.revoked ? 'Revoked' : 'Allowed'}</Badge>,
  },
  actions: ({ id, name, revoked }) =>
    revoked ? (
      <ActionButton
        label="Delete"
        action="delete_oauth_app"
        fixed={{ id }}
        text={`“${name}” is forgotten, and may then register anew.`}
      />
    ) : (
      <ActionButton
        label="Revoke"
        action="revoke_oauth_app"
        fixed={{ id }}
        text={`All connections of “${name}” end at once, at every door, and its client id is refused from now on.`}
      />
    ),
  empty: 'No apps yet. A client appears here once it has been connected.',
};

/** Without a `url`, the user chooses the door. */
function RegisterApp({ url }: { url?: string }) {
  const source = useEndpoints().data?.items.map((each) => ({ value: each.url, label: titleOf(each) }));
  return (
    <ActionButton
      primary
      label="Register an app"
      action="register_oauth_app"
      fixed={url ? { endpoint: url } : {}}
      hints={{ endpoint: { label: 'Door', help: 'The one door that the app may open.', source } }}
      onDone={({ clientId, clientSecret }: App) =>
        showOnce(
          'The app is registered',
          { 'Client id': clientId, 'Client secret': clientSecret },
          clientSecret ? 'Copy the secret now. It is not shown again.' : 'Enter this in the client’s OAuth settings.',
        )
      }
    />
  );
}

/** Apps that registered themselves belong to no endpoint, so those are shown that are connected to this one. */
async function appsAt(endpoint: string): Promise<App[]> {
  const [apps, connections] = await Promise.all([
    readAll<App>('list_oauth_apps'),
    readAll<Connection>('list_oauth_connections', { endpoint }),
  ]);
  const connected = new Set(connections.map(({ appId }) => appId));
  return apps.filter((app) => (app.endpoint ? app.endpoint === endpoint : app.revoked || connected.has(app.id)));
}

export function RegisteredApps({ endpoint, url }: { endpoint: string; url: string }) {
  return (
    <Card title="Registered apps" tools={<RegisterApp url={url} />}>
      <Loaded query={useQuery(() => appsAt(endpoint), endpoint)}>{(apps) => <Table rows={apps} {...APPS} />}</Loaded>
    </Card>
  );
}

function connectionTable(revoke: string, more: TableProps<Connection>['columns'] = {}) {
  return {
    columns: {
      App: (row) => <Lines below={row.endpointUrl}>{row.appName}</Lines>,
      ...more,
      Scopes: (row) => row.scopes.join(', '),
      Since: (row) => moment(row.createdAt),
    },
    actions: ({ id, appName }) => (
      <ActionButton
        label="Disconnect"
        action={revoke}
        fixed={{ id }}
        text={`“${appName}” loses this access at once.`}
      />
    ),
  } satisfies Partial<TableProps<Connection>>;
}

export function Connections({ endpoint }: { endpoint?: string }) {
  return (
    <RecordTable<Connection>
      title="Connections"
      about="Who has allowed which app."
      list="list_oauth_connections"
      args={{ endpoint }}
      {...connectionTable('revoke_oauth_connection', { User: (row) => row.userEmail })}
      empty="Nobody has connected a client yet."
    />
  );
}

export function MyConnections() {
  return (
    <Screen title="My connections" about="The clients that act in your name.">
      <RecordTable<Connection>
        list="list_my_oauth_connections"
        {...connectionTable('revoke_my_oauth_connection')}
        empty={
          <>
            You have none yet. <a href={href('connect')}>Connect a client</a>
          </>
        }
      />
    </Screen>
  );
}

function Settings() {
  const store = (
    <ActionButton
      label="Store a document"
      action="save_oauth_client_document"
      text="For an app whose metadata document cannot be fetched."
    />
  );
  return (
    <Card title="For all doors" tools={store}>
      <Loaded query={useAction<object>('get_oauth_settings')}>
        {(settings) => <ActionForm action="update_oauth_settings" record={settings} />}
      </Loaded>
    </Card>
  );
}

export function OAuthApps({ path: [tab] }: { path: string[] }) {
  const tabs = [
    { path: 'all', title: 'Apps', show: () => <RecordTable list="list_oauth_apps" {...APPS} /> },
    { path: 'connections', title: 'Connections', show: () => <Connections /> },
    { path: 'settings', title: 'Settings', show: () => <Settings /> },
  ];
  return (
    <Screen
      title="OAuth apps"
      about="The clients that sign in through a browser, at every door."
      tools={<RegisterApp />}
    >
      <Tabs base="apps" current={tab} tabs={tabs} />
    </Screen>
  );
}
