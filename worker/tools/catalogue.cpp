#include "worker/tools/catalogue.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "worker/tools/replay.hpp"

namespace portico {

void Offer::write_input_schema(JsonWriter& out, bool with_organization) const {
  if (is_stored()) {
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
  // False by default, and without meaning for a read. An owner may call any POST of an API a deletion.
  if (about.effect == Effect::remove && !is_stored()) out.member("idempotentHint", true);
  out.member("openWorldHint", about.open_world);
  listing = out.end_object().end_object().take();
  return listing;
}

Catalogue::Catalogue(std::vector<const Pack*> packs, Store& store) : packs_(std::move(packs)), store_(store) {
  for (const Pack* pack : packs_) {
    migrations_.append_range(pack->migrations);
    for (const auto& [door, tools] : pack->toolsets) {
      for (const Tool& tool : tools) {
        // Only the config door repeats names, of the booking door's. Any other twin is a mistake in the build.
        const auto [first, is_new] = positions_.emplace(tool.about.name, offers_.size());
        if (!is_new && (door != Door::config || offers_[first->second].door != Door::booking)) std::abort();
        offers_.emplace_back(tool, door, *pack);
      }
    }
  }
}

const Offer* Catalogue::find(std::string_view name) const {
  if (const auto found = positions_.find(name); found != positions_.end()) return &offers_[found->second];
  if (const auto found = stored_.find(name); found != stored_.end()) return &found->second.offer;
  for (const Pack* pack : packs_) {
    if (const auto tool = pack->stored_tools ? pack->stored_tools->load(store_, name) : nullptr) {
      return &stored_.emplace(name, Stored{tool, Offer(*tool, Door::integration, *pack)}).first->second.offer;
    }
  }
  return nullptr;
}

std::vector<const Offer*> Catalogue::offers_for(const Selection<std::string>& selection) const {
  return selection.is_everything() ? compiled_and({}) : compiled_and(selection);
}

std::vector<const Offer*> Catalogue::all_offers() const { return compiled_and(Selection<std::string>::everything()); }

std::vector<const Offer*> Catalogue::compiled_and(const Selection<std::string>& stored) const {
  std::vector<const Offer*> offers;
  offers.reserve(offers_.size());
  for (const Offer& offer : offers_) offers.push_back(&offer);
  for (const Pack* pack : packs_) {
    if (pack->stored_tools == nullptr) continue;
    for (const auto& name : pack->stored_tools->names(store_)) {
      const Offer* offer = stored.contains(name) ? find(name) : nullptr;
      if (offer && offer->is_stored()) offers.push_back(offer);
    }
  }
  return offers;
}

std::vector<std::string_view> Catalogue::stored_scopes() const {
  std::vector<std::string_view> scopes;
  for (const Pack* pack : packs_) {
    if (pack->stored_tools) scopes.append_range(pack->stored_tools->scopes);
  }
  return scopes;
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
