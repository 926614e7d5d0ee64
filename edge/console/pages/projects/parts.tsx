// What several pages of the project workspace share.
import type { ComponentChildren } from 'preact';
import { useAction } from '../../core/query.ts';
import type { Hints } from '../../form/schema.ts';
import { NameOf, projects } from '../../form/sources.ts';
import { Loaded } from '../../ui/states.tsx';

export interface Workspace {
  name: string;
  currency: string;
  today: string;
  /** The signed-in user's. */
  memberId: number;
  role: 'viewer' | 'member' | 'manager' | 'admin';
}

export const FILTER_HINTS: Hints = {
  query: { label: 'Search' },
  status: { none: 'All' },
  kind: { none: 'All' },
  direction: { none: 'Both' },
  memberId: { none: 'Everybody', help: '' },
  projectId: { none: 'All', help: '' },
};

export function InWorkspace({ children }: { children: (workspace: Workspace) => ComponentChildren }) {
  return <Loaded query={useAction<Workspace>('get_organization')}>{children}</Loaded>;
}

export const projectOf = ({ projectId }: { projectId?: number }) =>
  projectId !== undefined && <NameOf source={projects} id={projectId} />;
