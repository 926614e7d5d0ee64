#include "tests/worker/banking/analysis/year.hpp"

#include <algorithm>
#include <map>
#include <random>

namespace portico::banking::bank {
namespace {

using std::chrono::days;

constexpr int invoice_count = 1200;
constexpr int first_serial = 1001;
constexpr std::string_view surnames[]{"Müller", "Schmidt", "Weiß",  "Köhler", "Fischer",
                                      "Jäger",  "Braun",   "Vogel", "Lange",  "Krüger"};
constexpr std::string_view trades[]{"Logistik", "Bau", "Bäckerei", "Software", "Druckerei", "Sanitär"};
constexpr std::int64_t list_prices[]{119'00, 238'00, 595'00, 1190'00};

struct Customer {
  Party party;
  bool iban_is_known;
  // 0 unless every invoice has this amount.
  std::int64_t flat_rate;
};

std::string number_of(int serial) { return concat("RE-2026-", serial); }

class Generator {
 public:
  explicit Generator(std::uint32_t seed) : dice_(seed) {}

  Year run() {
    for (const auto surname : surnames) {
      for (const auto trade : trades)
        customers_.push_back({{concat(surname, ' ', trade, " GmbH"), iban()}, chance(75), chance(15) ? amount() : 0});
    }
    for (int i = 0; i < invoice_count; ++i) write_invoice(i);
    for (YearInvoice& invoice : year_.invoices) {
      if (invoice.story.empty()) decide(invoice);
    }
    for (int i = 0; i < 1500; ++i) {
      const auto cents = chance(20) ? list_prices[below(4)] : amount();
      year_.lines.push_back({start_ + days(below(420)),
                             chance(15) ? cents : -cents,
                             {concat("Handel ", below(90)), iban()},
                             concat("Beleg ", below(9000), " Kd-Nr ", below(9000))});
    }
    for (auto& [date, parts] : batches_) {
      Line batch{date, 0, parts[0].party, parts[0].purpose};
      for (const Payment& part : parts) batch.cents += part.cents;
      batch.parts = std::move(parts);
      year_.lines.push_back(std::move(batch));
    }
    std::ranges::stable_sort(year_.lines, {}, &Line::date);
    return std::move(year_);
  }

 private:
  // The standard's distributions differ between libraries; its generator does not.
  int below(int bound) { return static_cast<int>(dice_() % static_cast<unsigned>(bound)); }
  bool chance(int percent) { return below(100) < percent; }
  std::int64_t amount() { return 50'00 + below(5000'00); }
  std::string iban() { return concat("DE0099999999", 1'000'000'000 + below(1'000'000'000)); }

