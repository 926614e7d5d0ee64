#include "worker/app/core_pack.hpp"

#include "worker/identity/integration.hpp"
#include "worker/services/upload.hpp"
#include "worker/tools/catalogue.hpp"

namespace portico {
namespace {

struct DescribeTools {
  static constexpr About about{.name = "describe_tools",
                               .summary = "List every tool and console action with its input schema.",
                               .scope = "tools:read",
                               .effect = Effect::read};

  static Result<RawJson> run(Call& call) {
    JsonWriter out;
    out.begin_object().key("items").begin_array();
    for (const Offer& offer : call.catalogue.offers()) {
      const About& described = offer.tool->about;
      out.begin_object().member("name", described.name).member("description", described.summary);
      out.member("pack", offer.pack->name).member("surface", offer.door == Door::console ? "console" : "mcp");
      out.member("scope", described.scope).member("effect", name_of(described.effect));
      write_schema(out.key("inputSchema"), offer.tool->parameters());
      out.end_object();
    }
    return out.end_array().end_object().take_json();
  }
};

constexpr Tool catalogue_tools[]{tool<DescribeTools>()};

}  // namespace

const Pack& core_pack() {
  static const Pack core{.name = "core",
                         .toolsets = {{Door::console, integration_tools()}, {Door::console, catalogue_tools}},
                         .jobs = {&sweep_spools}};
  return core;
}

}  // namespace portico
