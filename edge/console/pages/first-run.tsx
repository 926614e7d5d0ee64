import { post, type Values } from '../core/api.ts';
import { go } from '../core/router.ts';
import { can } from '../core/session.ts';
import { Store, useStore } from '../core/store.ts';
import { ActionForm } from '../form/action-form.tsx';
import { SchemaForm } from '../form/schema-form.tsx';
import { Copyable } from '../ui/copy.tsx';
import { enter, Entrance, requiredTexts } from './entrance.tsx';
import { INTEGRATION_HINTS, withSlug } from './integrations/integration.ts';

/** Set from the moment when the tenant exists until the last step is done. */
export const setUp = new Store<{ adminKey?: string } | undefined>(undefined);

async function createTenant({ token, ...owner }: Values): Promise<void> {
  const bearer = String(token).trim();
  if (!/^[ -~]+$/.test(bearer)) throw new Error('token: this is not the operator token');
  const { adminKey } = await post<{ adminKey: string }>('create_tenant', owner, { bearer });
  try {
    await enter('sign_in', { email: owner.ownerEmail, password: owner.ownerPassword });
  } finally {
    setUp.set({ adminKey });
  }
}

function Owner() {
  return (
    <Entrance title="Set up Portico" about="Step 1 of 3. Create this tenant, and the account that owns it.">
      <SchemaForm
        schema={requiredTexts('token', 'ownerEmail', 'ownerPassword')}
        hints={{
          token: {
            label: 'Operator token',
            input: 'password',
            help: 'The secret PORTICO_OPERATOR_TOKEN of this deployment.',
          },
          ownerEmail: { label: 'Your email address', autocomplete: 'username' },
          ownerPassword: {
            label: 'Choose a password',
            input: 'password',
            autocomplete: 'new-password',
            help: 'A few unrelated words work well.',
          },
        }}
        submit="Create tenant"
        onSubmit={createTenant}
      />
    </Entrance>
  );
}

function AdminKey({ adminKey }: { adminKey: string }) {
  return (
    <Entrance
      title="Keep your admin key"
      about="Step 2 of 3. With it, scripts can do all that this console can. It is not for AI clients, and is not shown again."
    >
      <Copyable label="Admin key" text={adminKey} />
      <button type="button" class="primary" onClick={() => setUp.set(can('create_integration') ? {} : undefined)}>
        Continue
      </button>
    </Entrance>
  );
}

function FirstServer() {
  const initial = { name: 'Banking', allTools: true, allAccounts: true, oauth: true, registration: true };
  return (
    <Entrance title="Add your first MCP server" about="Step 3 of 3. You can narrow all of this later.">
      <ActionForm
        action="create_integration"
        only={Object.keys(initial)}
        initial={initial}
        hints={INTEGRATION_HINTS}
        prepare={withSlug}
        submit="Add it and connect a client"
        onDone={({ id }: { id: number }) => {
          go('integrations', id);
          setUp.set(undefined);
        }}
      />
      <button type="button" class="link" onClick={() => setUp.set(undefined)}>
        Skip this step
      </button>
    </Entrance>
  );
}

export function FirstRun() {
  const state = useStore(setUp);
  if (!state) return <Owner />;
  return state.adminKey ? <AdminKey adminKey={state.adminKey} /> : <FirstServer />;
}
