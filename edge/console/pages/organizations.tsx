import { readAll } from '../core/api.ts';
import { words } from '../core/format.ts';
import { useQuery } from '../core/query.ts';
import { go, href } from '../core/router.ts';
import { allActions } from '../core/session.ts';
import { ActionButton, ActionForm } from '../form/action-form.tsx';
import { NameOf, users } from '../form/sources.ts';
import { Card, Lines, Screen } from '../ui/layout.tsx';
import { RecordTable } from '../ui/record-table.tsx';
import { Loaded } from '../ui/states.tsx';
import { withSlug } from './integrations/integration.ts';

interface Organization {
  id: number;
  name: string;
  slug: string;
  modulesOff: string[];
}

interface Membership {
  id: number;
  userId: number;
  role: string;
}

const SLUG = { label: 'Short name', required: false, help: 'Clients send it in the header X-Organization.' };

function Members({ organizationId }: { organizationId: number }) {
  return (
    <RecordTable<Membership>
      title="Members"
      noun="member"
      list="list_memberships"
      args={{ organizationId }}
      columns={{ User: ({ userId }) => <NameOf source={users} id={userId} />, Role: ({ role }) => words(role) }}
      empty="No members yet. Only members can use the project tools here, owners too."
      create={{ action: 'create_membership', fixed: { organizationId } }}
      edit={{ action: 'update_membership', only: ['role'] }}
      remove={{
        action: 'delete_membership',
        text: () => 'The user and their clients lose access to this organisation.',
      }}
    />
  );
}

async function readOrganization(id: number): Promise<Organization> {
  const found = (await readAll<Organization>('list_all_organizations')).find((each) => each.id === id);
  if (!found) throw new Error('There is no such organisation.');
  return found;
}

function Details({ id }: { id: number }) {
  const modules = [...new Set(allActions().flatMap(({ module }) => module ?? []))];
  const source = modules.map((value) => ({ value, label: words(value) }));
  return (
    <Loaded query={useQuery(() => readOrganization(id), id)}>
      {(organization) => (
        <Screen title={organization.name} parent={['organizations', 'Organisations']}>
          <Members organizationId={id} />
          <Card title="Name and modules">
            <ActionForm
              action="update_organization"
              record={organization}
              hints={{ name: { help: '' }, slug: SLUG, modulesOff: { label: 'Modules to switch off', source } }}
            />
          </Card>
        </Screen>
      )}
    </Loaded>
  );
}

export function Organizations({ path: [id] }: { path: string[] }) {
  if (id) return <Details key={id} id={Number(id)} />;
  const add = (
    <ActionButton
      primary
      label="Add organisation"
      action="create_organization"
      only={['name', 'slug']}
      hints={{ name: { help: '' }, slug: SLUG }}
      prepare={withSlug}
      onDone={(added: Organization) => go('organizations', added.id)}
    />
  );
  return (
    <Screen title="Organisations" about="Each has its own members, modules and project work." tools={add}>
      <RecordTable<Organization>
        list="list_all_organizations"
        columns={{
          Name: (row) => (
            <Lines below={row.slug}>
              <a href={href('organizations', row.id)}>{row.name}</a>
            </Lines>
          ),
          Modules: ({ modulesOff }) => (modulesOff.length ? `All but ${modulesOff.map(words).join(', ')}` : 'All'),
        }}
        empty="No organisations yet. The project tools need one."
      />
    </Screen>
  );
}
