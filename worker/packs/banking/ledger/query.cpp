#include "worker/packs/banking/ledger/query.hpp"

#include "shared/store/table.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/formats/values.hpp"

namespace portico::banking {
namespace {

Result<> check_order(std::optional<Instant> from, std::optional<Instant> to, std::string_view from_name,
                     std::string_view to_name) {
  if (from && to && *from > *to) return fail(Code::invalid, from_name, ": must not be later than ", to_name);
  return {};
}

}  // namespace

Result<TransactionQuery> TransactionQuery::open(const Call& call, const TransactionFilter& filter) {
  TransactionQuery query(call.store);
  TRY(query.choose_accounts(call, filter.account));
  TRY(query.choose_categories(call.store, filter));
  TRY(query.choose_times(filter));
  TRY(query.choose_amounts(filter));
  if (filter.counterpart_iban) {
    query.iban_ = clean_identifier(*filter.counterpart_iban);
    query.parties_ = query.parties_with_iban(query.iban_);
  }
  return query;
}

Result<TransactionQuery> TransactionQuery::open_with_parts(const Call& call, const TransactionFilter& filter) {
  auto query = TRY(open(call, filter));
  const auto segments = query.ledger_.segments();
  for (std::uint32_t segment = 0; segment < segments.size() && !query.iban_.empty(); ++segment) {
    if (segments[segment].has_batches && query.may_hold_hits(segments[segment])) query.find_shares(segment);
  }
  return query;
}

void TransactionQuery::find_shares(std::uint32_t segment) {
  const auto keys = ledger_.keys(segment);
  const auto details = ledger_.details(segment);
  for (std::size_t row = 0; row < keys->rows.size(); ++row) {
    if (!(*details)[row].contains(iban_)) continue;
    for (auto batch = DetailsView::decode((*details)[row]); !batch.encoded_parts.empty();) {
      const Part part = batch.take_part();
      if (part.iban != iban_) continue;
      std::int64_t& share = shares_[keys->rows[row].serial];
      if (__builtin_add_overflow(share, part.amount.value_or(0), &share)) share = keys->rows[row].amount;
    }
  }
}

Result<> TransactionQuery::choose_accounts(const Call& call, const std::optional<Reference>& reference) {
  accounts_ = reference ? TRY(find_accounts(call, *reference)) : visible_accounts(call);
  // They come in the order of their ids.
  positions_.resize(accounts_.empty() ? 0 : static_cast<std::size_t>(accounts_.back().id) + 1);
  decimals_.resize(positions_.size());
  for (std::size_t position = 0; position < accounts_.size(); ++position) {
    const auto id = static_cast<std::size_t>(accounts_[position].id);
    account_ids_.add(id);
    positions_[id] = static_cast<std::uint16_t>(position);
    decimals_[id] = accounts_[position].decimals();
  }
  return {};
}

Result<> TransactionQuery::choose_categories(Store& store, const TransactionFilter& filter) {
  if (!filter.category && !filter.parent_category) return {};
  auto& chosen = categories_.emplace();
  if (filter.category) chosen.add(static_cast<std::size_t>(TRY(find_category(store, *filter.category, "category")).id));
  if (filter.parent_category) {
    const Id parent = TRY(find_category(store, *filter.parent_category, "parentCategory")).id;
    for (const auto& child : Table<Category>(store).where("parentId", parent))
      chosen.add(static_cast<std::size_t>(child.id));
  }
  return {};
}

Result<> TransactionQuery::choose_times(const TransactionFilter& filter) {
  TRY(check_order(filter.start, filter.end, "startDate", "endDate"));
  TRY(check_order(filter.valued_after, filter.valued_before, "valuedAfter", "valuedBefore"));
  TRY(check_order(filter.imported_after, filter.imported_before, "importedAfter", "importedBefore"));
  // A day is its starting midnight.
  const auto set_days = [](Bounds<std::int32_t>& days, std::optional<Instant> from, std::optional<Instant> to) {
    if (from) days.first = day_number(std::chrono::ceil<std::chrono::days>(*from));
    if (to) days.last = day_number(std::chrono::floor<std::chrono::days>(*to));
  };
  set_days(booking_, filter.start, filter.end);
  set_days(value_, filter.valued_after, filter.valued_before);
  if (filter.imported_after) import_.first = filter.imported_after->time_since_epoch().count();
  if (filter.imported_before) import_.last = filter.imported_before->time_since_epoch().count();
  return {};
}

Result<> TransactionQuery::choose_amounts(const TransactionFilter& filter) {
  if (filter.direction == Flow::in) signs_.first = 1;
  if (filter.direction == Flow::out) signs_.last = -1;
  if (!filter.min_amount && !filter.max_amount) return {};
  auto& sizes = sizes_.emplace(Bounds<std::int64_t>{.first = 0});
  if (filter.min_amount) sizes.first = filter.min_amount->at_most_decimals();
  if (filter.max_amount) sizes.last = filter.max_amount->at_most_decimals();
  if (sizes.first < 0 || sizes.last < 0) {
    return fail(Code::invalid, sizes.first < 0 ? "minAmount" : "maxAmount",
                ": is a size and takes no sign; for money going out, add direction \"out\"");
  }
  if (sizes.first > sizes.last) return fail(Code::invalid, "minAmount: must not be more than maxAmount");
  return {};
}

NumberSet TransactionQuery::parties_with_iban(std::string_view iban) const {
  const auto wanted = clean_identifier(iban);
  NumberSet numbers;
  for (std::size_t page = 0; page < ledger_.party_pages() && !wanted.empty(); ++page) {
    const auto parties = ledger_.parties(page);
    for (std::size_t index = 0; index < parties->size(); ++index) {
      if (PartyView::iban_in((*parties)[index]) == wanted) numbers.add(page * page_parties + index);
    }
  }
  return numbers;
}

std::vector<std::uint32_t> TransactionQuery::hits_in(const KeyBlock& block) const {
  // Accounts alternate at random, so a branch on them would often be guessed wrong.
  std::vector<std::uint32_t> rows(block.rows.size());
  auto end = rows.begin();
  for (std::uint32_t row = 0; const Keys& keys : block.rows) {
    *end = row++;
    end += account_ids_.contains(keys.account) ? 1 : 0;
  }
  const auto is_left_out = [&](std::uint32_t row) { return !lets_through(block.rows[row], block); };
  rows.erase(std::remove_if(rows.begin(), end, is_left_out), rows.end());
  return rows;
}

bool TransactionQuery::may_hold_hits(const Segment& segment) const {
  return !accounts_.empty() && booking_.overlaps(day_number(segment.first_booking), day_number(segment.last_booking)) &&
         value_.overlaps(day_number(segment.first_value), day_number(segment.last_value)) &&
         import_.overlaps(segment.first_import.time_since_epoch().count(),
                          segment.last_import.time_since_epoch().count());
}

}  // namespace portico::banking
