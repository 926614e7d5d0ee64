#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "tests/worker/projects/studio.hpp"

namespace portico::testing {
namespace {

using std::chrono::days;

TEST_CASE("Anna follows up the overdue leads, and never sees what they are worth") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto anna = studio.join("Anna", "member");
  const auto late = owner.make("create_crm_lead", args("'company':'Müller AG','email':' Eva@Example.com','stage':"
                                                       "'proposal','valueCents':100001,'nextFollowUpAt':'2027-01-02'"));
  owner.make("create_crm_lead", args("'company':'Later','nextFollowUpAt':'2027-01-05'"));
  owner.make("create_crm_lead", args("'company':'Closed','stage':'won','nextFollowUpAt':'2027-01-02'"));
  CHECK(anna.call("list_crm_leads", args("'overdue':true")).each("company") == "Müller AG");
  CHECK(anna.call("list_crm_leads", args("'overdue':false")).each("company") == "Closed Later");

  const auto seen = anna.call("get_crm_lead", args("'id':", late));
  CHECK(at(seen, "email") + ' ' + at(seen, "overdue") == "eva@example.com true");
  for (const auto* tool : {"list_crm_leads", "get_lead_engine_dashboard", "get_weekly_briefing"}) {
    CHECK_FALSE(anna.call(tool).dump().contains("Cents"));
  }
  CHECK(at(owner.call("get_crm_lead", args("'id':", late)), "weightedValueCents") == "60001");

  anna.make("create_crm_activity", args("'leadId':", late, ",'type':'call','text':'Wants a second offer.'"));
  CHECK(at(anna.call("update_crm_lead", args("'id':", late, ",'nextFollowUpAt':'2027-01-11'")), "overdue") == "false");
  CHECK(anna.call("list_crm_activities", args("'leadId':", late, ",'query':'offers'")).each("type") == "call");
  CHECK(at(anna.call("create_crm_lead", args("'contactName':'Eva','email':'eva@example.com'")), "warnings.0") ==
        "the lead " + late + " has the same email address");
  CHECK(at(anna.call("create_crm_lead", args("'contactName':'Eva','email':'e.va@example.com'")), "warnings") ==
        "(absent)");

  anna.make("create_crm_email_draft", args("'leadId':", late));
  CHECK(anna.call("delete_crm_lead", args("'id':", late)).error != "");
  owner.make("delete_crm_lead", args("'id':", late));
  CHECK(at(anna.call("list_crm_activities"), "total") + at(anna.call("list_crm_email_drafts"), "total") == "00");
}

TEST_CASE("in New York, follow-ups and activities stay on the day and the hour that were given") {
  Studio studio;
  const auto& owner = studio.owner;
  CHECK(studio.console("set_up_organization", args("'timeZone':'America/New_York'")).error == "");
  const auto lead = owner.make("create_crm_lead", args("'company':'Acme','nextFollowUpAt':'2027-01-05'"));
  // It is 23:30 on the 4th there.
  studio.server.wait(std::chrono::hours(19));
  CHECK(owner.call("list_crm_leads").each("overdue") == "false");
  studio.server.wait(std::chrono::hours(1));
  CHECK(at(owner.call("get_lead_engine_dashboard"), "overdue.leads.0.nextFollowUpAt") == "2027-01-05T00:00:00-05:00");

  const auto follow_up = [&](std::string_view time) {
    const auto changed = owner.call("update_crm_lead", args("'id':", lead, ",'nextFollowUpAt':'", time, "'"));
    return changed.error.empty() ? at(changed, "nextFollowUpAt") : changed.error;
  };
  CHECK(follow_up("2027-07-01T14:00") == "2027-07-01T14:00:00-04:00");
  CHECK(follow_up("2027-07-01T14:00Z") == "2027-07-01T10:00:00-04:00");
  CHECK(follow_up("") == "2027-07-01T10:00:00-04:00");
  CHECK(follow_up("2027-03-14T02:30").starts_with("nextFollowUpAt: the clocks in America/New_York skip 02:30"));
  CHECK(follow_up("0207-01-05") == "nextFollowUpAt: must be in the years 2000 to 2099");

  const auto log = [&](std::string_view day) {
    return owner.call("create_crm_activity", args("'leadId':", lead, ",'text':'Called.','occurredAt':'", day, "'"))
        .error;
  };
  CHECK(log("2027-01-05") + log("2027-01-06") == "occurredAt: must not be in the future");
  CHECK(owner.call("list_crm_activities", args("'from':'2027-01-05','to':'2027-01-05'")).each("text") == "Called.");
}

TEST_CASE("the dashboard and the briefing add up the pipeline") {
  Studio studio;
  const auto& owner = studio.owner;
  CHECK(at(owner.call("get_lead_engine_dashboard"), "winRatePercent") == "null");
  const auto lead = [&](std::string_view name, std::string_view rest) {
    return owner.make("create_crm_lead", args("'company':'", name, "',", rest));
  };
  lead("Idle", "'valueCents':2000000000,'nextFollowUpAt':'2027-01-10'");
  const auto busy = lead("Busy", "'valueCents':2000000000,'probability':50");
  const auto won = lead("Won", "'valueCents':700,'probability':5");
  const auto lost = lead("Lost", "'valueCents':900");
  lead("Old", "'stage':'won'");
  studio.server.wait(days(14));
  owner.make("create_crm_activity", args("'leadId':", busy, ",'text':'Met.'"));
  owner.make("update_crm_lead", args("'id':", won, ",'stage':'won'"));
  owner.make("update_crm_lead", args("'id':", lost, ",'stage':'lost','lostReason':'Price'"));
  lead("Small", "'stage':'qualified','valueCents':1000");
  lead("Tiny", "'stage':'qualified','valueCents':10");

  const auto dashboard = owner.call("get_lead_engine_dashboard");
  CHECK(at(dashboard, "stages.0") ==
        R"({"count":2,"stage":"new","valueCents":4000000000,"weightedValueCents":1200000000})");
  CHECK(at(dashboard, "stages.4.weightedValueCents") + ' ' + at(dashboard, "winRatePercent") == "700 67");
  CHECK(at(dashboard, "open.weightedValueCents") == "1200000404");
  CHECK(at(dashboard, "idle.count") + at(dashboard, "idle.leads.0.name") == "1Idle");
  CHECK(at(owner.call("get_lead_engine_dashboard", args("'ownerId':", studio.join("Ben", "member").id)),
           "open.count") == "0");

  const auto briefing = owner.call("get_weekly_briefing", args("'language':'en'"));
  CHECK(
      at(briefing, "text") ==
      "Sales in the week 2027-W03\nNew leads: 2 (Small, Tiny)\nWon: 1 (Won)\nLost: 1 (Lost)\nOverdue today: 1 (Idle)\n"
      "Open today, the most important first: 4 (Busy, Idle, Small, …)");
  CHECK(at(briefing, "aiGenerated") + ' ' + at(briefing, "method") == "false template");
  CHECK(at(owner.call("get_weekly_briefing", args("'week':'2027-W01'")), "won.leads.0.name") == "Old");
  CHECK(owner.call("get_weekly_briefing", args("'week':'2027-W54'")).error.starts_with("week: must"));
  for (const auto* week : {"0001-01-01", "9999-12-31"}) {
    CHECK(at(owner.call("get_weekly_briefing", args("'week':'", week, "'")), "new.count") == "0");
  }
  CHECK(at(owner.call("update_crm_lead", args("'id':", lost, ",'stage':'new'")), "lostReason") == "");
}

TEST_CASE("a draft is labelled, edited by a person and downloaded unsent") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto lead =
      anna.make("create_crm_lead", args("'contactName':'Eva Roth','email':'eva@example.com','stage':'proposal'"));
  const auto filled = anna.call("create_crm_email_draft", args("'leadId':", lead));
  CHECK(at(filled, "to") + ' ' + at(filled, "subject") + ' ' + at(filled, "method") ==
        "eva@example.com Unser Angebot template");
  CHECK(at(filled, "body").starts_with("Guten Tag Eva Roth,\n\nkonnten Sie"));
  CHECK(at(filled, "body").ends_with("\nAnna\nStudio Nordlicht GmbH"));
  const auto own = anna.make("create_crm_email_draft", args("'to':'x@example.com','subject':'Hi','body':'Mine'"));
  const auto drafts = anna.call("list_crm_email_drafts");
  CHECK(drafts.each("label") + ' ' + drafts.each("method") == "KI-generiert KI-generiert caller template");

