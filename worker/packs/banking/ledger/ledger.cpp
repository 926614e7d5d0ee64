#include "worker/packs/banking/ledger/ledger.hpp"

#include "shared/store/block.hpp"

namespace portico::banking {

Ledger::Ledger(Store& store) : store_(store), manifest_(store.cached(Manifest::key, &Manifest::decode)) {
  if (!manifest_) manifest_ = std::make_shared<const Manifest>();
}

std::shared_ptr<const KeyBlock> Ledger::keys(std::size_t segment) const {
  return load_block<KeyBlock>(store_, block_key(segments()[segment].block, Aspect::keys));
}

std::shared_ptr<const TextColumn> Ledger::text(std::size_t segment) const {
  return load_block<TextColumn>(store_, block_key(segments()[segment].block, Aspect::text));
}

std::shared_ptr<const Column> Ledger::details(std::size_t segment) const {
  return load_block<Column>(store_, block_key(segments()[segment].block, Aspect::details));
}

std::shared_ptr<const Column> Ledger::parties(std::size_t page) const {
  return load_block<Column>(store_, block_key(manifest_->party_pages[page], Aspect::details));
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

}  // namespace portico::banking
