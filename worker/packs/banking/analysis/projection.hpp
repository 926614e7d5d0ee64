#pragma once

#include <array>
#include <optional>
#include <vector>

#include "worker/packs/banking/analysis/habits.hpp"

namespace portico::banking {

// Thirteen weeks of one currency, in the normal and the cautious case.
class Projection {
 public:
  static constexpr int weeks = 13;
  static constexpr std::chrono::weeks horizon{weeks};

  Projection(Currency currency, Date start) : currency_(currency), start_(start) {}

  [[nodiscard]] Currency currency() const { return currency_; }

  void add_balance(const Account& account, const Habits& habits);
  void add_habits(const Habits& habits, bool with_irregular_income);
  void add_receivable(std::int64_t amount, Date due_date);
  void add_item(std::int64_t amount, Date date);
  // Replaces the accounts' balances, and the estimate of what happened since.
  void set_opening(std::int64_t amount) { given_opening_ = amount; }

  void write(JsonWriter& out, Date today) const;

 private:
  struct Week {
    Sum recurring = 0;
    Sum receivables = 0;
    Sum items = 0;
    Sum irregular_in = 0;
    Sum irregular_out = 0;

    [[nodiscard]] Sum net() const { return recurring + receivables + items + irregular_in + irregular_out; }
  };
  struct Case {
    // The days between the newest data and the start.
    Week unseen;
    std::array<Week, weeks> ahead;
  };
  enum Outlook : std::uint8_t { normal, cautious };

  // Null after the last week. What is overdue falls into the first.
  [[nodiscard]] Week* week_of(Outlook outlook, Date date);
  // Beyond that, an estimate would say less than the last balance does.
  [[nodiscard]] bool can_bridge(Date as_of) const { return start_ - as_of <= horizon; }
  void add_series(const Series& series, Date as_of);
  void add_irregular(const Habits& habits, bool with_income);
  void write_case(JsonWriter& out, const Case& outlook) const;
  [[nodiscard]] std::vector<std::string> warnings(Date today) const;
  [[nodiscard]] RawJson amount(Sum sum) const { return sum_json(sum, currency_.decimals()); }

  Currency currency_;
  Date start_;
  std::array<Case, 2> cases_;
  Sum balance_ = 0;
  std::optional<Sum> given_opening_;
  std::optional<Date> oldest_data_;
  std::int64_t accounts_without_balance_ = 0;
  std::int64_t beyond_horizon_ = 0;
  bool has_short_history_ = false;
};

}  // namespace portico::banking
