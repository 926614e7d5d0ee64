import { counted, moment, number } from '../../core/format.ts';
import { useAction } from '../../core/query.ts';
import { go, href } from '../../core/router.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { Upload } from '../../ui/files.tsx';
import { Badge, Lines, Notice, Screen, Tabs } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';
import { Loaded } from '../../ui/states.tsx';
import { type Api, DOCUMENT_KINDS, type Imported } from './api.ts';
import { Connection, CREDENTIALS } from './connection.tsx';
import { Document } from './document.tsx';
import { Operations } from './operations.tsx';

interface Write {
  createdAt: string;
  tool: string;
  actor: string;
  status?: number;
}

function Writes({ apiId }: { apiId: number }) {
  return (
    <RecordTable<Write>
      title="Writes"
      about="Each is sent once. Where the outcome is unknown, look in your API before it is tried again."
      list="list_api_writes"
      args={{ apiId }}
      columns={{
        Time: (row) => <time>{moment(row.createdAt)}</time>,
        Tool: (row) => <code>{row.tool}</code>,
        Actor: (row) => row.actor,
        Answer: ({ status }) =>
          status ? <Badge tone={status < 300 ? 'good' : 'bad'}>{status}</Badge> : <Badge tone="warn">Unknown</Badge>,
      }}
      empty="No client has written to this API yet."
    />
  );
}

function Details({ id, tab }: { id: number; tab?: string }) {
  const render = (api: Api) => (
    <Screen title={api.name} about={api.baseUrl} parent={['apis', 'Own APIs']}>
      {!api.baseUrl && (
        <Notice tone="warn">
          It has no address yet. <a href={href('apis', id, 'connection')}>Enter its base URL</a>
        </Notice>
      )}
      <Tabs
        base={`apis/${id}`}
        current={tab}
        tabs={[
          { path: 'operations', title: 'Operations', show: () => <Operations api={api} /> },
          { path: 'connection', title: 'Connection', show: () => <Connection api={api} /> },
          { path: 'document', title: 'Document', show: () => <Document api={api} /> },
          { path: 'writes', title: 'Writes', show: () => <Writes apiId={id} /> },
        ]}
      />
    </Screen>
  );
  return <Loaded query={useAction<Api>('get_api', { id })}>{render}</Loaded>;
}

export function OwnApis({ path: [id, tab] }: { path: string[] }) {
  if (id) return <Details key={id} id={Number(id)} tab={tab} />;
  const add = (
    <ActionButton
      label="Add API"
      action="create_api"
      text="You give its document next, and can then choose to tick nothing."
      only={['name', 'baseUrl']}
      hints={{ baseUrl: { help: 'Where all calls go. Empty takes the document’s first server.' } }}
      onDone={(api: Api) => go('apis', api.id, 'document')}
    />
  );
  return (
    <Screen
      title="Own APIs"
      about="Offer your own back end as tools, with the same sign-in, rights and logs."
      tools={add}
    >
      <Upload
        label="Drop an OpenAPI document here, or choose a file"
        about={`${DOCUMENT_KINDS} Only reads are ticked, and no client sees them yet.`}
        action="import_api_document"
        argsFor={() => ({})}
        onDone={({ api }: Imported) => go('apis', api.id)}
      />
      <RecordTable<Api>
        list="list_apis"
        columns={{
          API: (row) => (
            <Lines below={row.baseUrl}>
              <a href={href('apis', row.id)}>{row.name}</a>
            </Lines>
          ),
          Tools: (row) => `${number(row.ticked)} of ${counted(row.operations, 'operation')}`,
          Credential: (row) => CREDENTIALS.find(({ value }) => value === row.credential.kind)?.label,
        }}
        empty="No API yet."
      />
    </Screen>
  );
}
