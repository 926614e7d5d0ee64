#include <doctest/doctest.h>

#include "tests/worker/banking/analysis/bank.hpp"
#include "tests/worker/projects/agency.hpp"

namespace portico::testing {
namespace {

namespace bank = banking::bank;
using namespace std::chrono_literals;

Answer import_credit(Studio& studio, const char* day, std::int64_t cents, const char* purpose) {
  const bank::Line credit{bank::day(day), cents, {"Müller AG", "DE02120300000000202051"}, purpose};
  return studio.server.admin("import_statement", bank::camt({{{credit}}}));
}

Answer record(Studio& studio, std::string_view id, std::string_view more = "") {
  return studio.console("record_payment", args("'invoiceId':", id, more));
}

Json income(const Studio& studio, const char* arguments = "") {
  return json(studio.owner.call("get_income_overview", args(arguments))["currencies"][0].dump());
}

TEST_CASE("a lead becomes a project, hours, an invoice and money in the bank, to the cent") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto lead = owner.make("create_crm_lead", args("'company':'Müller AG','valueCents':500000"));
  owner.make("update_crm_lead", args("'id':", lead, ",'stage':'won'"));
  const auto project = owner.make("create_project", args("'name':'Shop','leadId':", lead,
                                                         ",'client':{'name':'Müller AG','address':'Weg 2, Hamburg'}"));
  const auto design = owner.make("create_task", args("'title':'Design','projectId':", project));
  const auto build = owner.make("create_task", args("'title':'Build','projectId':", project));
  owner.make("set_hourly_rate", args("'billCents':9500"));
  owner.make("set_hourly_rate", args("'billCents':11250,'memberId':", anna.id));

  anna.make("create_time_entry", args("'taskId':", design));
  studio.server.wait(2h + 7min);
  anna.make("create_time_entry", args("'taskId':", build));
  studio.server.wait(3h + 31min);
  anna.make("stop_timer", "{}");
  owner.make("create_time_entry", args("'taskId':", build, ",'minutes':50"));
  owner.make("create_expense", args("'projectId':", project, ",'description':'Fonts','netCents':4999"));
  CHECK(at(studio.console("approve_time_entries", args("'projectId':", project)), "minutes") == "388");

  // 127 and 211 minutes at 112.50 are 238.125 and 395.625; 50 at 95.00 are 79.1667. 19% of 762.92 is 144.9548.
  const auto id = owner.make("create_invoice", args("'fromProject':{'projectId':", project, '}'));
  CHECK(values(owner.call("finalize_invoice", args("'id':", id)),
               "number lines.0.netCents lines.1.netCents lines.2.netCents netCents vatCents openCents") ==
        "RE-2027-0001 23813 7917 39563 76292 14495 90787");

