#pragma once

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

  [[nodiscard]] const Manifest& manifest() const { return contents_->manifest; }
  [[nodiscard]] std::span<const Segment> segments() const { return manifest().segments; }
  [[nodiscard]] std::size_t party_pages() const { return manifest().party_pages.size(); }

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
  // The blocks that are in memory, so that finding one takes no key. The store's cache decides how long they stay.
  struct SegmentBlocks {
    std::weak_ptr<const KeyBlock> keys;
    std::weak_ptr<const TextColumn> text;
    std::weak_ptr<const Column> details;
  };
  struct PageBlocks {
    std::weak_ptr<const TextColumn> text;
    std::weak_ptr<const Column> details;
  };
  struct Contents {
    Manifest manifest;
    mutable std::vector<SegmentBlocks> segments{manifest.segments.size()};
    mutable std::vector<PageBlocks> pages{manifest.party_pages.size()};
  };

  Store& store_;
  std::shared_ptr<const Contents> contents_;
};

}  // namespace portico::banking
