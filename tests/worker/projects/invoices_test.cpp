#include <array>
#include <random>
#include <set>

#include <doctest/doctest.h>

#include "tests/worker/projects/agency.hpp"

namespace portico::testing {
namespace {

Answer correct(const Agency& agency, std::string_view id, std::string_view lines = "") {
  return agency.owner.call("create_invoice_correction",
                           args("'invoiceId':", id, ",'reason':'Agreed','lines':[", lines, ']'));
}

TEST_CASE("each line is rounded, and VAT once for each rate") {
  Agency agency;
  const auto totals = [&](const std::string& lines, const char* more = "") {
    return values(agency.invoice(agency.draft(lines, more)), "netCents vatCents grossCents");
  };
  const auto refusal = [&](const std::string& lines) {
    return agency.owner.call("create_invoice", args("'lines':[", lines, ']')).error;
  };
  CHECK(totals(concat(line(1003), ',', line(1003), ',', line(1003))) == "3009 572 3581");
  CHECK(totals(concat(line(50), ',', line(50, 7), ',', line(50, 0))) == "150 14 164");
  CHECK(totals("{'description':'a','quantity':1.005,'unitPriceCents':100},{'description':'b','quantity':0.5,'"
               "unitPriceCents':-1}") == "100 19 119");
  CHECK(totals(line(1000), ",'taxMode':'small_business'") == "1000 0 1000");
  CHECK(refusal("{'description':'a','quantity':999999999999.5,'unitPriceCents':100000000000}")
            .starts_with("lines[0], quantity times"));
  CHECK(refusal(line(INT64_MIN)).starts_with("lines[0].unitPriceCents: must be from"));
  CHECK(refusal(line(100, 16)) == "lines[0].vatRate: must be 19, 7 or 0");
  CHECK(refusal(line(-100)).contains("less than zero"));
  CHECK(refusal("{'description':'a','unitPriceCents':1,'vat':7}").starts_with("lines[0].vat: unknown argument"));
  CHECK(refusal("").starts_with("give exactly one of"));
}

TEST_CASE("a draft's rates outlast an edit of its lines while it charges no VAT") {
  Agency agency;
  const auto id = agency.draft(line(1000, 7), ",'taxMode':'small_business'");
  const auto edited = agency.console("set_invoice_lines",
                                     args("'id':", id, ",'lines':[{'description':'Books','unitPriceCents':2000}]"));
  CHECK(values(edited, "lines.0.vatRate grossCents") == "0 2000");
  CHECK(values(agency.owner.call("update_invoice", args("'id':", id, ",'taxMode':'standard'")),
               "lines.0.vatRate grossCents") == "7 2140");
}

TEST_CASE("finalising names all that is missing, leaves no gap, and freezes the invoice") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto update = [&](const std::string& id, const char* more) {
    return owner.call("update_invoice", args("'id':", id, more));
  };
  agency.console("set_up_organization", args("'firstInvoiceNumber':41"));
  const auto bare =
      owner.make("create_invoice",
                 args("'taxMode':'reverse_charge','lines':[{'description':' ','quantity':0,'unitPriceCents':5}]"));
  CHECK(agency.finalize(bare).error ==
        "the invoice lacks buyer.name, buyer.address, buyer.vatId, servicePeriod, lines[0].description, "
        "lines[0].quantity");
  const auto old = agency.issue(line(100), ",'issueDate':'2026-12-01'");
  CHECK(values(agency.invoice(old), "number dueDate status") == "RE-2026-0041 2026-12-15 overdue");

  const auto id = agency.draft(line(100), ",'issueDate':'2026-11-30'");
  CHECK(agency.finalize(id).error.starts_with("issueDate: must not be before 2026-12-01"));
  update(id, ",'issueDate':'2027-12-01'");
  CHECK(agency.finalize(id).error.starts_with("issueDate: is in the future"));
  CHECK(update(id, ",'status':'sent'").error.contains("is not issued"));
  CHECK(values(update(id, ",'clear':['issueDate'],'note':'Thanks'"), "number issueDate note") ==
        "(absent) (absent) Thanks");
  CHECK(agency.join("Mia", "manager").call("finalize_invoice", args("'id':", id)).error.contains("role admin"));
  CHECK(at(agency.finalize(id), "number") + at(agency.finalize(id), "number") == "RE-2027-0001RE-2027-0001");

