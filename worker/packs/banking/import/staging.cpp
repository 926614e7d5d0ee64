#include "worker/packs/banking/import/staging.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "shared/bytes.hpp"
#include "shared/iban.hpp"
#include "shared/sort.hpp"
#include "worker/packs/banking/formats/values.hpp"
#include "worker/packs/banking/import/versions.hpp"

namespace portico::banking {
namespace {

std::string to_text(std::int64_t minor, Currency currency) {
  return concat(to_text(Money{minor, currency.decimals()}), ' ', currency.code());
}

// Newest first, but for the steps from one account's entries to the next's.
bool runs_backwards(std::ranges::subrange<Candidates::iterator> entries) {
  int steps_back = 0;
  int steps_on = 0;
  for (std::int32_t day = entries.front().day; const Candidate& entry : entries) {
    if (entry.day != day) ++(entry.day < day ? steps_back : steps_on);
    day = entry.day;
  }
  return steps_back > 3 * steps_on && entries.back().day < entries.front().day;
}

}  // namespace

Result<> Staging::begin(Format format, const StatementAccount& account) {
  statement_ = {format, account};
  check_iban(account.iban);
  return {};
}

Result<> Staging::use_account(Currency currency) {
  if (statement_.account_id != 0 && statement_.currency == currency) return {};
  if (statement_.account_id != 0) statement_.sum.reset();
  statement_.account_id = TRY(accounts_.resolve(statement_.named, currency));
  statement_.currency = currency;
  return {};
}

Result<> Staging::entry(const Entry& entry) {
  if (candidates_.size() == most_entries) {
    return fail(Code::too_large, "the file has more than ", most_entries, " entries; export a shorter period");
  }
  TRY(use_account(entry.currency));
  if (auto& sum = statement_.sum; sum && __builtin_add_overflow(*sum, entry.amount, &*sum)) sum.reset();
  check_iban(entry.counterpart.iban);
  periods_.note_entry(statement_.account_id, entry.booking_date);

  const Keys keys = Transaction{.account_id = statement_.account_id,
                                .booking_date = entry.booking_date,
                                .value_date = entry.value_date,
                                .amount = entry.amount,
                                .format = statement_.format}
                        .keys();
  const auto identity = identity_of(entry);
  auto& candidate = candidates_.emplace_back(
      Candidate::of(keys, identity, entry.counterpart.iban, entry.counterpart.name, entry.details.purpose));
  candidate.position = static_cast<std::uint32_t>(ends_.size());
  candidate.member = member_;

  spool_.append({reinterpret_cast<const char*>(&keys), sizeof keys});
  spool_.append(ByteWriter().text(PartyView::of(entry.counterpart, entry.details.type).encode()).bytes());
  spool_.append(DetailsView::encode(identity, entry.details));
  ends_.push_back(static_cast<std::uint32_t>(spool_.size()));
  return {};
}

std::optional<Candidate> Staging::pair(Store& store) {
  pair_with_ledger(store, candidates_);
  auto found = pair_batches(store, candidates_);
  if (found.clash) return found.clash;
  batches_ = std::move(found.batches);
  for (const Candidate& each : candidates_) {
    if (each.sibling() && each.crosses_formats) siblings_.emplace_back(*each.sibling(), each.position, each.pairing);
  }
  sort_by(siblings_);

  const auto same_member = [](const Candidate& a, const Candidate& b) { return a.member == b.member; };
  for (const auto member : candidates_ | std::views::chunk_by(same_member)) {
    if (runs_backwards(member)) std::ranges::reverse(member);
  }
  return std::nullopt;
}

Transaction Staging::load(std::uint32_t position) {
  Transaction transaction = load_alone(position);
  for (const Sibling& sibling : std::ranges::equal_range(siblings_, position, {}, &Sibling::of))
    add_version(transaction, version_of(load_alone(sibling.position), sibling.pairing == Pairing::doubtful));
  if (const Batch* batch = batch_at(position); batch && !batch->has_stored_total() && !batch->has_stored_parts())
    add_version(transaction, version_of(load_parts(*batch)));
  return transaction;
}

Transaction Staging::load_revision(std::uint32_t position) {
  const Batch* batch = batch_at(position);
  return batch ? load_parts(*batch) : load(position);
}

const Batch* Staging::batch_at(std::uint32_t position) const {
  const auto found = batches_.find(position);
  return found == batches_.end() ? nullptr : &found->second;
}

// As if the notification had listed them in one entry.
Transaction Staging::load_parts(const Batch& batch) {
  Transaction total{.format = Format::camt054};
  for (const Place place : batch.parts) {
    const Transaction part = load_alone(place.row);
    auto& parts = total.details.parts;
    if (part.details.parts.empty()) {
      parts.push_back({part.amount, part.counterpart.name, part.counterpart.iban, part.details.purpose,
                       part.details.end_to_end_reference});
    }
    parts.insert(parts.end(), part.details.parts.begin(), part.details.parts.end());
  }
  return total;
}

Transaction Staging::load_alone(std::uint32_t position) {
  const auto start = position == 0 ? 0 : ends_[position - 1];
  const auto bytes = staged_.read(start, ends_[position] - start);
  Keys keys{};
  std::memcpy(&keys, bytes.data(), sizeof keys);
  ByteReader in(std::string_view(bytes).substr(sizeof keys));
  const auto party = PartyView::decode(in.text());
  return Transaction::from(keys, {}, party, DetailsView::decode(in.rest()));
}

Result<> Staging::end(std::optional<Balance> opening, std::optional<Balance> closing) {
  if (statement_.account_id == 0) {
    const auto currency = closing ? closing->currency : statement_.named.currency;
    if (!currency) return {};
    TRY(use_account(*currency));
  }
  if (closing && closing->currency != statement_.currency) {
    warnings_.add(accounts_[statement_.account_id].name, ": the closing balance of ", portico::to_text(closing->date),
                  " is in ", closing->currency.code(), " and the entries are in ", statement_.currency.code(),
                  "; it was not taken");
    closing.reset();
  }
  periods_.end_statement(statement_.format, statement_.account_id, opening, closing);
  if (!closing) return {};
  if (opening) check_balances(*opening, *closing);
  accounts_.note_balances(statement_.account_id, opening, *closing);
  return {};
}

void Staging::check_balances(const Balance& opening, const Balance& closing) {
  if (!statement_.sum || opening.currency != closing.currency || *statement_.sum == closing.amount - opening.amount)
    return;
  warnings_.add(accounts_[statement_.account_id].name, ": the statement of ", portico::to_text(closing.date),
                " goes from ", to_text(opening.amount, opening.currency), " to ",
                to_text(closing.amount, closing.currency), ", but its entries add up to ",
                to_text(*statement_.sum, closing.currency));
}

void Staging::check_iban(std::string_view iban) {
  // Leaves room for the warnings that matter more.
  constexpr std::size_t most_named = 5;
  if (!looks_like_iban(iban) || has_valid_checksum(iban) || bad_ibans_++ > most_named) return;
  if (bad_ibans_ > most_named) {
    warnings_.add("there are more IBANs with a wrong checksum");
  } else {
    warnings_.add("the IBAN ", iban, " has a wrong checksum");
  }
}

}  // namespace portico::banking
