#include "worker/app/core_pack.hpp"

#include "worker/access/decide.hpp"
#include "worker/access/rights.hpp"
#include "worker/app/inspect.hpp"
#include "worker/audit/activity.hpp"
#include "worker/audit/records.hpp"
#include "worker/backup/actions.hpp"
#include "worker/identity/endpoints.hpp"
#include "worker/identity/integration.hpp"
#include "worker/identity/organization.hpp"
#include "worker/identity/tidy.hpp"
#include "worker/identity/user.hpp"
#include "worker/identity/user_key.hpp"
#include "worker/oauth/server.hpp"
#include "worker/oauth/sweep.hpp"
#include "worker/services/model.hpp"
#include "worker/services/outbox.hpp"
#include "worker/services/upload.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

struct DescribeTools {
  static constexpr About about{
      .name = "describe_tools",
      .summary =
          "List every tool and console action with its input schema, and whether you may run it as a console action.",
      .scope = self_scope,
      .effect = Effect::read};

  static Result<RawJson> run(Call& call) {
    const Visit here{{.door = Door::console}, call.caller, read_switches(call)};
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Offer* offer : call.catalogue.all_offers()) {
      const bool is_allowed = !refusing_layer(call.store, here, *offer);
      // Compiled tools are public knowledge. A business's own are not.
      if (offer->is_stored() && !is_allowed && !call.caller.rights.contains("integrations:read")) continue;
      const About& described = offer->tool->about;
      out.begin_object().member("name", described.name).member("description", described.summary);
      out.member("pack", offer->pack->name).member("surface", offer->door == Door::console ? "console" : "mcp");
      out.member("door", name_of(offer->door))
          .member("scope", described.scope)
          .member("effect", name_of(described.effect));
      out.optional_member("module", described.module).member("allowed", is_allowed);
      offer->write_input_schema(out.key("inputSchema"));
      out.end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

constexpr Tool catalogue_tools[]{tool<DescribeTools>()};

}  // namespace

const Pack& core_pack() {
  static const Pack core{.name = "core",
                         .toolsets = {{Door::console, integration_tools()},
                                      {Door::console, user_actions()},
                                      {Door::console, user_key_actions()},
                                      {Door::console, organization_actions()},
                                      {Door::console, door_actions()},
                                      {Door::console, oauth::actions()},
                                      {Door::console, log_actions()},
                                      {Door::console, activity_actions()},
                                      {Door::console, inspection_actions()},
                                      {Door::console, backup::actions()},
                                      {Door::console, outbox_actions()},
                                      {Door::console, model_actions()},
                                      {Door::console, catalogue_tools}},
                         .jobs = {&sweep_spools, &tidy_up, &backup::sweep_job, &send_message_job, &oauth::sweep_job,
                                  &oauth::sweep_rotations_job},
                         .set_up = [](Context& context) -> Result<> {
                           schedule(context.store, tidy_up, context.store.now() + std::chrono::days(1));
                           return {};
                         }};
  return core;
}

}  // namespace portico
