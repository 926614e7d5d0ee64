#include "worker/packs/projects/crm/draft.hpp"

#include <algorithm>
#include <utility>

#include "shared/eml.hpp"
#include "shared/store/table.hpp"
#include "shared/text/utf8.hpp"
#include "worker/identity/user.hpp"
#include "worker/packs/projects/crm/lead.hpp"
#include "worker/packs/projects/model_call.hpp"
#include "worker/packs/projects/records/entities.hpp"
#include "worker/packs/projects/records/show.hpp"

namespace portico::projects {
namespace {

struct Text {
  std::string subject;
  std::string body;
};

struct Template {
  Phrase subject;
  Phrase body;
};

// By stage.
constexpr Template templates[]{
    {{"Ihr Vorhaben", "Your project"},
     {"gern möchte ich mehr über Ihr Vorhaben erfahren. Wann passt Ihnen ein kurzes Gespräch?",
      "I would like to learn more about your project. When would a short call suit you?"}},
    {{"Kurze Nachfrage", "Following up"},
     {"ich komme auf unseren letzten Kontakt zurück. Ist das Thema für Sie noch aktuell?",
      "I am following up on our last contact. Is this still of interest to you?"}},
    {{"Nächste Schritte", "Next steps"},
     {"gern bereite ich ein Angebot für Sie vor. Wann können wir die offenen Punkte besprechen?",
      "I would be glad to prepare a proposal for you. When could we go through the open points?"}},
    {{"Unser Angebot", "Our proposal"},
     {"konnten Sie sich unser Angebot schon ansehen? Ihre Fragen dazu beantworte ich gern.",
      "Have you had a chance to look at our proposal? I am happy to answer any questions."}},
    {{"Vielen Dank für Ihren Auftrag", "Thank you for your order"},
     {"vielen Dank für Ihr Vertrauen. Wann passt Ihnen ein Termin für den Projektstart?",
      "Thank you for your trust. When would a kick-off meeting suit you?"}},
    {{"Vielen Dank für Ihr Interesse", "Thank you for your interest"},
     {"schade, dass es dieses Mal nicht geklappt hat. Bei einem neuen Vorhaben sind wir gern für Sie da.",
      "I am sorry that it did not work out this time. We would be glad to help with a future project."}},
};

Text fill_template(const Workspace& workspace, const Lead& lead, Language language) {
  const auto& [subject, body] = templates[std::to_underlying(lead.stage)];
  const auto greeting = concat(Phrase{"Guten Tag", "Hello"}.in(language), ' ', lead.contact_name);
  const auto text = concat(trim(greeting), ",\n\n", body.in(language), "\n\n",
                           Phrase{"Mit freundlichen Grüßen", "Kind regards"}.in(language), '\n',
                           workspace.name_of_member(workspace.member_id), '\n', workspace.profile().legal_name);
  return {std::string(subject.in(language)), std::string(trim(text))};
}

Brief brief_for(Workspace& workspace, const Lead& lead, const DraftRequest& request, Language language) {
  JsonWriter out;
  out.begin_object().member("today", workspace.today()).member("sender", workspace.name_of_member(workspace.member_id));
  out.optional_member("senderCompany", workspace.profile().legal_name);
  out.optional_member("recipient", lead.contact_name).optional_member("recipientCompany", lead.company);
  out.member("salesStage", name_of(lead.stage)).optional_member("subject", request.subject);
  out.optional_member("sendersWishes", request.instructions).key("internalRecords").begin_array();
  for (const Activity& activity : Entities<Activity>(workspace).where({is("leadId", lead.id)}, 5)) {
    out.begin_object().member("type", name_of(activity.type)).optional_member("at", activity.occurred_at);
    out.member("text", utf8_prefix(activity.text, 1000)).end_object();
  }
  return {
      concat("Write a short, polite business email in ", language_name.in(language),
             " from the sender to the recipient, as the sender wishes. Do not quote internal records. Answer with a "
             "JSON object that has the strings subject and body, in plain text."),
      out.end_array().end_object().take_json(), true};
}

std::optional<Text> read_model_text(Workspace& workspace, const Brief& brief) {
  const auto answer = brief.answer(workspace);
  if (!answer) return std::nullopt;
  const auto json = Json::parse(*answer).value_or(Json());
  const auto subject = trim(json["subject"].text().value_or(""));
  const auto body = trim(json["body"].text().value_or(""));
  if (!subject.empty() && !body.empty()) return Text{std::string(utf8_prefix(subject, 200)), std::string(body)};
  do_without_model(workspace, "its answer has no subject and body");
  return std::nullopt;
}

}  // namespace

Result<> EmailDraft::check(Workspace& workspace, const EmailDraft*) {
  label = ai_label;
  std::ranges::replace_if(subject, is_space, ' ');
  if (to.empty()) {
    workspace.warnings.emplace_back("the draft has no recipient yet");
  } else {
    to = TRY(read_email(to, "to"));
  }
  return {};
}

Result<ToolOutcome> create_draft(Workspace& workspace, const DraftRequest& request) {
  const bool has_body = !trim(request.body).empty();
  if (!request.lead_id && (!has_body || request.subject.empty())) {
    return fail(Code::invalid, "leadId: is required, unless subject and body are given");
  }
  // Before any tokens are spent.
  if (!request.to.empty()) TRY(read_email(request.to, "to"));
  const auto lead = request.lead_id ? TRY(Entities<Lead>(workspace).load(*request.lead_id, "leadId")) : Lead{};
  const auto language = language_for(workspace, request.language);

  EmailDraft draft{.lead_id = request.lead_id, .to = request.to.empty() ? lead.email : request.to};
  auto text = fill_template(workspace, lead, language);
  if (!has_body) {
    const auto brief = brief_for(workspace, lead, request, language);
    if (auto fetch = brief.ask(workspace)) return *std::move(fetch);
    const auto written = read_model_text(workspace, brief);
    draft.method = written ? Writer::model : Writer::pattern;
    text = written.value_or(text);
    if (!written && !request.instructions.empty()) {
      workspace.warnings.emplace_back("a template cannot follow instructions; give the text as body");
    }
  }
  draft.subject = request.subject.empty() ? text.subject : request.subject;
  draft.body = has_body ? request.body : text.body;
  return show(workspace, TRY(Entities<EmailDraft>(workspace).add(std::move(draft))));
}

Download download_draft(Workspace& workspace, const EmailDraft& draft) {
  const auto sender = Table<User>(workspace.store).cached(workspace.member_id);
  const UnsentMail mail{sender ? sender->email : workspace.profile().email, draft.to, draft.subject, draft.body,
                        workspace.store.now()};
  return {concat("draft-", draft.id, ".eml"), std::string(eml_media_type), to_eml(mail)};
}

}  // namespace portico::projects
