import { useEffect } from 'preact/hooks';
import { counted, moment, number } from '../../core/format.ts';
import { refresh, useAction } from '../../core/query.ts';
import { ActionButton, ActionForm } from '../../form/action-form.tsx';
import { Badge, Card, Facts, Notice, Screen } from '../../ui/layout.tsx';
import { Loaded } from '../../ui/states.tsx';
import { Table } from '../../ui/table.tsx';
import { toast } from '../../ui/toast.tsx';

interface Status {
  connected: boolean;
  workspaceId?: string;
  baseUrl?: string;
  nextSyncAt?: string;
  lastSuccessAt?: string;
  progress?: { reading: string; offset: number };
  lastError?: { at: string; message: string };
  rejected: { row: string; reason: string }[];
  moreRejected: boolean;
  doubtfulTransactionIds: number[];
  deletedCount: number;
}

const POLL_MS = 2000;
// While a request to Kontoflux is under way, the next sync is the retry that would follow its failure.
const FIRST_RETRY_MS = 60_000;

const connectForm = ({ workspaceId, baseUrl }: Status) => ({
  action: 'connect_kontoflux',
  initial: { workspaceId, baseUrl },
  hints: { apiKey: { input: 'password' as const }, startOver: { when: () => workspaceId !== undefined } },
  submit: 'Test the key and connect',
});

function Connection({ status }: { status: Status }) {
  const { progress, lastError, nextSyncAt, deletedCount } = status;
  const isSyncing = nextSyncAt !== undefined && Date.parse(nextSyncAt) < Date.now() + POLL_MS;
  const mayBeWaiting = nextSyncAt !== undefined && Date.parse(nextSyncAt) < Date.now() + 2 * FIRST_RETRY_MS;
  useEffect(() => {
    const timer = mayBeWaiting || (progress && !lastError) ? setTimeout(refresh, POLL_MS) : undefined;
    return () => clearTimeout(timer);
  }, [status]);
  return (
    <Card title="Connection" tools={<Badge tone="good">Connected</Badge>}>
      {lastError && (
        <Notice tone="bad">
          The sync failed on {moment(lastError.at)}: {lastError.message}
        </Notice>
      )}
      <Facts
        facts={{
          Workspace: status.workspaceId,
          'Last complete sync': moment(status.lastSuccessAt) ?? 'None yet',
          'Next sync': isSyncing ? 'Now' : moment(nextSyncAt),
          Progress: progress && `${number(progress.offset)} ${progress.reading} read`,
          'No longer in Kontoflux': deletedCount > 0 && counted(deletedCount, 'transaction'),
          'Matched by date and amount alone': status.doubtfulTransactionIds.join(', '),
        }}
      />
      <div class="buttons">
        <ActionButton primary label="Sync now" action="sync_kontoflux" onDone={() => toast('The sync has started')} />
        <ActionButton
          label="Check the key"
          action="check_kontoflux_key"
          text="This asks Kontoflux whether it still accepts the stored key."
          onDone={() => toast('Kontoflux accepts the key')}
        />
        {deletedCount > 0 && (
          <ActionButton
            label="Remove deleted transactions"
            action="remove_kontoflux_deletions"
            text="This removes what Kontoflux no longer has. What a bank file also contained stays."
          />
        )}
        <ActionButton label="Replace the key" {...connectForm(status)} />
        <ActionButton
          label="Disconnect"
          action="disconnect_kontoflux"
          text="The key is deleted. The transactions stay."
        />
      </div>
    </Card>
  );
}

export function Kontoflux() {
  const render = (status: Status) => (
    <>
      {status.connected ? (
        <Connection status={status} />
      ) : (
        <Card title="Connect a workspace">
          <ActionForm {...connectForm(status)} />
        </Card>
      )}
      {status.rejected.length > 0 && (
        <Card title="Rows that could not be read" about={status.moreRejected && 'There were more than these.'}>
          <Table rows={status.rejected} columns={{ Row: ({ row }) => row, Reason: ({ reason }) => reason }} empty="" />
        </Card>
      )}
    </>
  );
  return (
    <Screen
      title="Kontoflux"
      about="Fetch accounts and transactions from a Kontoflux workspace every hour. Portico only reads."
    >
      <Loaded query={useAction<Status>('get_kontoflux_status')}>{render}</Loaded>
    </Screen>
  );
}
