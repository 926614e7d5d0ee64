#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "shared/store/column.hpp"
#include "shared/store/store.hpp"
#include "shared/store/text_column.hpp"
#include "worker/packs/banking/ledger/layout.hpp"

namespace portico::banking {

// Where a transaction lies. Places sort as ids do.
struct Place {
  std::uint32_t segment;
  std::uint32_t row;

  friend auto operator<=>(const Place&, const Place&) = default;
};

// One transaction, read in place. It keeps the blocks alive that its views point into.
struct TransactionView {
  Keys keys;
  Instant import_time;
  PartyView party;
  DetailsView details;
  std::shared_ptr<const Column> party_block;
  std::shared_ptr<const Column> details_block;

  [[nodiscard]] Transaction copy() const { return Transaction::from(keys, import_time, party, details); }
};

// All of a tenant's transactions, as they were when it was opened. It applies no account limit: tools go through
// TransactionQuery, which does.
class Ledger {
 public:
  explicit Ledger(Store& store);

  [[nodiscard]] const Manifest& manifest() const { return *manifest_; }
  [[nodiscard]] std::span<const Segment> segments() const { return manifest_->segments; }
  [[nodiscard]] std::size_t party_pages() const { return manifest_->party_pages.size(); }

  [[nodiscard]] std::shared_ptr<const KeyBlock> keys(std::size_t segment) const;
  [[nodiscard]] std::shared_ptr<const TextColumn> text(std::size_t segment) const;
  [[nodiscard]] std::shared_ptr<const Column> details(std::size_t segment) const;
  [[nodiscard]] std::shared_ptr<const Column> parties(std::size_t page) const;
  [[nodiscard]] std::shared_ptr<const TextColumn> party_text(std::size_t page) const;

  [[nodiscard]] TransactionView at(Place place) const;
  // With its versions, which a view lacks.
  [[nodiscard]] Transaction load(Place place) const;
  [[nodiscard]] std::optional<Place> find(Id id) const;

 private:
  // Saves building and hashing a key for each row of an answer. It is small, so that a walk over all blocks does not
  // keep them all in memory.
  template <class Block>
  class Recent {
   public:
    [[nodiscard]] const std::shared_ptr<const Block>& load(Store& store, std::int64_t block, Aspect aspect);

   private:
    std::array<std::pair<std::int64_t, std::shared_ptr<const Block>>, 16> slots_{};
  };

  mutable Recent<KeyBlock> keys_;
  mutable Recent<Column> details_;
  mutable Recent<Column> parties_;
  Store& store_;
  std::shared_ptr<const Manifest> manifest_;
};

}  // namespace portico::banking
