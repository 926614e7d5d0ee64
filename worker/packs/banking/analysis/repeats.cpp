#include "worker/packs/banking/analysis/repeats.hpp"

#include <algorithm>
#include <ranges>
#include <span>

#include "worker/packs/banking/analysis/counterparts.hpp"
#include "worker/packs/banking/analysis/page.hpp"

namespace portico::banking {
namespace {

constexpr std::size_t most_ids_shown = 10;

bool are_adjacent(std::int32_t day, std::int32_t later) {
  const bool is_friday = std::chrono::weekday(date_of(day)) == std::chrono::Friday;
  return later - day <= (is_friday ? 3 : 1);
}

}  // namespace

RawJson RepeatFinder::take_json(const TransactionQuery& query, std::size_t most_bytes) {
  // Payments are negative, so the largest come first.
  std::ranges::sort(payments_);
  const auto repeats = [](const Payment& a, const Payment& b) {
    return a.amount == b.amount && a.payee == b.payee && are_adjacent(a.day, b.day);
  };
  std::vector<std::span<const Payment>> runs;
  for (const auto run : payments_ | std::views::chunk_by(repeats)) {
    if (run.size() > 1) runs.emplace_back(run);
  }

  const auto page = Page::of(runs.size(), {.most_bytes = most_bytes}, [&](JsonWriter& out, std::size_t index) {
    const auto run = runs[index];
    const auto first = query.ledger().at(run.front().place);
    write_counterpart(out.begin_object(), first.party);
    out.member("amount", query.amount_of(first.keys)).member("currency", query.account_of(first.keys).currency);
    out.member("firstDate", date_of(run.front().day)).member("lastDate", date_of(run.back().day));
    out.member("count", run.size()).key("transactionIds").begin_array();
    for (const Payment& payment : run | std::views::take(most_ids_shown))
      out.value(query.ledger().keys(payment.place.segment)->rows[payment.place.row].id());
    out.end_array().end_object();
  });
  JsonWriter out;
  out.begin_object().member("count", runs.size()).member("items", page.items);
  return out.member("more", page.next_offset.has_value()).end_object().take_json();
}

}  // namespace portico::banking
