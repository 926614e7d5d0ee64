#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "worker/packs/banking/matching/bill.hpp"

namespace portico::banking {

struct Receipt;

// How a payer compares with a bill's customer. `unknown` where either side lacks what the other has.
enum class Agreement : std::uint8_t { differs, unknown, name, iban };

struct Payer {
  std::string iban;
  std::string name;
  // The bills whose customer it is, oldest first.
  std::vector<const Bill*> bills;
  // By date.
  std::vector<Receipt*> receipts;
  // How many of them name one of `bills`, and how many are for unlisted invoices.
  int listed_payments = 0;
  int unlisted_payments = 0;
  // One of them names a listed bill, whoever's it is.
  bool names_listed = false;

  [[nodiscard]] Agreement agreement(const Bill& bill) const;
  [[nodiscard]] bool is_anonymous() const { return iban.empty() && name.empty(); }
  [[nodiscard]] bool is_same(const Payer& other) const;
};

// Compares each payer with the customers once, however often it pays.
class Payers {
 public:
  explicit Payers(std::span<const Bill> bills);

  [[nodiscard]] Payer& find(std::string_view name, std::string_view iban);

 private:
  std::multimap<std::string_view, const Bill*> by_iban_;
  std::multimap<std::string_view, const Bill*> by_word_;
  std::unordered_map<std::string, Payer> payers_;
};

}  // namespace portico::banking
