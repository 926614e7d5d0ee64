#include "worker/packs/banking/ledger/ledger.hpp"

#include <algorithm>

#include "shared/store/block.hpp"

namespace portico::banking {
namespace {

template <class Block>
std::shared_ptr<const Block> recall(std::weak_ptr<const Block>& known, Store& store, std::int64_t block,
                                    Aspect aspect) {
  auto found = known.lock();
  if (!found) known = found = load_block<Block>(store, block_key(block, aspect));
  return found;
}

}  // namespace

Ledger::Ledger(Store& store) : store_(store) {
  contents_ = store.cached(Manifest::key, [](std::string_view bytes) {
    return Manifest::decode(bytes).transform([](Manifest manifest) { return Contents{std::move(manifest)}; });
  });
  if (!contents_) contents_ = std::make_shared<const Contents>();
}

std::shared_ptr<const KeyBlock> Ledger::keys(std::size_t segment) const {
  return recall(contents_->segments[segment].keys, store_, segments()[segment].keys_block, Aspect::keys);
}

std::shared_ptr<const TextColumn> Ledger::text(std::size_t segment) const {
  return recall(contents_->segments[segment].text, store_, segments()[segment].block, Aspect::text);
}

std::shared_ptr<const Column> Ledger::details(std::size_t segment) const {
  return recall(contents_->segments[segment].details, store_, segments()[segment].block, Aspect::details);
}

std::shared_ptr<const Column> Ledger::parties(std::size_t page) const {
  return recall(contents_->pages[page].details, store_, manifest().party_pages[page], Aspect::details);
}

std::shared_ptr<const TextColumn> Ledger::party_text(std::size_t page) const {
  return recall(contents_->pages[page].text, store_, manifest().party_pages[page], Aspect::text);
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
