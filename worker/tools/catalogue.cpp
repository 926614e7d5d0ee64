#include "worker/tools/catalogue.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "worker/tools/replay.hpp"

namespace portico {

void Offer::write_input_schema(JsonWriter& out, bool with_organization) const {
  if (tool->parameters == nullptr) {
    out.raw(tool->input_schema);
    return;
  }
  auto parameters = tool->parameters();
  if (!tool->about.retry_key.empty()) parameters.push_back(retry_parameter(tool->about));
  if (with_organization) {
    parameters.push_back({{.name = organization_argument, .description = "Slug.", .type = &type_of<Reference>}});
  }
  write_schema(out, parameters);
}

std::string_view Offer::listing(bool with_organization) const {
  std::string& listing = listings_[with_organization ? 1 : 0];
  if (!listing.empty()) return listing;
  const About& about = tool->about;
  JsonWriter out;
  out.begin_object().member("name", about.name).member("description", about.summary);
  write_input_schema(out.key("inputSchema"), with_organization);
  out.key("annotations").begin_object();
  out.member("readOnlyHint", about.effect == Effect::read);
  out.member("destructiveHint", about.effect == Effect::update || about.effect == Effect::remove);
  // False by default, and without meaning for a read.
  if (about.effect == Effect::remove) out.member("idempotentHint", true);
  out.member("openWorldHint", about.open_world);
  listing = out.end_object().end_object().take();
  return listing;
}

Catalogue::Catalogue(std::vector<const Pack*> packs) : packs_(std::move(packs)) {
  for (const Pack* pack : packs_) {
    migrations_.append_range(pack->migrations);
    for (const auto& [door, tools] : pack->toolsets) {
      for (const Tool& tool : tools) {
        // Two tools of one name are a mistake in the build, which no test survives.
        if (!positions_.emplace(tool.about.name, offers_.size()).second) std::abort();
        offers_.emplace_back(tool, door, *pack);
      }
    }
  }
}

const Offer* Catalogue::find(std::string_view name) const {
  const auto found = positions_.find(name);
  return found == positions_.end() ? nullptr : &offers_[found->second];
}

const JobKind* Catalogue::find_job(std::string_view name) const {
  for (const Pack* pack : packs_) {
    const auto found = std::ranges::find(pack->jobs, name, &JobKind::name);
    if (found != pack->jobs.end()) return *found;
  }
  return nullptr;
}

std::vector<Grantable> Catalogue::bank_accounts(Store& store) const {
  std::vector<Grantable> accounts;
  for (const Pack* pack : packs_) {
    if (pack->bank_accounts) accounts.append_range(pack->bank_accounts(store));
  }
  return accounts;
}

}  // namespace portico
