import type { ComponentChildren } from 'preact';
import { counted } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { go, href } from '../../core/router.ts';
import { type Action, actionNamed, allActions } from '../../core/session.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import type { Hints } from '../../form/schema.ts';
import { optionsOf } from '../../form/sources.ts';
import { Copyable } from '../../ui/copy.tsx';
import { Card, Lines, Notice, OnOff, Screen, type Tab, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { ClientTiles } from '../connect/connect.tsx';
import { useEndpoints } from '../endpoints.tsx';
import { Connections, RegisteredApps } from '../oauth.tsx';
import { type Integration, INTEGRATION_HINTS, withSlug } from './integration.ts';
import { IntegrationKeys } from './keys.tsx';

const offeredTools = () => allActions().filter(({ door }) => door === 'integration');
const firstSentence = (text: string) => text.split(/(?<=\.) /)[0];

const isOwn = (tool?: Action) => tool?.pack === 'api';
const groupOf = (tool: Action) =>
  isOwn(tool) ? `Own APIs: ${tool.effect === 'read' ? 'reading' : 'writing and deleting'}` : 'Banking';

/** Those of the banking tools, and of the own APIs' tools that it offers. */
function scopesOf({ tools }: Integration): string[] {
  const relevant = offeredTools().filter((tool) => !isOwn(tool) || tools?.includes(tool.name));
  return [...new Set(['mcp:tools', ...relevant.map(({ scope }) => scope)])];
}

function hintsFor(integration: Integration): Hints {
  const tools = offeredTools().map((tool) => ({
    value: tool.name,
    label: tool.name,
    help: firstSentence(tool.description),
    group: groupOf(tool),
  }));
  return {
    ...INTEGRATION_HINTS,
    tools: { label: 'Available tools', help: '', source: tools, when: (draft) => !draft.allTools },
    scopes: { label: 'Allowed scopes', help: 'What OAuth may grant.', source: optionsOf(scopesOf(integration)) },
  };
}

function Settings(props: { integration: Integration; title: string; only: string[]; submit?: string }) {
  const { integration, title, ...form } = props;
  const record = { ...integration, scopes: integration.scopes ?? scopesOf(integration) };
  return (
    <Card title={title}>
      <ActionForm action="update_integration" record={record} hints={hintsFor(integration)} {...form} />
    </Card>
  );
}

function Overview({ integration }: { integration: Integration }) {
  const { id, name, url, tools, accountIds } = integration;
  const endpoint = useEndpoints().data?.items.find((each) => each.id === `integration/${id}`);
  const hasOnlyOwnTools = Boolean(tools?.length) && tools?.every((tool) => isOwn(actionNamed(tool)));
  const missing = (what: string, tab: string) => (
    <Notice tone="warn">
      Clients see no {what} yet. <a href={href('integrations', id, tab)}>Choose {what}</a>
    </Notice>
  );
  return (
    <>
      {tools?.length === 0 && missing('tools', 'tools')}
      {accountIds?.length === 0 && !hasOnlyOwnTools && missing('bank accounts', 'accounts')}
      <Card title="Connect a client" about="Choose your AI client to get its steps.">
        {endpoint && <ClientTiles endpoint={endpoint} />}
        <Copyable label="MCP URL" text={url} />
      </Card>
      <Settings integration={integration} title="General" only={['active', 'name', 'slug']} />
      <div class="buttons">
        <ActionButton
          label="Delete integration"
          action="delete_integration"
          fixed={{ id }}
          text={`Every client loses access to “${name}”, and its keys are deleted. Your bank data stays.`}
          onDone={() => go('integrations')}
        />
      </div>
    </>
  );
}

function tabsOf(integration: Integration): Tab[] {
  const endpoint = `integration/${integration.id}`;
  const tab = (path: string, title: string, content: ComponentChildren) => ({ path, title, show: () => content });
  const settings = (path: string, title: string, only: string[], submit?: string) =>
    tab(path, title, <Settings integration={integration} title={title} only={only} submit={submit} />);
  return [
    tab('overview', 'Overview', <Overview integration={integration} />),
    settings('tools', 'MCP settings', ['allTools', 'tools', 'structuredContent']),
    settings('accounts', 'Bank accounts', ['allAccounts', 'accountIds', 'chooseAccounts']),
    settings('oauth', 'OAuth2 settings', ['oauth', 'registration', 'scopes', 'redirectDomains'], 'Save OAuth settings'),
    tab(
      'apps',
      'Registered apps',
      <>
        <RegisteredApps endpoint={endpoint} url={integration.url} />
        <Connections endpoint={endpoint} />
      </>,
    ),
    tab('keys', 'API keys', <IntegrationKeys integrationId={integration.id} />),
  ];
}

function Details({ id, tab }: { id: number; tab?: string }) {
  return (
    <Loaded query={useAction<Integration>('get_integration', { id })}>
      {(integration) => (
        <Screen
          title={integration.name}
          parent={['integrations', 'Integrations']}
          tools={<OnOff on={integration.active} />}
        >
          <Tabs base={`integrations/${id}`} current={tab} tabs={tabsOf(integration)} />
        </Screen>
      )}
    </Loaded>
  );
}

function AddIntegration() {
  return (
    <ActionButton
      primary
      label="Add MCP server"
      action="create_integration"
      text="It offers no tool and shows no account until you choose them."
      only={['name', 'slug']}
      hints={{ slug: { ...INTEGRATION_HINTS.slug, help: 'Made from the name if you leave it empty.' } }}
      prepare={withSlug}
      onDone={({ id }: Integration) => go('integrations', id)}
    />
  );
}

export function Integrations({ path: [id, tab] }: { path: string[] }) {
  if (id) return <Details key={id} id={Number(id)} tab={tab} />;
  return (
    <Screen
      title="Integrations"
      about="Each is an MCP server with its own choice of tools and bank accounts."
      tools={<AddIntegration />}
    >
      <RecordTable<Integration>
        list="list_integrations"
        columns={{
          Name: (row) => (
            <Lines below={row.url}>
              <a href={href('integrations', row.id)}>{row.name}</a>
            </Lines>
          ),
          Tools: ({ tools }) => (tools ? counted(tools.length, 'tool') : 'All'),
          'Bank accounts': ({ accountIds }) => (accountIds ? counted(accountIds.length, 'account') : 'All'),
          OAuth: ({ oauth }) => (oauth ? 'On' : 'Off'),
          Status: ({ active }) => <OnOff on={active} />,
        }}
        empty="No MCP server yet. Add one to give an AI client your bank data or your own API."
      />
    </Screen>
  );
}
