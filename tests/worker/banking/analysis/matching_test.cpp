#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/banking/analysis/bank.hpp"

namespace portico::banking::bank {
namespace {

const Party miller{"Müller Bau GmbH", "DE39999999990000000003"};
const Party weber{"Weber Logistik KG", "DE12999999990000000004"};
const Party stranger{"Nord Holding AG", "DE82999999990000000005"};

Date march(int number) { return day("2026-03-01") + std::chrono::days(number - 1); }

// Written on 5 March.
std::string invoice(int serial, std::string_view gross, const Party& customer = miller, std::string_view more = "") {
  return concat(R"({"number":"RE-2026-)", serial, R"(","date":"2026-03-05","gross":)", gross, R"(,"customer":")",
                customer.name, R"(","iban":")", customer.iban, '"', more, '}');
}

testing::Answer match(const std::vector<Line>& lines, const std::vector<std::string>& invoices,
                      std::string_view more = "") {
  Books books;
  books.import(camt({{lines}}));
  return books.client().call("match_invoices", concat(R"({"invoices":[)", join(invoices, ","), ']', more, '}'));
}

std::string statuses(const testing::Answer& answer) { return answer.error + column(answer["invoices"], "status"); }

TEST_CASE("one call tells a bookkeeper how each invoice stands, and what is left over") {
  const auto answer =
      match({{march(9), 100'01, miller, "re 2026 10\n10"},
             {march(9), 196'00, miller, "RE-2026-1020 abzgl. Skonto"},
             {march(10), 120'00, miller, "RE-2026-1030"},
             {march(11), 450'00, miller, "RE-2026-1040"},
             {march(12), 1100'00, weber, "RE-2026-1050, 1060"},
             {march(13), 700'00, {weber.name, stranger.iban}, "Danke"},
             {march(14), 1000'00, miller, "RE-2026-1080 RE-2026-1090"},
             {march(15), 33'00, stranger, "Spende"}},
            {invoice(1010, "100"), invoice(1020, "200", miller, R"(,"discountPercent":2,"discountDays":10)"),
             invoice(1030, "300"), invoice(1040, "400"), invoice(1050, "500", weber), invoice(1060, "600", weber),
             invoice(1070, "700", {weber.name, ""}), invoice(1080, "800"), invoice(1090, "900"), invoice(1100, "55")});
  CHECK(statuses(answer) ==
        "paid paid_with_discount partial overpaid collective collective probable unclear unclear open");
  CHECK(answer["invoices"][0]["payments"].dump() ==
        R"([{"amount":100.01,"date":"2026-03-09","evidence":"reference","id":5000000001}])");
  CHECK(answer["invoices"][1]["discount"].dump() == "4.0");
  CHECK(answer["invoices"][2]["outstanding"].dump() == "180.0");
  CHECK(answer["invoices"][3]["excess"].dump() == "50.0");
  CHECK(answer["invoices"][7]["candidateIds"].dump() == "[5000000007]");
  CHECK(column(answer["leftover"]["payments"], "amount") == "1000.0 33.0");
  CHECK(answer["leftover"]["totals"].dump() == R"({"EUR":1033.0})");
}

TEST_CASE("a payment counts from three days before the invoice, in its currency, and a discount only in time") {
  CHECK(statuses(match({{march(2), 100'00, miller, "RE-2026-1042"}}, {invoice(1042, "100")})) == "paid");
  CHECK(statuses(match({{march(1), 100'00, miller, "RE-2026-1042"}}, {invoice(1042, "100")})) == "open");
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-1042"}},
                       {invoice(1042, "100", miller, R"(,"currency":"USD")")})) == "open");
  CHECK(statuses(match({{march(25), 98'00, miller, "RE-2026-1042"}},
                       {invoice(1042, "100", miller, R"(,"discountPercent":2,"discountDays":10)")})) == "partial");
}

TEST_CASE("nothing is called paid on a name alone, by paying someone else, or when the money may have gone back") {
  const Line paid{march(9), 1190'00, miller, "RE-2026-1042"};
  const Line returns[]{{march(20), -1190'00, miller, "Erstattung Storno RE-2026-1099"},
                       {march(20), -1190'00, {"Hausbank eG", stranger.iban}, "Rückbuchung"},
                       {march(20), -1185'00, miller, "Rücküberweisung"}};
  for (const Line& back : returns) CHECK_FALSE(statuses(match({paid, back}, {invoice(1042, "1190")})) == "paid");
  CHECK_FALSE(statuses(match({{march(9), 600'00, miller, "RE-2026-1042"},
                              {march(10), 400'00, {"Müller Bau", stranger.iban}, "Miete"}},
                             {invoice(1042, "1000", {miller.name, ""})})) == "paid");
  CHECK(statuses(match({{march(9), -119'00, weber, "RE-2026-1042"}}, {invoice(1042, "119")},
                       R"(,"direction":"out")")) == "probable");
}

TEST_CASE("one payment does not pay two equal invoices") {
  const std::vector twins{invoice(1042, "100"), invoice(1043, "100")};
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-1043"}}, twins)) == "open paid");
  CHECK(statuses(match({{march(9), 100'00, miller, "Danke"}}, twins)) == "probable unclear");
  CHECK(statuses(match({{march(9), 100'00, miller, "Danke"}, {march(10), 100'00, miller, "Danke"}}, twins)) ==
        "paid paid");
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-1042"}, {march(10), 100'00, miller, "RE-2026-1042"}},
                       twins)) == "paid probable");
}

TEST_CASE("a neighbour's number does not make the neighbour's invoice paid") {
  const std::vector<Line> slip{{march(9), 100'00, miller, "RE-2026-1043"}};
  CHECK(statuses(match(slip, {invoice(1042, "100"), invoice(1043, "100", weber)})) == "paid open");
  // Invoice 1043 may be another one of theirs, and already settled.
  CHECK(statuses(match(slip, {invoice(1042, "100")})) == "probable");
  CHECK(statuses(match(slip, {invoice(1042, "100"), invoice(1043, "250")})) == "open partial");
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-0987"}}, {invoice(1042, "100")})) == "open");
  CHECK(statuses(match({{march(9), 100'00, stranger, "RE-2026-10421"}}, {invoice(1042, "100")})) == "open");
  CHECK(statuses(match({{march(9), 100'00, stranger, "RE-2026-1042"}}, {invoice(1042, "100")})) == "paid");
  // Who has invoices of their own may have meant one of those.
  CHECK(statuses(match({{march(8), 70'00, stranger, "RE-2026-0815"}, {march(9), 100'00, stranger, "RE-2026-1042"}},
                       {invoice(1042, "100")})) == "probable");
}

TEST_CASE("a short number is not found in a date or a stranger's customer number") {
  const std::vector<std::string> short_number{R"({"number":"17","date":"2026-03-05","gross":100})"};
  CHECK(statuses(match({{march(17), 40'00, stranger, "Miete 17.03."}}, short_number)) == "open");
  CHECK(statuses(match({{march(17), 100'00, stranger, "Miete 17.03."}}, short_number)) == "probable");
}

TEST_CASE("a return reopens the invoice until it is paid again") {
  std::vector<Line> lines{{march(9), 100'00, miller, "RE-2026-1042"},
                          {march(10), 100'00, miller, "RE-2026-1077"},
                          {march(12), -103'00, miller, "RE-2026-1042 mangels Deckung", true}};
  const std::vector invoices{invoice(1042, "100"), invoice(1077, "100")};
  const auto returned = match(lines, invoices);
  CHECK(statuses(returned) == "open paid");
  CHECK(returned["invoices"][0]["returnedBy"].dump() == "5000000003");
  CHECK(returned["leftover"]["count"].dump() == "0");
  CHECK(statuses(match(lines, invoices, R"(,"endDate":"2026-03-11")")) == "paid paid");

  lines.push_back({march(20), 100'00, miller, "RE-2026-1042"});
  CHECK(statuses(match(lines, invoices)) == "paid paid");
  lines = {lines[0], lines[1], {march(12), -100'00, miller, "Retoure"}};
  CHECK(statuses(match(lines, invoices)) == "probable open");
  lines.push_back({march(20), 100'00, miller, "RE-2026-1042"});
  CHECK(statuses(match(lines, invoices)) == "paid paid");
}

TEST_CASE("a bare return that fits one payment exactly and another with a fee leaves neither paid") {
  CHECK(statuses(match({{march(9), 103'00, miller, "RE-2026-1042"},
                        {march(10), 100'00, miller, "RE-2026-1077"},
                        {march(12), -103'00, miller, "Retoure"}},
                       {invoice(1042, "103"), invoice(1077, "100")})) == "open probable");
}

TEST_CASE("paying again explains only one of two returns") {
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-1042"},
                        {march(10), 100'00, miller, "RE-2026-1077"},
                        {march(11), -100'00, miller, "Retoure"},
                        {march(12), -100'00, miller, "Retoure RE-2026-1077"},
                        {march(20), 100'00, miller, "RE-2026-1077"}},
                       {invoice(1042, "100"), invoice(1077, "100")})) == "open paid");
}

TEST_CASE("a return takes back the payment of its amount, not a part of a larger one under that number") {
  CHECK(statuses(match({{march(9), 100'00, miller, "RE-2026-1042"},
                        {march(10), 250'00, miller, "RE-2026-1042"},
                        {march(11), -103'00, miller, "Retoure RE-2026-1042"}},
                       {invoice(1041, "250"), invoice(1042, "100")})) == "probable open");
}

TEST_CASE("the second instalment of the next invoice does not overpay the one that it names") {
  CHECK(statuses(match({{march(9), 120'00, miller, "RE-2026-1042"}, {march(10), 180'00, miller, "RE-2026-1043"}},
                       {invoice(1042, "100"), invoice(1043, "300")})) == "probable partial");
}

TEST_CASE("a collective payment with money left over may have a wrong number") {
  const std::vector invoices{invoice(1010, "100"), invoice(1042, "250"), invoice(1043, "200")};
  CHECK(statuses(match({{march(9), 350'00, miller, "RE-2026-1010, RE-2026-1043"}}, invoices)) ==
        "probable open probable");
}

TEST_CASE("a part payment under a mistyped number does not settle another invoice of that amount") {
  CHECK(statuses(match({{march(9), 119'00, miller, "RE-2026-128O"}}, {invoice(1102, "119"), invoice(1280, "595")})) !=
        "paid open");
}

TEST_CASE("payments that each fit two invoices settle none while three are in question") {
  const auto answer = match({{march(9), 100'00, miller, "RE-2026-117"}, {march(10), 100'00, miller, "RE-2026-187"}},
                            {invoice(1172, "100"), invoice(1187, "100"), invoice(1873, "100")});
  CHECK(answer["counts"].dump() == R"({"probable":2,"unclear":1})");
}

TEST_CASE("an amount that falls within the discount by chance is no proof") {
  const auto with_discount = invoice(1042, "100", miller, R"(,"discountPercent":2,"discountDays":10)");
  CHECK(statuses(match({{march(9), 99'10, stranger, "RE-2026-1042"}}, {with_discount})) == "probable");
  CHECK(statuses(match({{march(9), 99'10, miller, "RE-2026-1042"}}, {with_discount})) == "paid_with_discount");
  CHECK(statuses(match({{march(9), 30'00, miller, "RE-2026-1042"}, {march(10), 69'10, miller, "RE-2026-1042"}},
                       {with_discount})) == "probable");
  CHECK(statuses(match({{march(9), 99'10, miller, "RE-2026-1042"}}, {with_discount, invoice(1043, "99.10")})) ==
        "probable open");
}

TEST_CASE("more than twice the gross under an invoice's number is for a person to look at") {
  CHECK(statuses(match({{march(9), 200'00, miller, "RE-2026-1042"}}, {invoice(1042, "100")})) == "overpaid");
  CHECK(statuses(match({{march(9), 950'00, miller, "RE-2026-1042"}}, {invoice(1042, "100")})) == "probable");
}

TEST_CASE("a payment without the number that is a cent off the rest is no proof") {
  const auto with_rest = [](std::int64_t rest) {
    return statuses(
        match({{march(9), 40'00, miller, "RE-2026-1042"}, {march(12), rest, miller, "Danke"}}, {invoice(1042, "100")}));
  };
  CHECK(with_rest(60'00) == "paid");
  CHECK(with_rest(59'99) == "probable");
}

TEST_CASE("a first instalment without a number counts once the second is known") {
  CHECK(statuses(match({{march(9), 40'00, miller, "Danke"}, {march(12), 60'00, miller, "RE-2O26-1042"}},
                       {invoice(1042, "100")})) == "paid");
}

TEST_CASE("the parts of a batch pay their own invoices, and never more than the batch holds") {
  const std::vector<Payment> parts{{100'00, miller, "RE-2026-1042"}, {200'00, weber, "RE-2026-1043"}};
  const std::vector invoices{invoice(1042, "100"), invoice(1043, "200", weber)};
  const auto whole = match({{.date = march(9), .cents = 300'00, .parts = parts}}, invoices);
  CHECK(statuses(whole) == "paid paid");
  CHECK(whole["invoices"][1]["payments"][0]["part"].dump() == "2");
  const auto short_by_fifty = match({{.date = march(9), .cents = 250'00, .parts = parts}}, invoices);
  CHECK(statuses(short_by_fifty) == "paid partial");
  CHECK(short_by_fifty["invoices"][1]["outstanding"].dump() == "50.0");
}

TEST_CASE("a supplier's bill is matched against money going out") {
  const std::vector<Line> lines{{march(9), -100'00, miller, "RE-2026-1042"}};
  CHECK(statuses(match(lines, {invoice(1042, "100")})) == "open");
  CHECK(statuses(match(lines, {invoice(1042, "100")}, R"(,"direction":"out")")) == "paid");
}

TEST_CASE("a faulty invoice is named by its place in the list") {
  const auto error = [](const std::vector<std::string>& invoices) { return match({}, invoices).error; };
  CHECK(error({invoice(1, "1"), invoice(1, "2")}) ==
        R"(invoices[1].number: "RE-2026-1" is also invoices[0]; list each invoice once)");
  CHECK(error({invoice(1, "1.005")}) == "invoices[0].gross: EUR has 2 decimals; round the amount");
  CHECK(error({invoice(1, "-5")}).starts_with("invoices[0].gross: must be more than 0"));
  CHECK(error({R"({"number":"--","gross":1,"date":"2026-03-05"})"}) ==
        "invoices[0].number: must have a letter or a digit");
  CHECK(error(std::vector(201, invoice(1, "1"))) == "invoices: must have at most 200 items, not 201");
}

}  // namespace
}  // namespace portico::banking::bank
