#include "worker/packs/banking/ledger/ledger.hpp"

#include <algorithm>

#include "shared/store/block.hpp"

namespace portico::banking {

template <class Block>
const std::shared_ptr<const Block>& Ledger::Recent<Block>::load(Store& store, std::int64_t block, Aspect aspect) {
  auto& slot = slots_[static_cast<std::size_t>(block) % slots_.size()];
  if (slot.first != block) slot = {block, load_block<Block>(store, block_key(block, aspect))};
  return slot.second;
}

Ledger::Ledger(Store& store) : store_(store), manifest_(store.cached(Manifest::key, &Manifest::decode)) {
  if (!manifest_) manifest_ = std::make_shared<const Manifest>();
}

std::shared_ptr<const KeyBlock> Ledger::keys(std::size_t segment) const {
  return keys_.load(store_, segments()[segment].keys_block, Aspect::keys);
}

std::shared_ptr<const TextColumn> Ledger::text(std::size_t segment) const {
  return load_block<TextColumn>(store_, block_key(segments()[segment].block, Aspect::text));
}

std::shared_ptr<const Column> Ledger::details(std::size_t segment) const {
  return details_.load(store_, segments()[segment].block, Aspect::details);
}

std::shared_ptr<const Column> Ledger::parties(std::size_t page) const {
  return parties_.load(store_, manifest_->party_pages[page], Aspect::details);
}

std::shared_ptr<const TextColumn> Ledger::party_text(std::size_t page) const {
  return load_block<TextColumn>(store_, block_key(manifest_->party_pages[page], Aspect::text));
}

TransactionView Ledger::at(Place place) const {
  const auto key_block = keys(place.segment);
  const Keys& row = key_block->rows[place.row];
  auto party_block = parties(row.party / page_parties);
  auto details_block = details(place.segment);
  return {row,
          key_block->import_times[row.import],
          PartyView::decode((*party_block)[row.party % page_parties]),
          DetailsView::decode((*details_block)[place.row]),
          std::move(party_block),
          std::move(details_block)};
}

Transaction Ledger::load(Place place) const {
  auto transaction = at(place).copy();
  if (const Segment& segment = segments()[place.segment]; segment.has_versions) {
    const auto versions = load_block<Column>(store_, block_key(segment.block, Aspect::versions));
    transaction.versions = decode_versions((*versions)[place.row]);
  }
  return transaction;
}

std::optional<Place> Ledger::find(Id id) const {
  const auto first_id = [](const Segment& segment) { return first_transaction_id + segment.first_serial; };
  const auto after = std::ranges::upper_bound(segments(), id, {}, first_id);
  if (after == segments().begin()) return std::nullopt;
  const auto segment = static_cast<std::uint32_t>(after - segments().begin() - 1);
  const auto block = keys(segment);
  const auto row = std::ranges::lower_bound(block->rows, id, {}, &Keys::id);
  if (row == block->rows.end() || row->id() != id) return std::nullopt;
  return Place{segment, static_cast<std::uint32_t>(row - block->rows.begin())};
}

}  // namespace portico::banking
