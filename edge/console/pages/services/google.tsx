// The tenant's OAuth client at Google, and each member's consent.
import { moment, words } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { href } from '../../core/router.ts';
import { can } from '../../core/session.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import { RunButton } from '../../form/run-button.tsx';
import { Copyable } from '../../ui/copy.tsx';
import { Card, Facts, Notice, Status } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.tsx';

interface Client {
  configured: boolean;
  clientId: string;
  redirectUri: string;
  accountsUrl: string;
  oauthUrl: string;
  calendarUrl: string;
  analyticsUrl: string;
}

interface Connection {
  memberId: number;
  name: string;
  status: string;
  connectedAt?: string;
  granted: string[];
}

const TONES = { connected: 'good', reconnect: 'warn' } as const;
const grantsOf = ({ granted }: Connection) => granted.map(words).join(', ');

export function GoogleClient() {
  const render = ({ configured, clientId, redirectUri, ...urls }: Client) => {
    const remove = configured && (
      <ActionButton
        label="Remove"
        action="remove_google_client"
        text="The client is forgotten, and so is every member’s connection."
      />
    );
    return (
      <Card title="Google" about="For the members’ calendars, and for Google Analytics." tools={remove}>
        <ol class="steps">
          <li>
            <p>In Google Cloud, enable the Calendar API. For Google Analytics, enable the Analytics Data API too.</p>
          </li>
          <li>
            <p>Make an OAuth client of the type Web application, with this redirect URI.</p>
            <Copyable label="Redirect URI" text={redirectUri} />
          </li>
          <li>
            <p>{configured ? 'The client is stored. After another id, members connect again.' : 'Enter it here.'}</p>
            <ActionForm
              action="set_google_client"
              only={['clientId', 'clientSecret']}
              initial={{ clientId }}
              fixed={urls}
              hints={{ clientId: { help: '' }, clientSecret: { input: 'password', help: '' } }}
            />
          </li>
          <li>
            <p>
              Each member connects and tests their own account, under{' '}
              {can('list_members') ? <a href={href('team', 'google')}>Hours and calendars</a> : 'Hours and calendars'}.
            </p>
          </li>
        </ol>
      </Card>
    );
  };
  return <Loaded query={useAction<Client>('get_google_client')}>{render}</Loaded>;
}

function Disconnect({ memberId, name, connectedAt }: Connection) {
  if (!connectedAt) return null;
  const text = `Portico forgets the Google account of ${name}. Its events stay.`;
  return <ActionButton label="Disconnect" action="disconnect_google" fixed={{ memberId }} text={text} />;
}

function OwnConnection(connection: Connection) {
  const { status, connectedAt, granted } = connection;
  if (status === 'not_configured') {
    return (
      <Notice>
        Google is not set up yet.{' '}
        {can('get_google_client') ? <a href={href('services', 'google')}>Set it up</a> : 'Ask your administrator.'}
      </Notice>
    );
  }
  return (
    <>
      <Facts
        facts={{
          Status: <Status value={status} tones={TONES} />,
          Since: moment(connectedAt),
          Allowed: grantsOf(connection),
        }}
      />
      <div class="buttons">
        <ActionButton
          primary={status !== 'connected'}
          label={connectedAt ? 'Connect again' : 'Connect Google'}
          action="start_google_connection"
          initial={{ analytics: granted.includes('analytics') }}
          hints={{ analytics: { help: 'Read Google Analytics, if the organisation’s figures come from there.' } }}
          submit="Continue to Google"
          onDone={({ url }: { url: string }) => location.assign(url)}
        />
        {granted.includes('events') && (
          <RunButton
            label="Test the connection"
            action="list_calendar_events"
            args={{ limit: 1 }}
            onDone={() => toast('Your calendar can be read')}
          />
        )}
        <Disconnect {...connection} />
      </div>
    </>
  );
}

export function GoogleConnections({ mayDisconnect }: { mayDisconnect: boolean }) {
  return (
    <>
      <Card title="Your Google account" about="Your AI client can then read and add your events, and find free times.">
        <Loaded query={useAction<Connection>('get_google_connection')}>{(own) => <OwnConnection {...own} />}</Loaded>
      </Card>
      {can('list_google_connections') && (
        <RecordTable<Connection>
          title="The team"
          list="list_google_connections"
          columns={{
            Member: (row) => row.name,
            Status: (row) => <Status value={row.status} tones={TONES} />,
            Allowed: grantsOf,
          }}
          actions={(row) => mayDisconnect && <Disconnect {...row} />}
          empty="There are no members."
        />
      )}
    </>
  );
}
