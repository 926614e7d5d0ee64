#include "worker/packs/banking/analysis/repeats.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>

#include "shared/sort.hpp"
#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/analysis/page.hpp"

namespace portico::banking {
namespace {

constexpr std::size_t most_ids_shown = 10;
// More than fit into an answer.
constexpr std::size_t most_runs_kept = 250;
constexpr std::int32_t over_a_weekend = 3;

bool are_adjacent(std::int32_t day, std::int32_t later) {
  const bool is_friday = std::chrono::weekday(date_of(day)) == std::chrono::Friday;
  return later - day <= (is_friday ? over_a_weekend : 1);
}

}  // namespace

void RepeatFinder::settle(std::int32_t day) {
  std::ranges::sort(payments_);
  const auto repeats = [](const Payment& a, const Payment& b) {
    return a.amount == b.amount && a.payee == b.payee && are_adjacent(a.day, b.day);
  };
  std::vector<Payment> open;
  for (const auto run : payments_ | std::views::chunk_by(repeats)) {
    if (run.front().day <= day + over_a_weekend) {
      open.append_range(run);
    } else if (run.size() > 1) {
      ++run_count_;
      largest_runs_.push_back({{std::from_range, run | std::views::take(most_ids_shown)}, run.back().day, run.size()});
    }
  }
  payments_ = std::move(open);
  settle_at_ = 2 * payments_.size() + least_batch;

  // Payments are negative, so the largest come first.
  sort_by(largest_runs_, [](const Run& run) { return run.payments.front(); });
  largest_runs_.resize(std::min(largest_runs_.size(), most_runs_kept));
}

RawJson RepeatFinder::take_json(const TransactionQuery& query, std::size_t most_bytes) {
  settle(std::numeric_limits<std::int32_t>::min());
  const auto page = Page::of(largest_runs_.size(), {.most_bytes = most_bytes}, [&](JsonWriter& out, std::size_t index) {
    const auto& [payments, last_day, count] = largest_runs_[index];
    const auto first = query.ledger().at(payments.front().place);
    write_counterpart(out.begin_object(), first.party);
    out.member("amount", query.amount_of(first.keys)).member("currency", query.account_of(first.keys).currency);
    out.member("firstDate", date_of(payments.front().day)).member("lastDate", date_of(last_day));
    out.member("count", count).key("transactionIds").begin_array();
    for (const Payment& payment : payments)
      out.value(query.ledger().keys(payment.place.segment)->rows[payment.place.row].id());
    out.end_array().end_object();
  });
  JsonWriter out;
  out.begin_object().member("count", run_count_).member("items", page.items);
  return out.member("more", page.next_offset.has_value()).end_object().take_json();
}

}  // namespace portico::banking
