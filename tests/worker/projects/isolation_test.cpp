#include <map>

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"
#include "tests/worker/projects/studio.hpp"
#include "worker/packs/projects/pack.hpp"

// Each organisation's first record of any kind has the same id, so one sweep can fill in any parameter.
namespace portico::testing {
namespace {

struct Ids {
  std::string_view record;
  std::string_view member;

  [[nodiscard]] std::string_view for_parameter(std::string_view name) const {
    return name.starts_with("member") || name == "assigneeId" || name == "ownerId" ? member : record;
  }
};

constexpr Ids own{"10000001", "2"};
constexpr Ids foreign{"1", "3"};

const Type* innermost(const Type* type) { return type->element ? innermost(type->element) : type; }

bool holds_ids(std::string_view name, const Type& type) {
  // Bank data is the tenant's, and has rights of its own.
  if (innermost(&type)->kind != Kind::integer || name == "bankTransactionId") return false;
  return name == "id" || name == "ids" || name == "blockedBy" || name.ends_with("Id") || name.ends_with("Ids");
}

std::vector<Field> fields_of(std::span<const Parameter> parameters) {
  std::vector<Field> fields;
  for (const Parameter& parameter : parameters) fields.push_back(parameter.field);
  return fields;
}

// Such as `.actionItems.taskId`.
std::vector<std::string> id_paths(std::span<const Field> fields, const std::string& above = "") {
  std::vector<std::string> paths;
  for (const Field& field : fields) {
    if (field.rules.access != Access::given) continue;
    const auto path = concat(above, '.', field.name);
    if (holds_ids(field.name, *field.type)) paths.push_back(path);
    paths.append_range(id_paths(innermost(field.type)->fields, path));
  }
  return paths;
}

// Arguments with a foreign id at `target`, and otherwise only what is required, with the caller's own ids.
struct Example {
  std::string target;

  [[nodiscard]] NamedValues members(std::span<const Field> fields, const std::string& above = "") const {
    NamedValues written;
    for (const Field& field : fields) {
      const auto path = concat(above, '.', field.name);
      if (field.rules.required || concat(target, '.').starts_with(path + '.')) {
        written.emplace_back(field.name, value(*field.type, field.name, path));
      }
    }
    return written;
  }

  [[nodiscard]] std::string value(const Type& type, std::string_view name, const std::string& path) const {
    switch (type.kind) {
      case Kind::optional:
        return value(*type.element, name, path);
      case Kind::list:
        return concat('[', value(*type.element, name, path), ']');
      case Kind::object:
        return concat('{', as_json(members(type.fields, path)), '}');
      case Kind::choice:
        return concat("'", type.choices.front(), "'");
      case Kind::date:
        return "'2027-01-04'";
      case Kind::text:
        return "'x'";
      default:
        return std::string(holds_ids(name, type) ? (path == target ? foreign : own).for_parameter(name) : "60");
    }
  }

  [[nodiscard]] static std::string as_json(const NamedValues& members) {
    std::vector<std::string> written;
    for (const auto& [name, value] : members) written.push_back(concat("'", name, "':", value));
    return join(written, ",");
  }

  [[nodiscard]] static std::string as_query(const NamedValues& members) {
    std::string query;
    for (const auto& [name, value] : members) query += concat(query.empty() ? '?' : '&', name, '=', value);
    std::erase(query, '\'');
    return query;
  }
};

// Where a call needs more than its schema can say before it gets to the id.
const std::map<std::string, std::string> further_arguments{
    {"create_invoice.projectId", ",'lines':[{'description':'x','unitPriceCents':1}]"},
    {"set_project_budget.projectId", ",'type':'money','amount':1"},
    {"set_retainer.projectId", ",'startDate':'2027-01-04','includedMinutes':60,'feeCents':1,'overageRateCents':1"},
    {"create_invoice.retainerId", ",'periodStart':'2027-01-04'"},
};

struct Side {
  Studio& studio;
  Client client;
  std::string organization;

  Answer act(std::string_view action, std::string body) const {
    return studio.console(action, std::move(body), organization);
  }

