#include "worker/tools/catalogue.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace portico {

std::string_view Offer::listing() const {
  if (!listing_.empty()) return listing_;
  const About& about = tool->about;
  JsonWriter out;
  out.begin_object().member("name", about.name).member("description", about.summary);
  write_schema(out.key("inputSchema"), tool->parameters());
  out.key("annotations").begin_object();
  out.member("readOnlyHint", about.effect == Effect::read);
  out.member("destructiveHint", about.effect == Effect::update || about.effect == Effect::remove);
  out.member("idempotentHint", about.effect == Effect::read || about.effect == Effect::remove);
  out.member("openWorldHint", about.open_world);
  listing_ = out.end_object().end_object().take();
  return listing_;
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
