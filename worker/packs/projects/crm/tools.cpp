#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/crm/draft.hpp"
#include "worker/packs/projects/crm/lead.hpp"
#include "worker/packs/projects/crm/reports.hpp"
#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/week.hpp"
#include "worker/tools/record_arguments.hpp"

namespace portico::projects {
namespace {

constexpr Module area = crm_module;

struct OverdueFilter {
  std::optional<bool> overdue;

  static constexpr Field fields[]{field<&OverdueFilter::overdue>("overdue", "Its follow-up has passed.")};

  void narrow(Workspace& workspace, Conditions& conditions) const {
    if (overdue) conditions.push_back(*overdue ? is_overdue(workspace) : !is_overdue(workspace));
  }
};

struct GetDashboard {
  std::optional<Id> owner_id;

  static constexpr About about = area.reads(
      "get_lead_engine_dashboard", Role::member,
      "Show the sales pipeline: leads and value per stage, win rate, and the most valuable overdue and idle leads.");
  static constexpr Field fields[]{field<&GetDashboard::owner_id>("ownerId", "")};

  Result<RawJson> run(Workspace& workspace) const { return lead_dashboard(workspace, owner_id); }
};

struct GetBriefing {
  std::string week;
  std::optional<Language> language;

  static constexpr About about =
      calling_outside(area.reads("get_weekly_briefing", Role::member,
                                 "Summarise a week in sales: new, won, lost and overdue leads, and the top three."));
  static constexpr Field fields[]{field<&GetBriefing::week>("week", week_hint),
                                  field<&GetBriefing::language>("language", "")};
  static constexpr auto& record = settle_model_call;

  Result<ToolOutcome> run(Workspace& workspace) const {
    return weekly_briefing(workspace, TRY(read_week(week, workspace.today())), language_for(workspace, language));
  }
};

struct CreateDraft : DraftRequest {
  using Base = DraftRequest;

  static constexpr About about =
      calling_outside(area.creates("create_crm_email_draft", Role::member,
                                   "Draft an email to a lead, such as a follow-up. Only a person can send it."));
  static constexpr auto& record = settle_model_call;

  Result<ToolOutcome> run(Workspace& workspace) const { return create_draft(workspace, *this); }
};

struct DownloadDraft : RecordId {
  using Base = RecordId;

  static constexpr About about = area.reads("download_crm_email_draft", Role::member,
                                            "Download a draft as an .eml file, to send it from a mail program.");

  Result<Download> run(Workspace& workspace) const {
    return download_draft(workspace, TRY(Entities<EmailDraft>(workspace).load(id)));
  }
};

constexpr Tool tools[]{
    listing<Lead, OverdueFilter>(
        area.reads("list_crm_leads", Role::member, "List sales leads (prospects, deals), such as the overdue ones.")),
    plain<Lead>(area.reads("get_crm_lead", Role::member, "Get one sales lead with its contact details and stage.")),
    plain<Lead>(area.creates("create_crm_lead", Role::member, "Add a sales lead: a prospect, enquiry or deal.")),
    plain<Lead>(area.updates("update_crm_lead", Role::member,
                             "Change a lead: move its stage, mark it won or lost, or set the next follow-up.")),
    plain<Lead>(area.deletes("delete_crm_lead", Role::manager, "Delete a lead with its activities and drafts.")),
    listing<Activity>(
        area.reads("list_crm_activities", Role::member, "List the history of calls, emails and meetings with leads.")),
    plain<Activity>(area.creates("create_crm_activity", Role::member, "Log a call, email, meeting or note on a lead.")),
    workspace_tool<GetDashboard>(),
    workspace_tool<GetBriefing>(),

    listing<EmailDraft>(area.reads("list_crm_email_drafts", Role::member, "List unsent email drafts with their text.")),
    workspace_tool<CreateDraft>(),
    plain<EmailDraft>(area.deletes("delete_crm_email_draft", Role::member, "Discard an email draft.")),

    listing<Contact, OverdueFilter>(area.reads("list_network_contacts", Role::member,
                                               "List people in the business network, or those to get in touch with.")),
    plain<Contact>(area.reads("get_network_contact", Role::member, "Get one network contact with its notes.")),
    plain<Contact>(area.creates("create_network_contact", Role::member,
                                "Add a person to keep in touch with, such as a partner, who is no sales lead.")),
    plain<Contact>(
        area.updates("update_network_contact", Role::member, "Change a network contact, or note when you last spoke.")),
    plain<Contact>(area.deletes("delete_network_contact", Role::manager, "Delete a network contact.")),
};

constexpr Tool actions[]{
    plain<EmailDraft>(area.updates("update_crm_email_draft", Role::member, "Edit a draft. It keeps its label.")),
    workspace_tool<DownloadDraft>(),
};

constexpr const EntitySchema* entities[]{&entity_schema<Lead>, &entity_schema<Activity>, &entity_schema<EmailDraft>,
                                         &entity_schema<Contact>};

Result<> add_demo_data(Workspace& workspace) {
  const auto in_days = [&workspace](int days) -> Instant { return workspace.store.now() + std::chrono::days(days); };
  const struct {
    const char* company;
    const char* contact;
    const char* email;
    Stage stage;
    std::int64_t euros;
    int follow_up_in_days;
  } leads[]{{"Muster Möbel KG", "Jana Weber", "weber@example.com", Stage::proposal, 24'000, -3},
            {"Probe Reisen GmbH", "Tim Brandt", "brandt@example.com", Stage::qualified, 12'000, -1},
            {"Café Exempel", "Lea Sommer", "sommer@example.com", Stage::contacted, 4500, -6},
            {"Vorlage Verlag", "Ali Demir", "demir@example.com", Stage::fresh, 8000, 4}};
  for (const auto& [company, contact, email, stage, euros, follow_up_in_days] : leads) {
    const auto lead = TRY(Entities<Lead>(workspace).add({{.company = company, .email = email},
                                                         contact,
                                                         "Website",
                                                         stage,
                                                         100 * euros,
                                                         {},
                                                         {},
                                                         in_days(follow_up_in_days)}));
    TRY(Entities<Activity>(workspace).add(
        {.lead_id = lead.id, .text = "Asked about a new website.", .occurred_at = in_days(-10)}));
  }
  Contact contact{{.email = "kaya@example.com"}, "Deniz Kaya", {"photographer"}, "", in_days(-100), 90};
  return Entities<Contact>(workspace).save(contact);
}

}  // namespace

constexpr Area crm_area{.tools = tools, .actions = actions, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects
