#pragma once

#include <optional>
#include <string>

#include "worker/packs/projects/crm/wording.hpp"
#include "worker/packs/projects/records/entity.hpp"
#include "worker/tools/tool.hpp"

namespace portico::projects {

struct EmailDraft : Entity {
  using Base = Entity;
  std::optional<Id> lead_id;
  std::string to;
  std::string subject;
  std::string body;
  Writer method = Writer::caller;
  // Whoever wrote the text, an AI client asked for it.
  bool ai_generated = true;
  std::string label;

  static constexpr std::string_view table = "email_draft";
  static constexpr Field fields[]{
      field<&EmailDraft::lead_id>("leadId", "The lead that it is for.", {.filter = true}),
      field<&EmailDraft::to>("to", "The recipient's address."),
      field<&EmailDraft::subject>("subject", "One line.", {.required = true, .min = 1}),
      field<&EmailDraft::body>("body", "Plain text.", {.required = true, .min = 1, .max = 10'000}),
      computed<&EmailDraft::method>("method"),
      computed<&EmailDraft::ai_generated>("aiGenerated"),
      computed<&EmailDraft::label>("label")};
  static constexpr Layout layout{
      .columns = {"leadId", "createdAt"}, .dated_by = "createdAt", .headings = {"subject", "to"}, .texts = {"body"}};

  [[nodiscard]] Result<> check(Workspace& workspace, const EmailDraft* before);
};

struct DraftRequest {
  std::optional<Id> lead_id;
  std::string to;
  std::string subject;
  std::string body;
  std::string instructions;
  std::optional<Language> language;

  static constexpr Field fields[]{field<&DraftRequest::lead_id>("leadId", ""),
                                  field<&DraftRequest::to>("to", "The lead's address, if not given."),
                                  field<&DraftRequest::subject>("subject", ""),
                                  field<&DraftRequest::body>("body", "Written for you, if not given.", {.max = 10'000}),
                                  field<&DraftRequest::instructions>("instructions", "What it should say then."),
                                  field<&DraftRequest::language>("language", "")};
};

// The stored draft, or first a call to the model.
[[nodiscard]] Result<ToolOutcome> create_draft(Workspace& workspace, const DraftRequest& request);

// As an unsent mail from the member.
[[nodiscard]] Download download_draft(Workspace& workspace, const EmailDraft& draft);

}  // namespace portico::projects
