#include "worker/packs/banking/analysis/summary.hpp"

#include <algorithm>
#include <functional>
#include <unordered_map>

#include "shared/sort.hpp"
#include "shared/store/table.hpp"
#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/analysis/page.hpp"
#include "worker/packs/banking/analysis/repeats.hpp"
#include "worker/packs/banking/analysis/sum.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/ledger/segments.hpp"

namespace portico::banking {
namespace {

constexpr std::size_t most_repeat_bytes = 4000;

struct Turnover {
  std::int64_t count = 0;
  Sum in = 0;
  Sum out = 0;

  void add(std::int64_t amount) {
    ++count;
    (amount < 0 ? out : in) += amount;
  }
  void write(JsonWriter& json, std::uint8_t decimals) const {
    json.member("count", count).member("in", sum_json(in, decimals)).member("out", sum_json(out, decimals));
    json.member("net", sum_json(in + out, decimals));
  }
};

// The transactions of one group in one currency.
struct Group {
  std::uint32_t key = 0;
  Currency currency;
  // The newest of them, which lends the group its name.
  Place example{};
  Turnover external;
  Turnover transfers;

  void add(std::int64_t amount, bool is_transfer) { (is_transfer ? transfers : external).add(amount); }
  void write_sums(JsonWriter& out) const {
    external.write(out.member("currency", currency.code()), currency.decimals());
    if (transfers.count == 0) return;
    transfers.write(out.key("transfers").begin_object(), currency.decimals());
    out.end_object();
  }
};

class Summary {
 public:
  Summary(Call& call, const TransactionQuery& query, GroupBy group_by)
      : store_(call.store), query_(query), group_by_(group_by), counterparts_(query, visible_accounts(call)) {
    for (const Account& account : query.accounts()) {
      const auto currency = currency_of(account);
      const auto total = std::ranges::find(totals_, currency, &Group::currency);
      currency_numbers_.resize(static_cast<std::size_t>(account.id) + 1);
      currency_numbers_.back() = static_cast<std::uint16_t>(total - totals_.begin());
      if (total == totals_.end()) totals_.push_back({.currency = currency});
    }
  }

  // By falling last booking date, so that the search for repeats has to remember only a few days.
  void add_all() {
    const auto segments = query_.ledger().segments();
    auto order = segments_of(query_);
    sort_by(order, [&](std::uint32_t segment) { return segments[segment].last_booking; }, std::greater());
    for (const std::uint32_t segment : order) {
      repeats_.expect_none_after(day_number(segments[segment].last_booking));
      for_each_in(query_, segment, [this](Place place, const Keys& row) { add(place, row); });
    }
  }

  RawJson take_json(std::int64_t offset, std::int64_t limit) {
    const auto totals = totals_json();
    const auto repeats = repeats_.take_json(query_, most_repeat_bytes);
    const auto groups = sorted_groups();
    const auto taken = std::min(totals.text.size() + repeats.text.size() + 200, most_answer_bytes);
    const auto page =
        Page::of(groups.size(), {offset, most_answer_bytes - taken, limit}, [&](JsonWriter& out, std::size_t index) {
          write_name(out.begin_object(), *groups[index]);
          groups[index]->write_sums(out);
          out.end_object();
        });
    JsonWriter out;
    out.begin_object().member("totals", totals).member("groupCount", groups.size()).member("groups", page.items);
    return out.optional_member("nextOffset", page.next_offset)
        .member("possibleDuplicates", repeats)
        .end_object()
        .take_json();
  }

 private:
  void add(Place place, const Keys& row) {
    const auto currency = currency_numbers_[row.account];
    const auto in_currency = [currency](std::uint64_t key) { return key << 16U | currency; };
    const bool is_transfer = counterparts_.is_transfer(row);
    const auto key = key_of(row);
    Group& total = totals_[currency];
    const auto amount = query_.share_of(row);
    total.add(amount, is_transfer);
    Group& group = groups_.try_emplace(in_currency(key), key, total.currency).first->second;
    group.add(amount, is_transfer);
    group.example = std::max(group.example, place);
    if (row.amount >= 0 || is_transfer) return;
    if (const auto payee = counterparts_.identity(row); payee != 0) repeats_.add(in_currency(payee), place, row);
  }

  std::uint32_t key_of(const Keys& row) {
    if (group_by_ == GroupBy::category) return row.category;
    if (group_by_ == GroupBy::account) return row.account;
    if (group_by_ == GroupBy::counterpart) return counterparts_.identity(row);
    const std::chrono::year_month_day date(date_of(row.booking_day));
    return static_cast<std::uint32_t>(int{date.year()}) * 12 + unsigned{date.month()};
  }

  std::vector<const Group*> sorted_groups() const {
    std::vector<const Group*> sorted;
    sorted.reserve(groups_.size());
    for (const auto& [key, group] : groups_) sorted.push_back(&group);
    sort_by(sorted, [this](const Group* group) {
      const auto month = group_by_ == GroupBy::month ? group->key : 0;
      return std::tuple(month, group->currency, group->external.out - group->external.in, group->example);
    });
    return sorted;
  }

  RawJson totals_json() const {
    JsonWriter out;
    out.begin_array();
    for (const Group& total : totals_) {
      total.write_sums(out.begin_object());
      out.end_object();
    }
    return out.end_array().take_json();
  }

  void write_name(JsonWriter& out, const Group& group) const {
    const Keys row = query_.ledger().keys(group.example.segment)->rows[group.example.row];
    if (group_by_ == GroupBy::month) {
      out.member("month", to_text(date_of(row.booking_day)).substr(0, "2026-09"sv.size()));
    } else if (group_by_ == GroupBy::account) {
      out.member("accountId", row.account).member("name", query_.account_of(row).name);
    } else if (group_by_ == GroupBy::counterpart) {
      write_counterpart(out, query_.ledger().at(group.example).party);
    } else if (const auto category = Table<Category>(store_).cached(row.category)) {
      out.member("categoryId", category->id).member("name", category->name);
      out.optional_member("parentCategoryId", category->parent_id);
    }
  }

  Store& store_;
  const TransactionQuery& query_;
  GroupBy group_by_;
  Counterparts counterparts_;
  // By account id: where its currency stands in `totals_`.
  std::vector<std::uint16_t> currency_numbers_;
  std::vector<Group> totals_;
  std::unordered_map<std::uint64_t, Group> groups_;
  RepeatFinder repeats_;
};

}  // namespace

Result<RawJson> SummaryRequest::run(Call& call) const {
  const auto query = TRY(TransactionQuery::open_with_parts(call, *this));
  Summary summary(call, query, group_by);
  summary.add_all();
  return summary.take_json(offset, limit);
}

}  // namespace portico::banking