  owner.make("update_project", args("'id':", agency.project, ",'client':{'name':'Renamed'}"));
  agency.console("set_up_organization", args("'legalName':'Renamed'"));
  CHECK(values(update(id, ",'status':'sent'"), "status buyer.name seller.name") ==
        "sent Müller AG Studio Nordlicht GmbH");
  CHECK(update(id, ",'note':'x'").error.contains("only its status can change"));
  CHECK(update(id, ",'status':'paid'").error.starts_with("status: cannot be set to paid"));
  CHECK(update(id, ",'status':'discarded'").error.contains("is issued and stays"));
  CHECK(update(bare, ",'lines':[]").error.starts_with("lines: cannot be changed"));
  CHECK(agency.console("set_invoice_lines", args("'id':", id, ",'lines':[", line(1), ']')).error.contains("is issued"));
  CHECK(owner.call("list_invoices", args("'status':'overdue'")).each("id") == old);
  CHECK(owner.call("list_invoices", args("'status':'issued'")).each("id") == "");
  CHECK(owner.call("list_invoices", args("'unpaid':true,'query':'mueller'")).each("number") ==
        "RE-2027-0001 RE-2026-0041");
  CHECK(agency.outsider().call("get_invoice", args("'id':", id)).error == concat("id: there is no invoice ", id));

  const auto trail = agency.server.admin("list_audit_entries", args("'actorType':'mcp','subject':'invoice ", id, "'"));
  CHECK(trail.each("change") ==
        "marked as sent already issued as RE-2027-0001 issued as RE-2027-0001 header changed header changed drafted");
}

TEST_CASE("a draft that moves to another project goes to that project's client, unless it has a buyer of its own") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto abroad = owner.make("create_project", args("'name':'App','client':{'name':'Acme Ltd','country':'GB'}"));
  const auto moved = [&](const char* more) {
    const auto id = agency.draft(line(100), more);
    return values(owner.call("update_invoice", args("'id':", id, ",'projectId':", abroad)),
                  "buyer.name buyer.email language");
  };
  CHECK(moved("") == "Acme Ltd  en");
  CHECK(moved(",'buyer':{'name':'Holding','country':'Germany'}") == "Holding  de");
}

TEST_CASE("doubts about the tax come with the draft, while it can still change") {
  Agency agency;
  const auto warning = [&](const std::string& more) {
    return at(agency.owner.call("create_invoice", args("'lines':[", line(100, 0), ']', more)), "warnings.0");
  };
  CHECK(warning("").contains("no note that names the exemption"));
  CHECK(warning(",'note':'Steuerfrei nach § 4 Nr. 21 UStG'") == "(absent)");
  CHECK(warning(",'taxMode':'small_business'").contains("not set up as a small business"));
}