  CHECK(studio.console("update_crm_email_draft", args("'id':", own, ",'subject':'A\\nB','body':'Edited'")).error == "");
  const auto file = studio.console("download_crm_email_draft", args("'id':", own)).response.body;
  CHECK(file.contains("\r\nTo: x@example.com\r\n"));
  CHECK(file.contains("\r\nSubject: A B\r\n"));
  CHECK(file.ends_with(to_base64("Edited") + "\r\n"));
  CHECK(anna.call("update_crm_email_draft", args("'id':", own)).error != "");
  anna.make("delete_crm_email_draft", args("'id':", own));
  CHECK(anna.call("list_crm_email_drafts").each("id") == at(filled, "id"));
}

TEST_CASE("a network contact comes due until someone gets in touch") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto deniz =
      owner.make("create_network_contact", args("'name':'Deniz','notes':'Films too.','followUpDays':30"));
  owner.make("create_network_contact", args("'name':'Kim','tags':['printer']"));
  CHECK(owner.call("list_network_contacts", args("'overdue':true")).each("name") == "");
  studio.server.wait(days(30));
  CHECK(owner.call("list_network_contacts", args("'overdue':true")).each("name") == "Deniz");
  owner.make("update_network_contact", args("'id':", deniz, ",'lastContactAt':'2027-02-01'"));
  const auto seen = owner.call("get_network_contact", args("'id':", deniz));
  CHECK(at(seen, "dueAt") + at(seen, "overdue") + at(seen, "notes") == "2027-03-02T23:00:00.000ZfalseFilms too.");
  owner.make("delete_network_contact", args("'id':", deniz));
  CHECK(owner.call("list_network_contacts").each("name") == "Kim");
}

TEST_CASE("the CRM refuses bad input, viewers and other organisations") {
  Studio studio;
  const auto& owner = studio.owner;
  const auto lead = owner.make("create_crm_lead", args("'company':'Ours'"));
  CHECK(owner.call("create_crm_lead", args("'company':' '")).error.starts_with("company: is required"));
  CHECK(owner.call("create_crm_lead", args("'company':'a','email':'none'")).error.starts_with("email: must"));
  CHECK(owner.call("create_crm_email_draft", args("'body':'x'")).error.starts_with("leadId: is required"));
  CHECK(owner.call("create_crm_activity", args("'leadId':", lead, ",'text':'x','occurredAt':'9999-12-31'")).error ==
        "occurredAt: must not be in the future");
  CHECK(studio.join("Vera", "viewer").call("list_crm_leads").error != "");
  const auto outsider = studio.outsider();
  CHECK(outsider.call("create_crm_email_draft", args("'leadId':", lead)).error == "leadId: there is no lead " + lead);
  CHECK(at(outsider.call("get_lead_engine_dashboard"), "open.count") == "0");
}

}  // namespace
}  // namespace portico::testing
