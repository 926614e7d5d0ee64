import { readPage } from '../core/api.ts';
import { useQuery } from '../core/query.ts';
import { href } from '../core/router.ts';
import { can } from '../core/session.ts';
import { Notice, Screen } from '../ui/layout.tsx';
import { Activity } from './activity.tsx';
import { ConnectCard } from './connect/connect.tsx';

/** Invites to a page for as long as `list` is empty, if the user may run the action that fills it. */
function FirstStep(props: { list: string; action: string; text: string; page: string; label: string }) {
  const { list, action, text, page, label } = props;
  const isDue = useQuery(async () => can(action) && can(list) && (await readPage(list)).items.length === 0, list).data;
  return (
    isDue && (
      <Notice>
        {text} <a href={href(page)}>{label}</a>
      </Notice>
    )
  );
}

export function Dashboard() {
  return (
    <Screen title="Dashboard" about={location.host}>
      <FirstStep
        list="get_accounts"
        action="import_statement"
        text="There is no bank data yet."
        page="import"
        label="Import a statement"
      />
      <FirstStep
        list="list_integrations"
        action="create_integration"
        text="No MCP server offers your bank data yet."
        page="integrations"
        label="Add one"
      />
      <FirstStep
        list="list_all_organizations"
        action="create_organization"
        text="Project work needs an organisation."
        page="organizations"
        label="Add an organisation"
      />
      {can('count_activity') && <Activity />}
      <ConnectCard title="Connect a client" about="Give an AI client your bank data, bookings or project work." />
    </Screen>
  );
}
