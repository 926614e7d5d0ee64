#pragma once

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "worker/tools/pack.hpp"

namespace portico {

// The argument by which a credential for several organisations says which one a call is about.
inline constexpr std::string_view organization_argument = "organization";

// A tool in its place.
class Offer {
 public:
  Offer(const Tool& offered, Door behind, const Pack& from) : tool(&offered), door(behind), pack(&from) {}

  void write_input_schema(JsonWriter& out, bool with_organization = false) const;
  // Its entry in `tools/list`, serialised on first use.
  [[nodiscard]] std::string_view listing(bool with_organization = false) const;
  [[nodiscard]] bool is_stored() const { return tool->parameters == nullptr; }

  const Tool* tool;
  Door door;
  const Pack* pack;

 private:
  mutable std::array<std::string, 2> listings_;
};

// What the packs of this build offer to a tenant, in a stable order. A stored tool is read when it is asked for, and
// never hides a compiled one.
class Catalogue {
 public:
  Catalogue(std::vector<const Pack*> packs, Store& store);

  [[nodiscard]] std::span<const Pack* const> packs() const { return packs_; }
  // The compiled tools.
  [[nodiscard]] std::span<const Offer> offers() const { return offers_; }
  // Those, and then the stored ones that an endpoint's selection names; or all stored ones.
  [[nodiscard]] std::vector<const Offer*> offers_for(const Selection<std::string>& selection) const;
  [[nodiscard]] std::vector<const Offer*> all_offers() const;
  [[nodiscard]] std::span<const Migration> migrations() const { return migrations_; }
  [[nodiscard]] const Offer* find(std::string_view name) const;
  [[nodiscard]] const JobKind* find_job(std::string_view name) const;
  [[nodiscard]] std::vector<Grantable> bank_accounts(Store& store) const;
  [[nodiscard]] std::vector<std::string_view> stored_scopes() const;

  // Ends the life of the stored tools that were handed out. Each step starts with it.
  void release_stored() { stored_.clear(); }

 private:
  struct Stored {
    std::shared_ptr<const Tool> tool;
    Offer offer;
  };

  [[nodiscard]] std::vector<const Offer*> compiled_and(const Selection<std::string>& stored) const;

  std::vector<const Pack*> packs_;
  Store& store_;
  std::vector<Offer> offers_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::vector<Migration> migrations_;
  mutable std::map<std::string, Stored, std::less<>> stored_;
};

}  // namespace portico
