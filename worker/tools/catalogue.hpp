#pragma once

#include <array>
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

  const Tool* tool;
  Door door;
  const Pack* pack;

 private:
  mutable std::array<std::string, 2> listings_;
};

// What the packs of this build offer, in a stable order.
class Catalogue {
 public:
  explicit Catalogue(std::vector<const Pack*> packs);

  [[nodiscard]] std::span<const Pack* const> packs() const { return packs_; }
  [[nodiscard]] std::span<const Offer> offers() const { return offers_; }
  [[nodiscard]] std::span<const Migration> migrations() const { return migrations_; }
  [[nodiscard]] const Offer* find(std::string_view name) const;
  [[nodiscard]] const JobKind* find_job(std::string_view name) const;
  [[nodiscard]] std::vector<Grantable> bank_accounts(Store& store) const;

 private:
  std::vector<const Pack*> packs_;
  std::vector<Offer> offers_;
  std::unordered_map<std::string_view, std::size_t> positions_;
  std::vector<Migration> migrations_;
};

}  // namespace portico
