#include "worker/packs/banking/demo.hpp"

#include "shared/store/table.hpp"
#include "worker/packs/banking/account.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/import/intake.hpp"
#include "worker/packs/banking/import/periods.hpp"

namespace portico::banking {
namespace {

namespace chrono = std::chrono;

// Every IBAN has a right checksum and a bank code that no bank has.
constexpr std::string_view current_iban = "DE93999999990000000001";
constexpr std::string_view savings_iban = "DE66999999990000000002";
constexpr std::string_view holder = "Studio Nordlicht GmbH";

struct MonthlyPayment {
  unsigned day;
  std::int64_t amount;
  // The amount varies by up to this much.
  std::int64_t spread;
  std::string_view name, iban, type, purpose, category;
  bool on_savings = false;
};

constexpr MonthlyPayment payments[]{
    {1, -1'450'00, 0, "Hafenkontor Immobilien KG", "DE39999999990000000003", "Dauerauftrag", "Miete Büro", "Rent"},
    {3, 4'200'00, 2'500'00, "Bäckerei Müller GmbH", "DE12999999990000000004", "Gutschrift", "Rechnung", "Sales"},
    {5, -186'00, 0, "Stadtwerke Süd", "DE82999999990000000005", "Lastschrift", "Abschlag Strom", "Utilities"},
    {7, -59'90, 12'00, "Funkturm Telefon AG", "DE55999999990000000006", "Lastschrift", "Internet und Mobilfunk",
     "Phone and internet"},
    {10, -1'300'00, 900'00, "Finanzamt", "DE28999999990000000007", "Lastschrift", "Umsatzsteuer-Voranmeldung", "VAT"},
    {12, 2'900'00, 3'000'00, "Köhler Maschinenbau AG", "DE98999999990000000008", "Gutschrift", "Zahlung zu", "Sales"},
    {15, -500'00, 0, holder, savings_iban, "Dauerauftrag", "Rücklage", "Transfers between accounts"},
    {15, 500'00, 0, holder, current_iban, "Gutschrift", "Rücklage", "Transfers between accounts", true},
    {18, -240'00, 200'00, "Papier & Stift OHG", "DE71999999990000000009", "Kartenzahlung", "Bürobedarf",
     "Office supplies"},
    {21, 1'100'00, 1'800'00, "Weiß Logistik e.K.", "DE44999999990000000010", "Gutschrift", "Ihre Rechnung", "Sales"},
    {26, -6'400'00, 0, "Lohnsammler", "", "Sammelüberweisung", "Gehälter", "Wages and salaries"},
    {28, -14'90, 0, "", "", "Entgeltabschluss", "Kontoführung", "Bank fees"},
};

Account demo_account(std::string_view name, std::string_view iban, AccountType type, std::int64_t balance) {
  return {.name = std::string(name),
          .holder_name = std::string(holder),
          .iban = std::string(iban),
          .number = std::string(iban.substr(iban.size() - 1)),
          .type = type,
          .currency = "EUR",
          .balance = Money{balance},
          .bank_name = "Demo Bank",
          .bank_code = "99999999"};
}

}  // namespace

Result<> add_demo_ledger(Context& context) {
  Store& store = context.store;
  const Table<Account> table(store);
  auto current = TRY(table.add(demo_account("Geschäftskonto", current_iban, AccountType::checking, 18'000'00)));
  auto savings = TRY(table.add(demo_account("Rücklagen", savings_iban, AccountType::savings, 10'000'00)));

  auto record = TRY(Table<ImportRecord>(store).add({.source = ImportSource::demo}));
  Intake intake(store, record);
  const Date today = chrono::floor<chrono::days>(store.now());
  std::int64_t invoice_number = 1000;
  PeriodLog periods;
  for (Date date = today - chrono::days(365); date <= today; date += chrono::days(1)) {
    const std::pair<const Account*, std::int64_t> openings[]{{&current, current.balance->minor},
                                                             {&savings, savings.balance->minor}};
    const chrono::year_month_day day(date);
    for (const MonthlyPayment& payment : payments) {
      if (day.day() != chrono::day(payment.day)) continue;
      Account& account = payment.on_savings ? savings : current;
      Entry entry{.counterpart = {std::string(payment.name), std::string(payment.iban)},
                  .details = {std::string(payment.type), std::string(payment.purpose)}};
      if (payment.category == "Sales")
        entry.details.purpose += concat(" RE-", static_cast<int>(day.year()), '-', ++invoice_number);
      const auto amount = payment.amount + std::int64_t{day_number(date)} * 7919 % (payment.spread + 1);
      account.balance->minor += amount;
      intake.add({.account_id = account.id,
                  .category_id = TRY(find_category(store, {std::string(payment.category)}, "category")).id,
                  .booking_date = date,
                  .value_date = date,
                  .amount = amount,
                  .identity = identity_of(entry),
                  .counterpart = entry.counterpart,
                  .details = entry.details,
                  .chooser = Chooser::source});
    }
    for (const auto& [account, opening] : openings)
      periods.add(account->id, {date, date, opening, account->balance->minor});
  }
  periods.save(store, record.id);
  for (const Account* account : {&current, &savings})
    record.accounts.push_back({account->id, account->balance, today, true});
  TRY(intake.finish());

  current.bank_id = savings.bank_id = store.next_number("bank");
  current.balance_date = savings.balance_date = today;
  TRY(table.save(current));
  return table.save(savings);
}

}  // namespace portico::banking