  // One record of each kind that an argument can name.
  void fill(Ids ids) const {
    const auto made = [&](const Answer& answer) { CHECK(answer.error + at(answer, "id") == std::string(ids.record)); };
    const auto make = [&](std::string_view tool, const auto&... arguments) {
      made(client.call(tool, args(arguments...)));
    };
    const auto project = concat("'projectId':", ids.record);
    make("create_project", "'name':'x'");
    make("create_milestone", project, ",'title':'x'");
    make("create_sprint", project, ",'name':'x','startDate':'2027-01-04','endDate':'2027-01-15'");
    make("create_task", project, ",'title':'x','sprintId':", ids.record, ",'milestoneId':", ids.record,
         ",'assigneeId':", ids.member);
    make("create_time_entry", "'minutes':60,'taskId':", ids.record);
    make("create_crm_lead", "'company':'x'");
    make("create_crm_activity", "'text':'x','leadId':", ids.record);
    make("create_crm_email_draft", "'leadId':", ids.record);
    make("create_network_contact", "'name':'x'");
    make("create_kb_item", "'title':'x'");
    make("create_note", project, ",'title':'x','private':false");
    make("create_meeting_note", project, ",'title':'x'");
    make("create_kpi", "'name':'x'");
    make("create_goal", "'title':'x','kpiId':", ids.record);
    make("save_weekly_review", "'wins':'x'");
    make("set_hourly_rate", project, ",'billCents':100,'memberId':", ids.member);
    make("set_project_budget", project, ",'type':'money','amount':100");
    make("set_retainer", project, ",'startDate':'2027-01-04','includedMinutes':60,'feeCents':1,'overageRateCents':1");
    make("create_expense", project, ",'description':'x','netCents':1");
    const auto* header = ",'buyer':{'name':'x','address':'x'},'servicePeriod':{'from':'2027-01-04'}";
    make("create_invoice", project, header, ",'lines':[{'description':'x','unitPriceCents':100}]");
    CHECK(act("set_up_organization", args("'legalName':'x','address':'x','taxNumber':'1'")).error == "");
    make("finalize_invoice", "'id':", ids.record);
    CHECK(act("record_payment", args("'amountCents':1,'invoiceId':", ids.record)).error == "");
    made(act("create_file_folder", args(project, ",'name':'x'")));
    made(act(concat("upload_file?name=x&folderId=", ids.record), "x"));
    made(act(concat("upload_receipt?fileName=x&grossCents=1&projectId=", ids.record), "x"));
  }

  // What each id parameter of each tool and console action answers to the foreign id.
  [[nodiscard]] std::map<std::string, std::string> sweep() const {
    std::map<std::string, std::string> answers;
    for (const auto& [door, tools] : projects::projects_pack().toolsets) {
      for (const Tool& tool : tools) {
        const auto fields = fields_of(tool.parameters());
        for (const auto& path : id_paths(fields)) {
          const auto place = concat(tool.about.name, path);
          const auto members = Example{path}.members(fields);
          const auto further = further_arguments.find(place);
          const auto arguments =
              args(Example::as_json(members), further == further_arguments.end() ? "" : further->second);
          const auto answer = door == Door::projects ? client.call(tool.about.name, arguments)
                              : tool.about.most_upload_bytes == 0
                                  ? act(tool.about.name, arguments)
                                  : act(concat(tool.about.name, Example::as_query(members)), "x");
          // Either shows that the call got as far as the id.
          const auto id = foreign.for_parameter(path.substr(path.rfind('.') + 1));
          const bool is_refused =
              answer.error.contains("there is no ") && split(answer.error, ';').front().ends_with(concat(' ', id));
          const bool finds_nothing = tool.about.name.starts_with("list_") && at(answer, "total") == "0";
          CHECK_MESSAGE((is_refused || finds_nothing), concat(place, ' ', arguments, ": ", answer.response.body));
          answers[place] = concat(answer.response.status, ' ', answer.response.body);
        }
      }
    }
    return answers;
  }
};

TEST_CASE("every id parameter of every tool answers the same before and after another organisation has that id") {
  Studio studio;
  const Side ours{studio, studio.outsider().client, "other"};
  ours.fill(own);
  const auto while_missing = ours.sweep();

  const auto stranger = studio.join("Stranger", "admin");
  CHECK(stranger.id == std::string(foreign.member));
  Side{studio, stranger.client, "1"}.fill(foreign);
  const auto while_foreign = ours.sweep();

  CHECK(while_missing.size() > 150);
  for (const auto& [place, answer] : while_missing) CHECK_MESSAGE(while_foreign.at(place) == answer, place);
}

TEST_CASE("nothing that another organisation does shows in a list, a report or the next id") {
  Studio studio;
  const auto outsider = studio.outsider().client;
  const auto read_all = [&] {
    std::string answers;
    for (const auto& [door, tools] : projects::projects_pack().toolsets) {
      for (const Tool& tool : tools) {
        if (door != Door::projects || tool.about.effect != Effect::read) continue;
        const auto arguments = Example::as_json(Example{}.members(fields_of(tool.parameters())));
        answers += outsider.call(tool.about.name, args(arguments)).response.body;
      }
    }
    return answers;
  };
  const auto before = read_all();
  Side{studio, studio.join("Stranger", "admin").client, "1"}.fill(foreign);
  CHECK(read_all() == before);
  Side{studio, outsider, "other"}.fill(own);
  CHECK(read_all() != before);
}

}  // namespace
}  // namespace portico::testing
