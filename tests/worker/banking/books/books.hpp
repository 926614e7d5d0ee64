#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tests/support/test_server.hpp"

// Small bank files for the stories of a bookkeeper, and what she looks at.
namespace portico::banking::books {

constexpr std::string_view shop_iban = "DE89370400440532013000";
constexpr std::string_view savings_iban = "DE02120300000000202051";

struct Payment {
  // In March 2026.
  int day;
  std::int64_t cents;
  std::string purpose;
  std::string name;
  std::string iban;
  std::string type;
};

// It starts from zero, and closes on the day of its last payment.
[[nodiscard]] std::string mt940(const std::vector<Payment>& payments, std::string_view account = shop_iban);
// A CAMT.054, which has no balances.
[[nodiscard]] std::string notification(const std::vector<Payment>& payments);

struct Books : testing::TestServer {
  using TestServer::TestServer;

  // Returns the import's id.
  std::string import(std::string file);
  testing::Answer undo(std::string_view import_id);
  // Oldest first.
  testing::Answer transactions();
  // The transactions' categories, separated by bars.
  std::string categories();
  std::string category_id(std::string_view name);
  // Whether any stored row has these bytes.
  [[nodiscard]] bool stores(std::string_view text) const;
};

}  // namespace portico::banking::books
