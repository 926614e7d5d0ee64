#include "worker/packs/banking/ledger/edit.hpp"

#include <algorithm>
#include <ranges>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/block.hpp"
#include "shared/store/key.hpp"

namespace portico::banking {
namespace {

// Closes a segment early, so that a few large batches do not make reading their neighbours slow.
constexpr std::size_t most_details_bytes = std::size_t{192} * 1024;

template <class Projection>
std::pair<Date, Date> day_bounds(const std::vector<Keys>& rows, Projection day) {
  const auto [first, last] = std::ranges::minmax(rows | std::views::transform(day));
  return {date_of(first), date_of(last)};
}

}  // namespace

LedgerEdit::LedgerEdit(Store& store) : store_(store), before_(store), manifest_(before_.manifest()) {
  erase_leftovers();
}

void LedgerEdit::erase_leftovers() {
  KeyRange leftovers = keys_under(std::string(blocks_prefix));
  leftovers.from += key_part(manifest_.next_block);
  leftovers.limit = 8;
  for (auto rows = store_.host().scan(leftovers); !rows.empty(); rows = store_.host().scan(leftovers)) {
    Changes changes;
    for (auto& row : rows) changes[std::move(row.key)];
    store_.host().commit(changes);
    // Their numbers will be used again.
    store_.drop_cache();
  }
}

void LedgerEdit::rewrite(std::size_t segment, const std::function<bool(std::uint32_t, Transaction&)>& change) {
  for (std::uint32_t row = 0; row < before_.segments()[segment].rows; ++row) {
    auto transaction = before_.load({static_cast<std::uint32_t>(segment), row});
    if (change(row, transaction)) add_row(transaction);
  }
  rewrote_ = true;
  discard(manifest_.segments[segment]);
  manifest_.segments[segment] = open_.keys.rows.empty() ? Segment{} : write_segment();
}

void LedgerEdit::replace_keys(std::size_t segment, const KeyBlock& keys) {
  auto& block = manifest_.segments[segment].keys_block;
  discarded_.push_back(block_key(std::exchange(block, manifest_.next_block++), Aspect::keys));
  Changes changes;
  put_block(changes, block_key(block, Aspect::keys), keys.encode());
  store_.host().commit(changes);
}

void LedgerEdit::discard(const Segment& segment) {
  discarded_.push_back(block_key(segment.keys_block, Aspect::keys));
  for (const Aspect aspect : {Aspect::text, Aspect::details}) discarded_.push_back(block_key(segment.block, aspect));
  if (segment.has_versions) discarded_.push_back(block_key(segment.block, Aspect::versions));
}

Id LedgerEdit::append(Transaction transaction) {
  if (!std::exchange(appending_, true)) reopen_last_segment();
  if (open_.keys.rows.size() == segment_rows || open_.details.size_in_bytes() >= most_details_bytes) {
    manifest_.segments.push_back(write_segment());
  }
  transaction.id = first_transaction_id + manifest_.next_serial++;
  add_row(transaction);
  return transaction.id;
}

// Without this, a small import each day would leave thousands of tiny segments.
void LedgerEdit::reopen_last_segment() {
  if (manifest_.segments.empty()) return;
  const auto last = static_cast<std::uint32_t>(manifest_.segments.size() - 1);
  const Segment& segment = before_.segments()[last];
  const bool rewritten = manifest_.segments[last].keys_block != segment.keys_block;
  if (rewritten || segment.rows == segment_rows || before_.details(last)->size_in_bytes() >= most_details_bytes) return;
  for (std::uint32_t row = 0; row < segment.rows; ++row) add_row(before_.load({last, row}));
  discard(segment);
  manifest_.segments.pop_back();
}

void LedgerEdit::add_row(const Transaction& transaction) {
  const Details& details = transaction.details;
  auto& times = open_.keys.import_times;
  if (times.empty() || times.back() != transaction.import_time) times.push_back(transaction.import_time);
  Keys& keys = open_.keys.rows.emplace_back(transaction.keys());
  keys.import = static_cast<std::uint16_t>(times.size() - 1);
  keys.party = party_number(PartyView::of(transaction.counterpart, details.type));
  open_.details.add(DetailsView::encode(transaction.identity, details));
  open_.has_batches |= !details.parts.empty();
  open_.versions.add(encode_versions(transaction.versions));

  open_.text.add_field(details.purpose);
  if (details.paypal) open_.text.add_field(details.paypal->invoice_number);
  for (const std::string_view reference :
       std::array<std::string_view, 2>{details.end_to_end_reference, details.customer_reference}) {
    if (!details.purpose.contains(reference)) open_.text.add_field(reference);
  }
  for (const Part& part : details.parts) {
    for (const auto text : searched_texts(part)) open_.text.add_field(text);
  }
  open_.text.end_item();
}

Segment LedgerEdit::write_segment() {
  const auto keys = std::exchange(open_.keys, {});
  Segment segment{
      .block = manifest_.next_block++, .rows = std::ssize(keys.rows), .first_serial = keys.rows.front().serial};
  std::tie(segment.first_booking, segment.last_booking) = day_bounds(keys.rows, &Keys::booking_day);
  std::tie(segment.first_value, segment.last_value) = day_bounds(keys.rows, &Keys::value_day);
  segment.first_import = std::ranges::min(keys.import_times);
  segment.last_import = std::ranges::max(keys.import_times);
  segment.keys_block = segment.block;
  segment.has_versions = open_.versions.size_in_bytes() > 0;
  segment.has_batches = std::exchange(open_.has_batches, false);

  Changes changes;
  put_block(changes, block_key(segment.block, Aspect::keys), keys.encode());
  put_block(changes, block_key(segment.block, Aspect::text), open_.text.encode());
  put_block(changes, block_key(segment.block, Aspect::details), open_.details.encode());
  const auto versions = open_.versions.encode();
  if (segment.has_versions) put_block(changes, block_key(segment.block, Aspect::versions), versions);
  store_.host().commit(changes);
  return segment;
}

void LedgerEdit::load_parties() {
  party_numbers_.emplace();
  for (std::uint32_t page = 0; page < before_.party_pages(); ++page) {
    const auto parties = before_.parties(page);
    for (std::uint32_t index = 0; index < parties->size(); ++index) {
      party_numbers_->emplace(fingerprint((*parties)[index]), page * page_parties + index);
    }
  }
}

std::uint32_t LedgerEdit::party_number(const PartyView& party) {
  if (!party_numbers_) load_parties();
  const auto encoded = party.encode();
  const auto [entry, is_new] = party_numbers_->try_emplace(fingerprint(encoded), manifest_.parties);
  if (!is_new) return entry->second;

  // A party's number tells its page, so the last page is filled up before another begins.
  if (open_parties_.size() == 0 && manifest_.parties % page_parties != 0) {
    const auto last_page = before_.parties(before_.party_pages() - 1);
    for (std::size_t index = 0; index < last_page->size(); ++index) add_party((*last_page)[index]);
    discard_party_page(manifest_.party_pages.back());
    manifest_.party_pages.pop_back();
  }
  add_party(encoded);
  if (++manifest_.parties % page_parties == 0) manifest_.party_pages.push_back(write_party_page());
  return entry->second;
}

void LedgerEdit::add_party(std::string_view encoded) {
  const auto party = PartyView::decode(encoded);
  open_parties_.add(encoded);
  for (const auto text : {party.name, party.mandate_reference, party.type, party.ultimate_name})
    open_party_text_.add_field(text);
  open_party_text_.end_item();
}

std::int64_t LedgerEdit::write_party_page() {
  const auto block = manifest_.next_block++;
  Changes changes;
  put_block(changes, block_key(block, Aspect::details), open_parties_.encode());
  put_block(changes, block_key(block, Aspect::text), open_party_text_.encode());
  store_.host().commit(changes);
  return block;
}

void LedgerEdit::discard_party_page(std::int64_t block) {
  for (const Aspect aspect : {Aspect::text, Aspect::details}) discarded_.push_back(block_key(block, aspect));
}

// A name must not outlive its last transaction. Its place stays, empty, since the keys of all segments count places.
void LedgerEdit::blank_unused_parties() {
  // Only a party of a replaced segment can have lost its last transaction, and most are soon met again.
  std::vector<bool> unused(static_cast<std::size_t>(manifest_.parties));
  for (std::size_t segment = 0; segment < before_.segments().size(); ++segment) {
    if (std::ranges::contains(manifest_.segments, before_.segments()[segment].block, &Segment::block)) continue;
    for (const auto keys = before_.keys(segment); const Keys& row : keys->rows) unused[row.party] = true;
  }
  for (const Segment& segment : manifest_.segments | std::views::reverse) {
    const auto keys = load_block<KeyBlock>(store_, block_key(segment.keys_block, Aspect::keys));
    for (const Keys& row : keys->rows) unused[row.party] = false;
    if (!std::ranges::contains(unused, true)) return;
  }
  const auto blank = PartyView{}.encode();
  for (std::size_t page = 0; page < manifest_.party_pages.size(); ++page) {
    auto& block = manifest_.party_pages[page];
    const auto parties = load_block<Column>(store_, block_key(block, Aspect::details));
    const auto stays = [&](std::size_t index) {
      return !unused[page * page_parties + index] || (*parties)[index] == blank;
    };
    const auto indexes = std::views::iota(0UZ, parties->size());
    if (std::ranges::all_of(indexes, stays)) continue;
    for (const auto index : indexes) add_party(stays(index) ? (*parties)[index] : blank);
    discard_party_page(std::exchange(block, write_party_page()));
  }
}

void LedgerEdit::publish() {
  if (!open_.keys.rows.empty()) manifest_.segments.push_back(write_segment());
  if (open_parties_.size() > 0) manifest_.party_pages.push_back(write_party_page());
  std::erase_if(manifest_.segments, [](const Segment& segment) { return segment.rows == 0; });
  if (rewrote_) blank_unused_parties();
  for (const auto& key : discarded_) erase_block(store_, key);
  store_.put(std::string(Manifest::key), manifest_.encode());
}

}  // namespace portico::banking
