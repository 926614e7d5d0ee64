#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>

#include "shared/json/writer.hpp"
#include "shared/text/fold.hpp"
#include "worker/packs/banking/ledger/query.hpp"

namespace portico::banking {

// Writes transactions from their blocks straight to JSON.
class TransactionWriter {
 public:
  // A batch may hold thousands of payments. An answer shows this many, and `partCount`.
  static constexpr std::size_t most_parts = 10;
  static constexpr std::size_t typical_bytes = 700;

  // Says how well a part of a batch fits a search; 0 for not at all. The best are shown, or else the first.
  using Relevance = std::function<int(FoldedView)>;

  TransactionWriter(Store& store, const TransactionQuery& query, JsonWriter& out, Relevance relevance = {})
      : store_(store), query_(query), out_(out), relevance_(std::move(relevance)) {}

  void write(Place place, std::optional<Money> score = std::nullopt);

 private:
  struct CategoryJson {
    RawJson own;
    std::optional<RawJson> parent;
  };

  [[nodiscard]] const RawJson& account_json(const Account& account);
  [[nodiscard]] const CategoryJson& category_json(Id id);
  void write_counterpart(const PartyView& party, std::string_view customer_reference);
  void write_parts(DetailsView details, std::uint8_t decimals);

  Store& store_;
  const TransactionQuery& query_;
  JsonWriter& out_;
  Relevance relevance_;
  std::map<Id, RawJson> accounts_;
  std::map<Id, CategoryJson> categories_;
};

}  // namespace portico::banking
