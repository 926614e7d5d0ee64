#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_server.hpp"

// Writes invented payments as a bank would deliver them.
namespace portico::testing::books {

inline constexpr std::string_view shop_iban = "DE89370400440532013000";
inline constexpr std::string_view private_iban = "DE75512108001245126199";
inline constexpr std::string_view cafe_iban = "DE02120300000000202051";
inline constexpr std::string_view mill_iban = "DE02500105170137075030";

struct Payment {
  std::string date;
  std::int64_t cents = 0;
  std::string purpose;
  std::string name;
  std::string_view iban;
  // The booking date, if empty.
  std::string value_date;
  std::string reference;
  std::vector<Payment> parts;
};

struct Statement {
  std::vector<Payment> payments;
  std::string_view iban = shop_iban;
  std::string_view currency = "EUR";
  // A CAMT file has balances only if this is given. The closing one follows from the payments.
  std::string closing_date;
  std::int64_t opening_cents = 0;
};

[[nodiscard]] std::string camt053(std::span<const Statement> statements);
[[nodiscard]] std::string camt053(const Statement& statement);
[[nodiscard]] std::string camt054(const Statement& statement);
[[nodiscard]] std::string mt940(const Statement& statement);

// Says `2 added, 1 duplicates`, or the error.
std::string deliver(TestServer& server, std::string file);

}  // namespace portico::testing::books