  studio.server.wait(24h * 30);
  studio.server.restart();
  CHECK(values(income(studio), "months.0.overdueCents ageing.days1To30Cents") == "90787 90787");
  CHECK(at(import_credit(studio, "2027-02-02", 90'787, "Rechnung RE-2027-0001"), "added") == "1");
  const auto suggested = studio.console("suggest_payments");
  CHECK(values(suggested["items"][0], "invoiceId match payments.0.amountCents payments.0.evidence") ==
        id + " paid 90787 reference");
  CHECK(values(record(studio, id, ",'bankTransactionId':" + at(suggested, "items.0.payments.0.bankTransactionId")),
               "status openCents payments.0.date") == "paid 0 2027-02-02");

  constexpr auto figures = "months.0.month total.netCents total.vatCents total.grossCents total.openCents";
  CHECK(values(income(studio), figures) == "2027-01 76292 14495 90787 0");
  CHECK(values(income(studio, "'basis':'payment_date'"), figures) == "2027-02 76292 14495 90787 0");
}

TEST_CASE("payments, discounts, returns and refunds move the open amount and the VAT received") {
  Agency agency;
  const auto id = agency.issue(line(10'000));
  const auto after = [&](const char* more) { return values(record(agency, id, more), "status openCents"); };
  const auto received = [&] {
    return values(income(agency, "'basis':'payment_date'"), "total.netCents total.vatCents");
  };
  CHECK(record(agency, agency.draft(line(1))).error == "invoiceId: is not issued");
  CHECK(record(agency, id, ",'kind':'refund','amountCents':1").error.contains("leaves 0 cents for a refund"));
  CHECK(after(",'amountCents':3") == "partly_paid 11897");
  CHECK(after(",'amountCents':3") == "partly_paid 11894");
  CHECK(after("") == "paid 0");
  CHECK(received() == "10000 1900");
  CHECK(after(",'kind':'return'") == "issued 11900");
  CHECK(agency.console("delete_payment", args("'id':1")).error.contains("more would have gone back"));
  CHECK(after(",'amountCents':11662,'note':'@cmd'") == "partly_paid 238");
  CHECK(after(",'kind':'discount'") == "paid 0");
  CHECK(received() == "9800 1862");

  agency.finalize(agency.owner.make("create_invoice_correction", args("'reason':'Void','invoiceId':", id)));
  CHECK(values(agency.invoice(id), "status openCents") == "cancelled -11662");
  CHECK(values(income(agency), "total.netCents ageing.refundsOwedCents") == "0 11662");
  CHECK(after(",'kind':'refund'") == "cancelled 0");
  CHECK(received() == "0 0");
  CHECK(agency.console("list_payments", args("'kind':'refund'")).each("amountCents") == "-11662");
  CHECK(agency.console("export_payments", args("'locale':'en'")).response.body.contains("116.62,18.62,,\"'@cmd\"\r\n"));
  CHECK(agency.console("export_invoices").response.body.contains("\"RE-2027-0002\";\"correction\";\"RE-2027-0001\""));
}

TEST_CASE("a bank transaction pays no more than its amount, in any organisation, and its import stays") {
  Agency agency;
  const auto first = agency.issue(line(10'000, 0));
  const auto second = agency.issue(line(5'000, 0));
  const auto imported = import_credit(agency, "2027-01-04", 12'000, "RE-2027-0001 RE-2027-0002");
  constexpr auto from_bank = ",'bankTransactionId':5000000001";
  CHECK(record(agency, first, ",'bankTransactionId':7").error == "bankTransactionId: there is no transaction 7");
  CHECK(at(record(agency, first, from_bank), "paidCents") == "10000");
  CHECK(values(agency.console("suggest_payments")["items"][0], "invoiceId match candidates.0.amountCents") ==
        second + " unclear 2000");
  CHECK(record(agency, second, concat(from_bank, ",'amountCents':2001")).error.contains("only 2000"));
  CHECK(at(record(agency, second, from_bank), "openCents") == "3000");
  CHECK(at(agency.console("suggest_payments"), "total") == "0");
  CHECK(record(agency, first, concat(from_bank, ",'kind':'return'")).error.contains("is money going out"));

  const auto outsider = agency.outsider();
  const auto post = [&](std::string_view action, NamedValues headers, std::string body) {
    return to_answer(
        agency.server.send({"POST", concat("/admin/api/", action), "", std::move(headers), std::move(body)}));
  };
  const NamedValues elsewhere{{"authorization", "Bearer " + text(agency.server.credentials["adminKey"])},
                              {"x-organization", "2"}};
  post("set_up_organization", elsewhere, args("'legalName':'Other','address':'Here','taxNumber':'1'"));
  const auto theirs = outsider.make(
      "create_invoice",
      args("'buyer':{'name':'B','address':'A'},'servicePeriod':{'from':'2027-01-01'},'lines':[", line(1), ']'));
  CHECK(at(outsider.call("finalize_invoice", args("'id':", theirs)), "number") == "RE-2027-0001");
  CHECK(post("record_payment", elsewhere, args("'invoiceId':", theirs, from_bank)).error.contains("already recorded"));

  const Person mia(agency.server, "mia");
  agency.server.admin("create_membership", args("'organizationId':1,'role':'manager','userId':", mia.id));
  const NamedValues as_mia{{"cookie", mia.browser.cookie}, {"origin", mia.browser.origin}, {"x-organization", "1"}};
  CHECK(post("suggest_payments", as_mia, "{}").error.contains("transactions:read"));
  CHECK(post("record_payment", as_mia, args("'invoiceId':", second, from_bank)).error.contains("transactions:read"));

  const auto undo = [&] { return agency.server.admin("undo_import", args("'importId':", at(imported, "importId"))); };
  CHECK(undo().error.contains("delete that payment first"));
  for (const auto* payment : {"1", "2"}) agency.console("delete_payment", args("'id':", payment));
  CHECK(at(undo(), "removed") + at(agency.invoice(first), "status") == "1issued");
}

TEST_CASE("a receipt counts in the overview until it is deleted, which keeps its file and is audited") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto* upload =
      "upload_receipt?fileName=hotel.pdf&vendor=%3DHotel&grossCents=10700&netCents=10000&idempotencyKey=once";
  const auto id = at(agency.console(upload, "%PDF"), "id");
  CHECK(at(agency.console(upload, "%PDF"), "id") == id);
  const auto update = [&](const char* more) { return owner.call("update_receipt", args("'id':", id, more)); };
  CHECK(values(update(",'vatCents':1900,'category':'Travel','paidAt':'2026-12-30'"), "grossCents date") ==
        "11900 2027-01-04");
  CHECK(update(",'netCents':1,'vatCents':1,'grossCents':3").error.starts_with("grossCents: must be netCents plus"));
  CHECK(owner.call("list_receipts", args("'category':'travel'")).each("vendor") == "=Hotel");
  CHECK(agency.console("export_receipts").response.body.contains("\"'=Hotel\";\"Travel\";\"EUR\";100,00;19,00;119,00"));

  agency.issue(line(5'000'000'000), ",'currency':'huf'");
  agency.draft(line(100));
  CHECK(values(owner.call("get_income_overview"),
               "currencies.0.total.netCents currencies.0.total.incomingReceiptsVatCents "
               "currencies.1.currency currencies.1.ageing.notDueCents") == "0 1900 HUF 5950000000");
  CHECK(at(income(agency, "'basis':'payment_date','from':'0001-01-01','to':'9999-12-31'"), "months.0.month") ==
        "2026-12");

  CHECK(agency.join("Mia", "manager").call("delete_receipt", args("'id':", id)).error.contains("role admin"));
  owner.make("delete_receipt", args("'id':", id));
  CHECK(at(owner.call("list_receipts"), "total") + at(income(agency), "total.incomingReceiptsNetCents") == "00");
  CHECK(update(",'vendor':'x'").error == "id: there is no receipt 1");
  CHECK(
      owner.call("create_expense", args(agency.on_project(), ",'description':'x','netCents':1,'receiptId':1")).error ==
      "receiptId: there is no receipt 1");
  CHECK(agency.console("download_receipt", args("'id':", id)).response.body == "%PDF");
  CHECK(values(agency.server.admin("list_audit_entries", args("'subject':'receipt 1'")),
               "items.0.tool items.0.actorType") == "delete_receipt mcp");
}

}  // namespace
}  // namespace portico::testing
