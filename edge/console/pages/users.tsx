import { counted, moment } from '../core/format.ts';
import { ActionButton } from '../form/action-form.tsx';
import type { Hints } from '../form/schema.ts';
import { groups, NameOf, type Source } from '../form/sources.ts';
import { showOnce } from '../ui/copy.tsx';
import { Lines, OnOff, Screen } from '../ui/layout.tsx';
import { RecordTable } from '../ui/record-table.tsx';

interface User {
  id: number;
  email: string;
  name: string;
  active: boolean;
  owner: boolean;
  groupIds: number[];
}

interface Group {
  id: number;
  name: string;
  rights: string[];
}

const USER_HINTS: Hints = {
  email: { label: 'Email address' },
  name: { help: '' },
  groupIds: { none: 'There are no groups yet.', when: (draft) => !draft.owner },
};

function showLink({ link, expiresAt }: { link: string; expiresAt: string }): void {
  const note = `Pass this link on yourself. It works once, until ${moment(expiresAt) ?? ''}.`;
  showOnce('Link to set a password', { Link: link }, note);
}

export function Users() {
  const invite = (
    <ActionButton
      primary
      label="Invite a user"
      action="invite_user"
      only={['email', 'name', 'owner', 'groupIds']}
      hints={USER_HINTS}
      submit="Create invitation"
      onDone={showLink}
    />
  );
  return (
    <Screen title="Users" about="A client that a user connects has that user’s rights." tools={invite}>
      <RecordTable<User>
        noun="user"
        list="list_users"
        columns={{
          User: ({ name, email }) => <Lines below={name && email}>{name || email}</Lines>,
          Rights: ({ owner, groupIds }) =>
            owner ? 'Owner' : groupIds.length ? <NameOf source={groups} id={groupIds} /> : 'None',
          Status: ({ active }) => <OnOff on={active} />,
        }}
        empty="There are no users."
        actions={({ id, email }) => (
          <ActionButton
            label="Reset password"
            action="create_password_link"
            fixed={{ id }}
            text={`You get a link with which ${email} sets a new password. It replaces any earlier link.`}
            submit="Create link"
            onDone={showLink}
          />
        )}
        edit={{ action: 'update_user', hints: USER_HINTS }}
      />
    </Screen>
  );
}

const rights: Source = {
  action: 'list_rights',
  toOptions: (rows: { name: string; group: string }[]) =>
    rows.map(({ name, group }) => ({ value: name, label: name, group })),
};

const GROUP_FORM = {
  wide: true,
  hints: {
    rights: {
      source: rights,
      help: 'At the three booking doors, a tool needs the door’s main right, its own right, and the general right for the same work.',
    },
  },
};

const MOST_RIGHTS_SHOWN = 6;

export function Groups() {
  const add = <ActionButton primary label="Add group" action="create_group" {...GROUP_FORM} />;
  return (
    <Screen title="Groups and rights" about="Users have the rights of their groups. Owners have all." tools={add}>
      <RecordTable<Group>
        noun="group"
        list="list_groups"
        columns={{
          Group: ({ name }) => name,
          Rights: ({ rights: names }) => (
            <Lines
              below={names.slice(0, MOST_RIGHTS_SHOWN).join(', ') + (names.length > MOST_RIGHTS_SHOWN ? ', …' : '')}
            >
              {counted(names.length, 'right')}
            </Lines>
          ),
        }}
        empty="No groups yet. Add one to give users some rights, but not all."
        edit={{ action: 'update_group', ...GROUP_FORM }}
        remove={{ action: 'delete_group', text: ({ name }) => `The users of “${name}” lose its rights.` }}
      />
    </Screen>
  );
}