TEST_CASE("a draft groups the team's approved time, reserves it, and frees it when discarded") {
  Agency agency;
  const auto& owner = agency.owner;
  const auto anna = agency.join("Anna", "member");
  const auto task = owner.make("create_task", args("'title':'Cart',", agency.on_project()));
  owner.make("set_hourly_rate", args("'billCents':1000000"));
  anna.make("create_time_entry", args("'taskId':", task, ",'date':'2026-12-02','minutes':10,'description':'Private'"));
  agency.log("2026-12-20", 10, ",'taskId':" + task);
  agency.log("2026-12-21", 99, ",'billable':false");
  const auto expense = owner.make(
      "create_expense", args(agency.on_project(), ",'description':'Train','netCents':500,'date':'2026-12-22'"));
  agency.approve_all();
  agency.log("2026-12-23", 15);

  const auto draft = agency.bill_project();
  CHECK(values(draft,
               "lines.0.description lines.0.quantity lines.0.netCents lines.1.description pendingApprovalMinutes "
               "servicePeriod.from servicePeriod.to") == "Cart 0.3333 333333 Train 15 2026-12-02 2026-12-22");
  CHECK(!draft.dump().contains("Private"));
  CHECK(agency.bill_project().error.contains("15 billable minutes await approval"));
  CHECK(owner.call("delete_expense", args("'id':", expense)).error.contains("locked"));
  CHECK(at(agency.console("reopen_time_entries", args("'ids':[1]")), "skippedIds") == "[1]");
  CHECK(owner.call("update_invoice", args("'id':1,'currency':'USD'")).error.starts_with("currency: follows from"));
  CHECK(at(agency.console("set_invoice_lines",
                          args("'id':1,'lines':[{'description':'Basket','quantity':0.3333,'unit':'h',"
                               "'unitPriceCents':1000000},",
                               line(-333), ']')),
           "netCents") == "333000");

  owner.make("update_invoice", args("'id':1,'status':'discarded'"));
  CHECK(agency.finalize("1").error == "the draft 1 is discarded");
  CHECK(values(agency.bill_project(",'to':'2026-12-10'"), "lines.0.minutes lines.1") == "10 (absent)");
  CHECK(at(agency.bill_project(), "netCents") == "167167");
}

TEST_CASE("corrections never exceed the original, and the last takes exactly what is left") {
  Agency agency;
  const auto id = agency.issue(concat(line(3009), ',', line(1000, 7)));
  CHECK(correct(agency, id, line(1001, 7)).error.contains("only 1000 are left"));
  CHECK(correct(agency, id, line(1, 0)).error.contains("only 0 are left"));
  const auto stale = at(correct(agency, id), "id");
  for (const auto cents : {1003, -1003}) {
    CHECK(values(agency.finalize(at(correct(agency, id, line(cents)), "id")), "type netCents vatCents") ==
          "correction -1003 -191");
  }
  CHECK(values(agency.invoice(id), "status openCents") == "issued 2263");
  CHECK(agency.finalize(stale).error.contains("only 1003 are left"));

  const auto last = agency.finalize(at(correct(agency, id), "id"));
  CHECK(values(last, "number vatBreakdown.0.vatCents grossCents") == "RE-2027-0004 -190 -2263");
  CHECK(values(agency.invoice(id), "status openCents correctedCents") == "cancelled 0 4651");
  CHECK(correct(agency, id).error.contains("already cancelled"));
  CHECK(correct(agency, at(last, "id")).error.contains("itself a correction"));
  CHECK(at(agency.server.admin("list_audit_entries", args("'subject':'invoice ", at(last, "id"), "'")),
           "items.1.change") == "drafted, correcting invoice 1");
}

