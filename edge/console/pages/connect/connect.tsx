import { Copyable } from '../../ui/copy.tsx';
import { openDialog } from '../../ui/dialog.tsx';
import { Card, Lines, Screen } from '../../ui/layout.tsx';
import { type Endpoint, EndpointChoice, titleOf } from '../endpoints.tsx';
import { type Client, CLIENTS } from './clients.ts';
import { Guide } from './guide.tsx';

export function ClientTiles({ endpoint }: { endpoint: Endpoint }) {
  const open = (client: Client) =>
    openDialog(`Connect a client to ${titleOf(endpoint)}`, () => <Guide endpoint={endpoint} first={client} />, {
      wide: true,
    });
  return (
    <div class="tiles" role="group" aria-label="Choose an AI client">
      {CLIENTS.map((client) => (
        <button key={client.name} type="button" onClick={() => open(client)}>
          <Lines below={client.summary}>{client.name}</Lines>
        </button>
      ))}
    </div>
  );
}

export function ConnectCard({ title, about }: { title: string; about?: string }) {
  return (
    <Card title={title} about={about}>
      <EndpointChoice>
        {(endpoint, control) => (
          <>
            <div class="inline">{control}</div>
            <ClientTiles endpoint={endpoint} />
            <Copyable label="MCP URL" text={endpoint.url} />
          </>
        )}
      </EndpointChoice>
    </Card>
  );
}

export function Connect() {
  return (
    <Screen title="Connect a client" about="Each connection opens one door, with your rights. Links never carry a key.">
      <ConnectCard title="Choose a door and an AI client" />
    </Screen>
  );
}