  void write_invoice(int index) {
    const auto who = static_cast<std::size_t>(below(static_cast<int>(customers_.size())));
    const Customer& customer = customers_[who];
    auto gross = chance(10) ? list_prices[below(4)] : amount();
    if (customer.flat_rate != 0) gross = customer.flat_rate;
    YearInvoice invoice{who, first_serial + index, start_ + days(index * 365 / invoice_count), gross, chance(25)};
    invoice.json = concat(R"({"number":")", number_of(invoice.serial), R"(","gross":)", to_text(Money{gross}),
                          R"(,"date":")", to_text(invoice.date), R"(","customer":")", customer.party.name, '"',
                          customer.iban_is_known ? concat(R"(,"iban":")", customer.party.iban, '"') : "",
                          invoice.has_discount ? R"(,"discountPercent":2,"discountDays":14})" : "}");
    year_.invoices.push_back(std::move(invoice));
  }

  void decide(YearInvoice& invoice) {
    const Date date = invoice.date + days(below(45) - 2);
    const int fate = below(100);
    const auto part = invoice.gross * (20 + below(60)) / 100;
    invoice.is_paid = fate >= 20;
    if (fate < 12) {
      invoice.story = "unpaid";
    } else if (fate < 17) {
      pay(invoice, "partial", date, part);
    } else if (fate < 22) {
      const auto purpose = pay(invoice, "returned", date, invoice.gross);
      const bool quotes = chance(70);
      year_.lines.push_back({date + days(2 + below(5)), -invoice.gross - (chance(50) ? 3'00 : 0),
                             customers_[invoice.customer].party, quotes ? "Rücklastschrift " + purpose : "Retoure",
                             chance(50)});
      if (invoice.is_paid) pay(invoice, "again", date + days(10 + below(10)), invoice.gross);
    } else if (fate < 26) {
      pay(invoice, "instalment", date, part);
      pay(invoice, "rest", date + days(5 + below(25)), invoice.gross - part);
    } else if (fate < 27) {
      pay(invoice, "overpaid", date, invoice.gross + 1'00 + below(20'00));
    } else if (fate < 28) {
      invoice.story = "third party";
      year_.lines.push_back({date, invoice.gross, {"Nord Holding AG", iban()}, number_of(invoice.serial)});
    } else if (fate < 33) {
      pay_with_later_ones(invoice);
    } else if (fate < 40) {
      invoice.story = "batch";
      const Date week = date + (std::chrono::Friday - std::chrono::weekday(date));
      batches_[week].push_back({invoice.gross, payer(invoice), wording(invoice)});
    } else if (invoice.has_discount && chance(60)) {
      pay(invoice, "discount", invoice.date + days(below(15)), (invoice.gross * 98 + 50) / 100);
    } else {
      pay(invoice, "full", date, invoice.gross);
    }
  }

  std::string pay(YearInvoice& invoice, std::string_view story, Date date, std::int64_t cents) {
    invoice.story += story;
    year_.lines.push_back({date, cents, payer(invoice), concat("Rechnung ", wording(invoice))});
    return year_.lines.back().purpose;
  }

  void pay_with_later_ones(const YearInvoice& first) {
    Line line{first.date, 0, payer(first)};
    int wanted = 2 + below(3);
    for (YearInvoice& invoice : std::span(year_.invoices).subspan(first.serial - first_serial)) {
      if (invoice.customer != first.customer || invoice.date > first.date + days(60) || wanted-- <= 0) continue;
      if (!invoice.story.empty()) continue;
      invoice.is_paid = true;
      invoice.story = "collective";
      line.date = invoice.date + days(below(20));
      line.cents += invoice.gross;
      line.purpose += wording(invoice, /*may_be_missing=*/false) + ", ";
    }
    year_.lines.push_back(std::move(line));
  }

  Party payer(const YearInvoice& invoice) {
    Party party = customers_[invoice.customer].party;
    if (chance(30)) party.name.resize(party.name.size() - " GmbH"sv.size());
    return party;
  }

  std::string wording(YearInvoice& invoice, bool may_be_missing = true) {
    auto text = number_of(invoice.serial);
    const int style = below(100);
    const auto place = 1 + static_cast<std::size_t>(below(static_cast<int>(text.size()) - 1));
    if (style < 10) {
      text.insert(place, "\n");
    } else if (style < 20) {
      text = concat("re 2026 ", invoice.serial / 100, ' ', text.substr(text.size() - 2));
    } else if (style < 24) {
      text = text.substr(3);
    } else if (style < 28) {
      text = concat("Nr. ", invoice.serial);
    } else if (style < 31) {
      text.erase(place, 1);
    } else if (style < 33) {
      text.insert(place, 1, text[place]);
    } else if (style < 35) {
      text[text.rfind('0')] = 'O';
    } else if (style < 37) {
      text = wrong_number(invoice, invoice.serial / 100 * 100 + invoice.serial % 10 * 10 + invoice.serial / 10 % 10);
    } else if (style < 43) {
      text = wrong_number(invoice, invoice.serial + (chance(50) ? 1 : -1));
    } else if (style < 47 && may_be_missing && customers_[invoice.customer].iban_is_known) {
      text = "vielen Dank";
    }
    if (chance(30)) text += concat(" vom ", to_text(invoice.date));
    invoice.story += concat(" [", text, "] ");
    return text;
  }

  // A payment that has the number, the amount and the payer of another invoice is that invoice's by all evidence.
  std::string wrong_number(const YearInvoice& invoice, int serial) {
    const auto other = std::ranges::find(year_.invoices, serial, &YearInvoice::serial);
    const bool is_twin =
        other != year_.invoices.end() && other->customer == invoice.customer && other->gross == invoice.gross;
    return number_of(is_twin ? invoice.serial : serial);
  }

  std::mt19937 dice_;
  Date start_ = day("2026-01-01");
  std::vector<Customer> customers_;
  std::map<Date, std::vector<Payment>> batches_;
  Year year_;
};

}  // namespace

Year generate_year(std::uint32_t seed) { return Generator(seed).run(); }

}  // namespace portico::banking::bank
