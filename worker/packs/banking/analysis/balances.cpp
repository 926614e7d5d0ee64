#include "worker/packs/banking/analysis/balances.hpp"

#include <algorithm>
#include <ranges>

#include "worker/packs/banking/analysis/calendar.hpp"
#include "worker/packs/banking/analysis/page.hpp"
#include "worker/packs/banking/analysis/timeline.hpp"

namespace portico::banking {
namespace {

namespace chrono = std::chrono;

constexpr int default_periods = 12;
constexpr int most_periods = 125;
constexpr std::size_t most_gaps = 40;

// The start of the interval that lies `count` after the one with `date`.
Date interval_start(Interval interval, Date date, int count) {
  if (interval == Interval::month) return add_months(start_of_month(date), count);
  if (interval == Interval::week) return date - (chrono::weekday(date) - chrono::Monday) + chrono::weeks(count);
  return date + chrono::days(count);
}

class History {
 public:
  History(const BalanceRequest& request, const Account& account, const Timeline& timeline, Date today)
      : account_(account), timeline_(timeline), interval_(request.interval) {
    const auto known = timeline.extent().value_or(StatementPeriod{today, today});
    const auto day_of = [](Instant time) { return Date(chrono::floor<chrono::days>(time)); };
    const auto start = request.start.transform(day_of);
    last_ = request.end ? day_of(*request.end) : std::max(known.last, start.value_or(known.last));
    first_ = start.value_or(std::clamp(known.first, interval_start(interval_, last_, 1 - default_periods), last_));
  }

  // Those that do not fit start on this day.
  [[nodiscard]] std::optional<Date> next_start() const {
    const Date next = interval_start(interval_, first_, most_periods);
    return next <= last_ ? std::optional(next) : std::nullopt;
  }

  void write(JsonWriter& out) const {
    out.begin_object().member("accountId", account_.id).member("name", account_.name);
    write_period(out.member("currency", account_.currency), first_, last_);
    write_gaps(out);
    out.key("periods").begin_array();
    const Date end = next_start().value_or(last_ + chrono::days(1));
    for (Date first = first_; first < end; first = interval_start(interval_, first, 1)) {
      write_period(out.begin_object(), first, std::min(interval_start(interval_, first, 1), end) - chrono::days(1));
      out.end_object();
    }
    out.end_array().optional_member("nextStartDate", next_start()).end_object();
  }

 private:
  [[nodiscard]] std::optional<RawJson> amount(std::optional<Sum> sum) const {
    return sum.transform([this](Sum value) { return sum_json(value, account_.decimals()); });
  }

  void write_period(JsonWriter& out, Date first, Date last) const {
    out.member("startDate", first).member("endDate", last);
    out.optional_member("opening", amount(timeline_.balance_after(first - chrono::days(1))));
    out.optional_member("closing", amount(timeline_.balance_after(last)));
    out.optional_member("booked", amount(timeline_.change(first, last)));
    out.member("complete", timeline_.gaps(first, last).empty());
  }

  void write_gaps(JsonWriter& out) const {
    const auto gaps = timeline_.gaps(first_, last_);
    out.key("missingPeriods").begin_array();
    for (const Gap& gap : gaps | std::views::take(most_gaps)) {
      out.begin_object().member("startDate", gap.first).member("endDate", gap.last);
      out.member("reason", gap.difference ? "balances_differ"sv : "no_statement"sv);
      out.optional_member("difference", amount(gap.difference)).end_object();
    }
    out.end_array();
    if (gaps.size() > most_gaps) out.member("moreMissingPeriods", gaps.size() - most_gaps);
  }

  const Account& account_;
  const Timeline& timeline_;
  Interval interval_;
  Date first_;
  Date last_;
};

}  // namespace

Result<RawJson> BalanceRequest::run(Call& call) const {
  if (start && end && *start > *end) return fail(Code::invalid, "startDate: must not be later than endDate");
  const auto query = TRY(TransactionQuery::open(call, {{.account = account}}));
  const auto timelines = Timeline::of_accounts(call.store, query);
  const Date today = chrono::floor<chrono::days>(call.store.now());
  const auto page = Page::of(timelines.size(), {offset, most_answer_bytes - 100}, [&](JsonWriter& out, std::size_t at) {
    History(*this, query.accounts()[at], timelines[at], today).write(out);
  });
  JsonWriter out;
  out.begin_object().member("accounts", page.items).optional_member("nextOffset", page.next_offset);
  return out.end_object().take_json();
}

}  // namespace portico::banking
