import { type Env, tenantOf } from './hosts.ts';
import { failure } from './tenant.ts';

export { Tenant } from './tenant.ts';

export default {
  fetch(request, env) {
    if (!URL.canParse(env.PORTICO_ORIGIN)) {
      return failure(500, 'Set the variable PORTICO_ORIGIN to the address of this deployment, as in https://host.');
    }
    const tenant = tenantOf(new URL(request.url).hostname, env);
    if (tenant === undefined) return failure(404, 'Nothing is served under this host name.');
    // For answers of usual size, handing the request on costs less CPU than RPC.
    return env.TENANT.getByName(tenant).fetch(request);
  },
} satisfies ExportedHandler<Env>;
