#include <algorithm>
#include <map>

#include "worker/packs/projects/areas.hpp"
#include "worker/packs/projects/knowledge/records.hpp"

namespace portico::projects {
namespace {

constexpr Module area = knowledge_module;

struct Category {
  std::string name;
  std::int64_t count = 0;

  static constexpr Field fields[]{computed<&Category::name>("name"), computed<&Category::count>("count")};
};

struct ListCategories {
  static constexpr About about = area.reads("list_kb_categories", Role::viewer,
                                            "List the knowledge base's categories with their number of articles.");

  // The largest, each spelt as in its oldest article.
  static Result<WholeList<Category>> run(Workspace& workspace) {
    constexpr std::size_t most_listed = 200;
    const Entities<KbItem> items(workspace);
    std::map<std::int64_t, Hit> by_hash;
    items.scan({!is_empty("category")}, {"category"}, [&by_hash](const Sheet::Row& item) {
      Hit& category = by_hash[item[0]];
      category = {item.id, category.score + 1};
    });
    std::vector<Hit> largest;
    largest.reserve(by_hash.size());
    for (const auto& [hash, category] : by_hash) largest.push_back(category);
    keep_best(largest, most_listed);

    WholeList<Category> list{.total = std::ssize(by_hash)};
    for (const auto& [id, count] : largest) {
      list.items.push_back({TRY(items.load(id)).category, static_cast<std::int64_t>(count)});
    }
    return list;
  }
};

constexpr Tool tools[]{
    listing<KbItem>(
        area.reads("list_kb_items", Role::viewer, "Browse knowledge base (wiki) articles by category, without text.")),
    plain<KbItem>(area.reads("get_kb_item", Role::viewer, "Read one knowledge base article in full.")),
    workspace_tool<ListCategories>(),
    plain<KbItem>(area.creates("create_kb_item", Role::member,
                               "Add an article to the team's knowledge base (wiki), such as a guide or process.")),
    plain<KbItem>(area.updates("update_kb_item", Role::member,
                               "Edit a knowledge base article. A given body replaces the old one.")),
    plain<KbItem>(area.deletes("delete_kb_item", Role::manager, "Delete a knowledge base article.")),

    listing<Note>(area.reads("list_notes", Role::member, "List or search your own notes and the shared ones.")),
    plain<Note>(area.reads("get_note", Role::member, "Read one note in full.")),
    plain<Note>(area.creates("create_note", Role::member, "Jot down a note, idea or memo, private by default.")),
    plain<Note>(area.updates("update_note", Role::member, "Edit a note, or share it with the team.")),
    plain<Note>(area.deletes("delete_note", Role::member, "Delete a note.")),

    listing<MeetingNote>(area.reads("list_meeting_notes", Role::viewer, "List or search the minutes of meetings.")),
    plain<MeetingNote>(
        area.reads("get_meeting_note", Role::viewer, "Read a meeting's minutes, decisions and action items.")),
    plain<MeetingNote>(
        area.creates("create_meeting_note", Role::member, "Record a meeting's minutes, decisions and action items.")),
    plain<MeetingNote>(area.updates("update_meeting_note", Role::member,
                                    "Edit a meeting's minutes, or turn its action items into tasks, each once.")),
    plain<MeetingNote>(area.deletes("delete_meeting_note", Role::member, "Delete a meeting's minutes. Tasks stay.")),
};

constexpr const EntitySchema* entities[]{&entity_schema<KbItem>, &entity_schema<Note>, &entity_schema<MeetingNote>};

Result<> add_demo_data(Workspace& workspace) {
  const Entities<KbItem> items(workspace);
  TRY(items.add({.title = "Onboarding-Prozess",
                 .body = "1. Vor dem ersten Tag: Laptop und Zugänge vorbereiten.\n2. Erste Woche: Einarbeitung mit "
                         "einem Paten.\n3. Nach 30 Tagen: Feedbackgespräch.",
                 .category = "Team"}));
  TRY(items.add({.title = "Release checklist",
                 .body = "- Run the tests.\n- Back up the database.\n- Deploy, and tell the client.",
                 .category = "Engineering"}));
  TRY(Entities<Note>(workspace).add({.title = "Ideas", .body = "Offer a maintenance plan after each launch."}));
  TRY(Entities<MeetingNote>(workspace).add({.title = "Kick-off",
                                            .date = workspace.today() - std::chrono::days(30),
                                            .decisions = {"The shop goes live with the website."},
                                            .action_items = {{"Send the style guide", workspace.member_id}}}));
  return {};
}

}  // namespace

constexpr Area knowledge_area{.tools = tools, .entities = entities, .add_demo_data = &add_demo_data};

}  // namespace portico::projects
