#include "worker/packs/banking/analysis/timeline.hpp"

#include <algorithm>
#include <ranges>

#include "shared/sort.hpp"

namespace portico::banking {
namespace {

using std::chrono::days;

// Banks issue no statement for quiet days, so only a longer silence counts: a week, or a month where the balances on
// both sides agree.
constexpr days long_silence{7};
constexpr days long_vouched_silence{28};

bool touches(const Gap& gap, Date first, Date last) { return gap.first <= last && gap.last >= first; }

}  // namespace

std::vector<Timeline> Timeline::of_accounts(Store& store, const TransactionQuery& query) {
  const auto& accounts = query.accounts();
  std::vector<Timeline> timelines(accounts.size());
  std::vector<std::optional<Date>> live_since(accounts.size());
  // Neighbours mostly share their day, which saves looking it up.
  std::vector<std::pair<const Date, Sum>*> latest(accounts.size());
  query.for_each([&](Place, const Keys& row) {
    const auto position = query.position_of(row);
    const Date day = date_of(row.booking_day);
    auto*& sum = latest[position];
    if (!sum || sum->first != day) sum = &*timelines[position].booked_.try_emplace(day).first;
    sum->second += row.amount;
    if (row.format == Format::kontoflux) live_since[position] = std::min(day, live_since[position].value_or(day));
    return true;
  });

  auto periods = load_periods(store, accounts);
  for (std::size_t position = 0; position < accounts.size(); ++position) {
    const Account& account = accounts[position];
    Timeline& timeline = timelines[position];
    timeline.periods_ = std::move(periods[account.id]);
    if (const auto since = live_since[position]) {
      const Date last_booking = timeline.booked_.rbegin()->first;
      timeline.periods_.push_back({*since, std::max(last_booking, account.balance_date.value_or(last_booking))});
    }
    timeline.add_up();
    timeline.join_pages();
    timeline.set_anchors(account);
    timeline.find_gaps();
    timeline.find_extent();
  }
  return timelines;
}

void Timeline::add_up() {
  Sum total = 0;
  for (auto& [day, sum] : booked_) sum = total += sum;
}

// A statement may break off in the middle of a day. The balance there belongs to no day's end.
void Timeline::join_pages() {
  sort_by(periods_, &StatementPeriod::last);
  std::vector<StatementPeriod> joined;
  for (const StatementPeriod& period : periods_) {
    if (joined.empty() || !period.opening || period.opening != joined.back().closing ||
        period.first > joined.back().last) {
      joined.push_back(period);
      continue;
    }
    joined.back() = {std::min(joined.back().first, period.first), period.last, joined.back().opening, period.closing};
  }
  periods_ = std::move(joined);
}

void Timeline::set_anchors(const Account& account) {
  // For each day, the most trusted comes first.
  std::map<Date, std::vector<std::int64_t>> stated;
  if (account.balance && account.balance_date) stated[*account.balance_date].push_back(account.balance->minor);
  for (const StatementPeriod& period : periods_ | std::views::reverse) {
    if (period.closing) stated[period.last].push_back(*period.closing);
  }
  for (const StatementPeriod& period : periods_) {
    if (period.opening) stated[period.first - days(1)].push_back(*period.opening);
  }
  // An intraday report gives a second balance for its day. The one that follows from the day before is right.
  for (const auto& [day, balances] : stated) {
    const Sum booked = booked_through(day);
    const bool continues = !anchors_.empty() && std::ranges::contains(balances, anchors_.rbegin()->second + booked);
    const Sum anchor = continues ? anchors_.rbegin()->second : balances.front() - booked;
    anchors_.emplace_hint(anchors_.end(), day, anchor);
  }
}

void Timeline::find_gaps() {
  const std::pair<const Date, Sum>* before = nullptr;
  for (const auto& anchor : anchors_) {
    if (before && before->second != anchor.second)
      gaps_.push_back({before->first + days(1), anchor.first, anchor.second - before->second});
    before = &anchor;
  }

  sort_by(periods_, &StatementPeriod::first);
  std::optional<Date> covered;
  for (const StatementPeriod& period : periods_) {
    if (covered && period.first > *covered + long_silence) {
      const Gap silence{*covered + days(1), period.first - days(1)};
      const auto after = anchors_.lower_bound(silence.last);
      const bool has_balances = after != anchors_.end() && anchors_.begin()->first <= *covered;
      const bool is_reported = has_balances && std::prev(anchors_.upper_bound(*covered))->second != after->second;
      if (!is_reported && (!has_balances || period.first > *covered + long_vouched_silence)) gaps_.push_back(silence);
    }
    covered = std::max(period.last, covered.value_or(period.last));
  }
  sort_by(gaps_, &Gap::first);
}

void Timeline::find_extent() {
  const auto include = [this](Date first, Date last) {
    if (!extent_) extent_ = {first, last};
    extent_ = {std::min(extent_->first, first), std::max(extent_->last, last)};
  };
  for (const StatementPeriod& period : periods_) include(period.first, period.last);
  if (!booked_.empty()) include(booked_.begin()->first, booked_.rbegin()->first);
  if (!anchors_.empty()) include(anchors_.rbegin()->first, anchors_.rbegin()->first);
}

Sum Timeline::booked_through(Date day) const {
  const auto later = booked_.upper_bound(day);
  return later == booked_.begin() ? 0 : std::prev(later)->second;
}

Sum Timeline::change(Date first, Date last) const { return booked_through(last) - booked_through(first - days(1)); }

std::optional<Sum> Timeline::balance_after(Date day) const {
  if (anchors_.empty() || day < extent_->first - days(1)) return std::nullopt;
  const auto next = anchors_.lower_bound(day);
  if (next == anchors_.end()) return anchors_.rbegin()->second + booked_through(day);
  if (next->first != day && next != anchors_.begin() && std::prev(next)->second != next->second) return std::nullopt;
  return next->second + booked_through(day);
}

std::vector<Gap> Timeline::gaps(Date first, Date last) const {
  const auto& known = extent_;
  if (!known) return {{first, last}};
  std::vector<Gap> found;
  if (first < known->first) found.push_back({first, std::min(last, known->first - days(1))});
  std::ranges::copy_if(gaps_, std::back_inserter(found), [&](const Gap& gap) { return touches(gap, first, last); });
  if (last > known->last) found.push_back({std::max(first, known->last + days(1)), last});
  return found;
}

}  // namespace portico::banking
