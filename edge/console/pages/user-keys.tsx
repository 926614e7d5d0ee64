import type { Values } from '../core/api.ts';
import { moment, words } from '../core/format.ts';
import { ActionButton } from '../form/action-form.tsx';
import { NameOf, users } from '../form/sources.ts';
import { showKey } from '../ui/copy.tsx';
import { Badge, Lines, Screen } from '../ui/layout.tsx';
import { RecordTable } from '../ui/record-table.tsx';

interface UserKey {
  id: number;
  name: string;
  hint: string;
  userId: number;
  door: string;
  scopes: string[];
  expiresAt?: string;
  lastUsedAt?: string;
  revokedAt?: string;
}

function Status({ revokedAt, expiresAt }: UserKey) {
  if (revokedAt) return <Badge tone="bad">Revoked</Badge>;
  if (expiresAt && Date.parse(expiresAt) <= Date.now()) return <Badge>Expired</Badge>;
  return (
    <Lines below={expiresAt && `until ${moment(expiresAt) ?? ''}`}>
      <Badge tone="good">Active</Badge>
    </Lines>
  );
}

const isForProjects = (draft: Values) => draft.door === 'projects';

export function UserKeys() {
  const create = (
    <ActionButton
      primary
      label="New key"
      action="create_user_key"
      submit="Create key"
      hints={{
        userId: { none: 'Yourself', help: 'Whose rights it has.' },
        scopes: { when: isForProjects, help: 'None includes another.' },
        organizationId: { when: isForProjects, none: 'All of the user’s', help: '' },
      }}
      onDone={showKey}
    />
  );
  return (
    <Screen title="API keys" about="A key opens one door, with its user’s rights." tools={create}>
      <RecordTable<UserKey>
        list="list_user_keys"
        columns={{
          Key: (key) => <Lines below={`sk_…${key.hint}`}>{key.name}</Lines>,
          User: (key) => <NameOf source={users} id={key.userId} />,
          Door: (key) => <Lines below={key.scopes.join(', ')}>{words(key.door)}</Lines>,
          'Last used': (key) => moment(key.lastUsedAt) ?? 'Never',
          Status: (key) => <Status {...key} />,
        }}
        empty="No keys yet. Clients that sign in with OAuth need none."
        actions={({ id, name, revokedAt }) =>
          !revokedAt && (
            <ActionButton
              label="Revoke"
              action="revoke_user_key"
              fixed={{ id }}
              text={`“${name}” stops working for good. Its record stays.`}
            />
          )
        }
      />
    </Screen>
  );
}
