#include "shared/store/table.hpp"
#include "shared/text/ascii.hpp"
#include "worker/packs/banking/category.hpp"
#include "worker/packs/banking/rules/rule.hpp"

namespace portico::banking {
namespace {

// Phrases are separated by bars.
struct DefaultRule {
  std::string_view category;
  std::string_view names, purposes, types;
  std::optional<Flow> direction = Flow::out;
};

constexpr std::string_view tax_offices = "Finanzamt|Finanzkasse|Landeshauptkasse|Bundeskasse";
constexpr std::string_view account_fees =
    "Entgeltabschluss|Kontoführung|Kontoführungsgebühr|Kontoführungsgebühren|Kontoführungsentgelt";

// A wrong category is worse than none, so shops, payment services and names that are also surnames are left out. The
// payee says more than the purpose, and so comes first.
constexpr DefaultRule defaults[]{
    {.category = "Payroll tax", .names = tax_offices, .purposes = "Lohnsteuer|Lohnst|LSt", .direction = {}},
    {.category = "VAT", .names = tax_offices, .purposes = "Umsatzsteuer|Ums.St|USt|UStVA", .direction = {}},
    {.category = "Income and corporate tax",
     .names = tax_offices,
     .purposes = "Einkommensteuer|Eink.St|ESt|Körperschaftsteuer|Koerpst|KSt",
     .direction = {}},
    {.category = "Trade tax",
     .names = "Stadt|Stadtkasse|Gemeinde|Gemeindekasse|Landeshauptstadt|Finanzamt|Finanzkasse",
     .purposes = "Gewerbesteuer|GewSt",
     .direction = {}},
    {.category = "Taxes", .names = "Finanzamt|Finanzkasse", .direction = {}},
    {.category = "Social insurance",
     .names = "AOK|Barmer|DAK|IKK|BKK|KKH|Krankenkasse|Knappschaft|Minijob-Zentrale|Berufsgenossenschaft|"
              "Künstlersozialkasse|Deutsche Rentenversicherung"},
    {.category = "Insurance", .names = "Versicherung|Versicherungen|Versicherungs-AG|HUK-Coburg"},
    {.category = "Tax and legal advice",
     .names = "Steuerberater|Steuerberaterin|Steuerberatung|Steuerberatungsgesellschaft|Steuerkanzlei|Rechtsanwalt|"
              "Rechtsanwältin|Rechtsanwälte"},
    {.category = "Memberships and dues", .names = "IHK|Industrie- und Handelskammer|Handwerkskammer|Rundfunk ARD ZDF"},
    {.category = "Phone and internet", .names = "Telekom|Vodafone|Telefonica|1&1|congstar|sipgate"},
    {.category = "Utilities", .names = "Stadtwerke|E.ON Energie|Vattenfall|LichtBlick"},
    {.category = "Shipping", .names = "DHL|DPD|Deutsche Post|United Parcel Service|FedEx"},
    {.category = "Travel", .names = "DB Vertrieb|DB Fernverkehr|Deutsche Bahn|Lufthansa|Eurowings|FlixBus"},
    {.category = "Fuel and charging", .names = "Tankstelle|Aral|Esso|Shell|Ionity"},
    {.category = "Software and subscriptions", .names = "Adobe|Atlassian|GitHub|JetBrains|DATEV|Hetzner|IONOS|Strato"},
    {.category = "Wages and salaries",
     .purposes = "Löhne|Lohnzahlung|Gehalt|Gehälter|Lohnabrechnung|Gehaltsabrechnung"},
    {.category = "Wages and salaries", .types = "Lohn|Gehalt"},
    {.category = "Rent", .purposes = "Büromiete|Ladenmiete|Gewerbemiete|Kaltmiete|Warmmiete|Miete Büro|Miete Laden"},
    {.category = "Rent", .purposes = "Miete", .types = "Dauerauftrag"},
    {.category = "Owner withdrawals", .purposes = "Privatentnahme"},
    {.category = "Owner contributions", .purposes = "Privateinlage", .direction = Flow::in},
    {.category = "Cash",
     .types = "Bargeldauszahlung|Barauszahlung|Geldautomat|Bargeldeinzahlung|Bareinzahlung",
     .direction = {}},
    {.category = "Bank fees", .types = account_fees},
    {.category = "Bank fees", .purposes = account_fees},
};

std::vector<std::string> phrases(std::string_view list) {
  const auto pieces = split(list, '|');
  return {pieces.begin(), pieces.end()};
}

}  // namespace

Result<> add_default_rules(Store& store) {
  for (const DefaultRule& rule : defaults) {
    TRY(Table<CategoryRule>(store).add(
        {.category_id = TRY(find_category(store, {std::string(rule.category)}, "category")).id,
         .priority = 1000,
         .names = phrases(rule.names),
         .purposes = phrases(rule.purposes),
         .types = phrases(rule.types),
         .direction = rule.direction}));
  }
  return {};
}

}  // namespace portico::banking
