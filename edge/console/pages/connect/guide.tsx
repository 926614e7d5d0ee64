// The dialog that takes a user through connecting one client to one endpoint.
import { useState } from 'preact/hooks';
import { useAction, useQuery } from '../../core/query.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { Choice } from '../../form/pickers.tsx';
import { optionsOf } from '../../form/sources.ts';
import { Copyable } from '../../ui/copy.tsx';
import { Notice } from '../../ui/layout.tsx';
import { type Endpoint, listTools } from '../endpoints.tsx';
import type { Connection } from '../oauth.tsx';
import { type Client, CLIENTS, KEY_PLACEHOLDER, type Step, type Target } from './clients.ts';

const WAYS = [
  { value: 'oauth', label: 'Sign in with OAuth' },
  { value: 'key', label: 'Use a key' },
];

const FIRST_QUESTIONS: Record<string, string> = {
  integration: 'Which bank accounts are connected?',
  booking: 'Is a table for two free on Saturday evening?',
  config: 'What are our opening hours?',
  operations: 'Who is coming today?',
  projects: 'Which projects are running?',
};

/** Clients put this before each tool's name, and some allow little room: 15 characters suit all. */
function serverName({ door, path }: Endpoint): string {
  if (door !== 'integration') return `portico-${door}`.length > 15 ? door : `portico-${door}`;
  return /[a-z](?:[a-z0-9-]{0,13}[a-z0-9])?/.exec(path.split('/')[2] ?? '')?.[0] ?? 'portico';
}

/** A link to where the endpoint has this setting, for those who may see it. */
function Setting({ endpoint, tab, children }: { endpoint: Endpoint; tab: string; children: string }) {
  const [, integration] = endpoint.id.split('/');
  const [needs, ...path] = integration
    ? ['get_integration', 'integrations', integration, tab]
    : tab === 'keys'
      ? ['list_user_keys', 'keys']
      : ['get_door_settings', 'agent'];
  return can(needs) ? <a href={href(...path)}>{children}</a> : <>Ask your administrator.</>;
}

function Obstacles({ endpoint, client, withKey }: { endpoint: Endpoint; client: Client; withKey: boolean }) {
  const setting = (tab: string, label: string) => (
    <Setting endpoint={endpoint} tab={tab}>
      {label}
    </Setting>
  );
  const oauthSettings = setting('oauth', 'Open OAuth settings');
  const isLocal = /^(127\.0\.0\.1|\[::1\]|(.+\.)?localhost)$/.test(location.hostname);
  return (
    <>
      {!endpoint.active && (
        <Notice tone="warn">This integration is switched off. {setting('overview', 'Open its overview')}</Notice>
      )}
      {withKey && (
        <Notice>
          Put your key in place of <code>{KEY_PLACEHOLDER}</code>. {setting('keys', 'Open API keys')}
        </Notice>
      )}
      {!withKey && !endpoint.oauth && <Notice tone="warn">OAuth is switched off here. {oauthSettings}</Notice>}
      {!withKey && endpoint.oauth && !endpoint.registration && (
        <Notice tone="warn">
          Dynamic client registration is switched off, so only apps that were registered by hand can sign in.{' '}
          {oauthSettings}
        </Notice>
      )}
      {!withKey && endpoint.redirectDomains.length > 0 && (
        <Notice>
          Redirects are limited to {endpoint.redirectDomains.join(', ')}. {client.name} uses {client.redirectsTo}.{' '}
          {oauthSettings}
        </Notice>
      )}
      {client.hosted && isLocal && (
        <Notice tone="warn">{client.name} connects from its maker’s servers, which cannot reach this machine.</Notice>
      )}
    </>
  );
}

function Steps({ steps }: { steps: Step[] }) {
  return (
    <ol class="steps">
      {steps.map(({ text, copy, link }) => (
        <li key={text}>
          <p>{text}</p>
          {link && (
            <a class="button primary" href={link[1]} target={link[1].startsWith('https:') ? '_blank' : undefined}>
              {link[0]}
            </a>
          )}
          {copy && <Copyable label={copy[0]} text={copy[1]} />}
        </li>
      ))}
    </ol>
  );
}

function Manual({ client, target }: { client: Client; target: Target }) {
  const [file, content] = client.manual?.(target) ?? [];
  return (
    <details>
      <summary>Manual configuration</summary>
      <div class="stack">
        {file && content && <Copyable label={file} text={content} />}
        <Copyable label="Server address" text={target.url} />
      </div>
    </details>
  );
}

function Connected({ endpoint }: { endpoint: Endpoint }) {
  const { data } = useAction<{ items: Connection[] }>('list_my_oauth_connections');
  const names = data?.items.filter((each) => each.endpoint === endpoint.id).map(({ appName }) => appName) ?? [];
  return names.length > 0 && <Notice tone="good">You have connected {[...new Set(names)].join(', ')}.</Notice>;
}

export function Guide({ endpoint, first }: { endpoint: Endpoint; first: Client }) {
  const [name, setName] = useState(first.name);
  const [way, setWay] = useState('oauth');
  const [wantsLean, setWantsLean] = useState(false);
  const client = CLIENTS.find((each) => each.name === name) ?? first;
  const count = useQuery(async () => endpoint.active && (await listTools(endpoint)).length, endpoint.id).data;
  const isTooMany = Number(count) > (client.mostTools ?? Infinity);
  const target = {
    name: serverName(endpoint),
    url: isTooMany && wantsLean ? `${endpoint.url}/lean` : endpoint.url,
    withKey: way === 'key' && !client.hosted,
  };
  const question = FIRST_QUESTIONS[endpoint.door] ?? 'Which tools do you have?';

  return (
    <>
      <div class="inline">
        <Choice
          label="AI client"
          source={optionsOf(CLIENTS.map((each) => each.name))}
          value={name}
          onChange={setName}
        />
        {!client.hosted && <Choice label="Access" source={WAYS} value={way} onChange={setWay} />}
      </div>
      <Obstacles endpoint={endpoint} client={client} withKey={target.withKey} />
      {count === 0 && (
        <Notice tone="warn">
          This door offers you no tools yet. <a href={href('why', endpoint.id)}>Find out why</a>
        </Notice>
      )}
      {isTooMany && (
        <Notice tone="warn">
          This door offers {count} tools, and {client.name} takes about {client.mostTools}. Lean mode lists a few,
          through which the client finds and calls the others.
          <label class="check">
            <input type="checkbox" checked={wantsLean} onChange={() => setWantsLean(!wantsLean)} />
            <span>
              Use <code>{endpoint.path}/lean</code>
            </span>
          </label>
        </Notice>
      )}
      <Steps steps={[...client.steps(target), ...(client.withoutChat ? [] : [{ text: `Ask: “${question}”` }])]} />
      <Manual client={client} target={target} />
      <Connected endpoint={endpoint} />
    </>
  );
}