TEST_CASE("whatever is drafted, discarded and cancelled, each minute is billed once in the end") {
  constexpr std::int64_t included = 300;
  constexpr std::array months{"2026-09-", "2026-10-", "2026-11-", "2026-12-"};
  for (const unsigned seed : {1U, 2U, 3U}) {
    CAPTURE(seed);
    std::mt19937 dice(seed);
    Agency agency;
    const auto& owner = agency.owner;
    // A euro a minute, in the retainer's two months only beyond the included time.
    owner.make("set_hourly_rate", args("'billCents':6000"));
    owner.make("set_retainer", args(agency.on_project(),
                                    ",'startDate':'2026-10-01','endDate':'2026-11-30','rollover':true,"
                                    "'feeCents':7,'overageRateCents':6000,'includedMinutes':",
                                    included));
    std::array<std::int64_t, months.size()> logged{};
    std::set<std::string> live;
    const auto keep = [&live](const Answer& draft) {
      if (draft.error.empty()) live.insert(at(draft, "id"));
    };
    const auto bill_period = [&](std::size_t month) {
      keep(owner.call("create_invoice", args("'retainerId':1,'periodStart':'", months[month], "01'")));
    };
    const auto withdraw = [&](const std::string& id) {
      live.erase(id);
      if (dice() % 2 == 0) {
        owner.make("update_invoice", args("'status':'discarded','id':", id));
        return;
      }
      agency.finalize(id);
      if (dice() % 2 == 0) agency.finalize(at(correct(agency, id, line(3)), "id"));
      CHECK(agency.finalize(at(correct(agency, id), "id")).error == "");
    };

    for (int step = 0; step < 70; ++step) {
      const auto month = dice() % months.size();
      const auto day = concat(months[month], 10 + dice() % 20);
      if (const auto choice = dice() % 10; choice < 4) {
        const auto minutes = static_cast<std::int64_t>(1 + dice() % 200);
        agency.log(day, minutes);
        logged[month] += minutes;
      } else if (choice < 6) {
        agency.console("approve_time_entries", args(dice() % 2 == 0 ? "'from':'" : "'to':'", day, "'"));
      } else if (choice == 6) {
        keep(agency.bill_project(concat(dice() % 2 == 0 ? ",'from':'" : ",'to':'", day, "'")));
      } else if (choice == 7) {
        bill_period(1 + month % 2);
      } else if (!live.empty()) {
        withdraw(std::string(*std::next(live.begin(), static_cast<int>(dice() % live.size()))));
      }
    }
    agency.approve_all();
    bill_period(1);
    bill_period(2);
    keep(agency.bill_project());

    std::int64_t billed = 0;
    for (const auto& id : live) billed += agency.invoice(id)["netCents"].integer().value_or(0);
    const auto beyond = [](std::int64_t minutes) { return std::max<std::int64_t>(minutes, 0); };
    const auto excess = beyond(logged[1] - included) + beyond(logged[2] - included - beyond(included - logged[1]));
    CHECK(billed == 2 * 7 + 100 * (logged[0] + excess + logged[3]));
    const auto taken = agency.console("list_team_time_entries", args("'status':'invoiced'"));
    for (const auto entry : taken["items"].items()) CHECK(live.contains(at(entry, "invoiceId")));
  }
}

TEST_CASE("the document has what the law asks for, keeps text as text, and travels in an unsent mail") {
  Agency agency;
  const auto page = [&](const std::string& id, const char* more = "") {
    return agency.console("download_invoice", args("'id':", id, more)).response.body;
  };
  const auto id = agency.issue(
      concat("{'description':'<script>x</script>','quantity':1.5,'unit':'h','unitPriceCents':100000},", line(1000, 7)));
  const auto german = page(id);
  for (const auto* part : {"Rechnung RE-2027-0001", "Studio Nordlicht GmbH", "Müller AG\nWeg 2", "DE123456789",
                           "04.01.2027", "Leistungsdatum</dt><dd>01.12.2026", "1,5 h", "19 % USt. auf 1.500,00 €",
                           "285,00 €", "1.795,70 €", "DE89 3704 0044 0532 0130 00", "&#60;script&#62;"}) {
    CHECK_MESSAGE(german.contains(part), std::string(part));
  }
  CHECK(page(id, ",'language':'en'").contains("Total</td><td>1,795.70 €"));
  const auto correction = page(at(correct(agency, id), "id"));
  CHECK((correction.contains("Rechnungskorrektur (Entwurf)") && correction.contains("RE-2027-0001 vom 04.01.2027")));
  const auto abroad = page(agency.issue(
      line(100),
      ",'taxMode':'reverse_charge','buyer':{'name':'B.V.','address':'Plein 1','country':'NL','vatId':'NL1'}"));
  CHECK((abroad.contains("Reverse charge: the recipient") && abroad.contains("NL1") && !abroad.contains("19 %")));

  const auto mail = agency.console("download_invoice_mail", args("'id':", id)).response.body;
  CHECK((mail.contains("To: kauf@example.com") && mail.contains("RE-2027-0001.html")));
  CHECK(at(agency.console("mark_invoice_sent", args("'id':", id)), "status") == "sent");

  const auto taxed = agency.draft(line(100));
  agency.console("set_up_organization", args("'smallBusiness':true"));
  CHECK(agency.finalize(taxed).error.starts_with("taxMode: a small business"));
  CHECK(page(agency.issue(line(100))).contains("§ 19 UStG"));
}

}  // namespace
}  // namespace portico::testing
