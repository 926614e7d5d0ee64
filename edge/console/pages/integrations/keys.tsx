import { moment } from '../../core/format.ts';
import { ActionButton } from '../../form/action-form.tsx';
import { showKey } from '../../ui/copy.tsx';
import { Lines, OnOff } from '../../ui/layout.tsx';
import { RecordTable } from '../../ui/record-table.tsx';

interface IntegrationKey {
  id: number;
  name: string;
  hint: string;
  active: boolean;
  createdAt: string;
}

export function IntegrationKeys({ integrationId }: { integrationId: number }) {
  return (
    <RecordTable<IntegrationKey>
      title="API keys"
      about="For clients that send a bearer key. Each opens only this integration."
      noun="key"
      list="list_integration_keys"
      args={{ integrationId }}
      columns={{
        Key: (key) => <Lines below={`mcp-…${key.hint}`}>{key.name || 'Unnamed'}</Lines>,
        Status: (key) => <OnOff on={key.active} />,
        Created: (key) => moment(key.createdAt),
      }}
      empty="No keys yet. Clients that sign in with OAuth need none."
      create={{
        action: 'create_integration_key',
        label: 'New MCP key',
        submit: 'Create key',
        fixed: { integrationId },
        onDone: showKey,
      }}
      actions={({ id, active }) => (
        <>
          <ActionButton
            label={active ? 'Deactivate' : 'Activate'}
            action="update_integration_key"
            fixed={{ id, active: !active }}
            only={[]}
            text={active ? 'The key stops working until you activate it again.' : 'The key works again at once.'}
          />
          <ActionButton
            label="Regenerate"
            action="regenerate_integration_key"
            fixed={{ id }}
            text="The old key stops working at once."
            onDone={showKey}
          />
        </>
      )}
      edit={{ action: 'update_integration_key' }}
      remove={{ action: 'delete_integration_key', text: () => 'Clients that use this key lose access at once.' }}
    />
  );
}
