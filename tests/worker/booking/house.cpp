#include "tests/worker/booking/house.hpp"

#include <algorithm>
#include <utility>

#include <doctest/doctest.h>

#include "tests/support/outside.hpp"

namespace portico::testing {

Answer Asker::ask(std::string_view tool, std::string arguments) const {
  std::ranges::replace(arguments, '\'', '"');
  if (address.empty()) return client.call(tool, concat('{', arguments, '}'));
  auto body = concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")", tool, R"(","arguments":{)",
                     arguments, "}}}");
  const auto reply = to_answer(
      client.server->send({"POST", client.path, "", {{"content-type", "application/json"}}, std::move(body), address}));
  const auto content = text(reply["result"]["content"][0]["text"]);
  if (!reply.error.empty() || reply["result"]["isError"].exists()) return {{}, reply.error + content};
  return {json(content)};
}

std::string facts(JsonView object, std::string_view names) {
  std::vector<std::string> values;
  for (const auto name : split(names, ' ')) {
    JsonView value = object;
    for (const auto step : split(name, '.'))
      value = is_digits(step) ? value[std::size_t(*parse_integer(step))] : value[step];
    values.push_back(value.text() ? text(value) : value.exists() ? value.dump() : "-");
  }
  return join(values, " ");
}

std::string facts(const Answer& answer, std::string_view names) {
  return answer.error.empty() ? facts(JsonView(answer), names) : answer.error;
}

std::string each(JsonView list, std::string_view name) {
  std::vector<std::string> values;
  for (const auto item : list.items()) values.push_back(facts(item, name));
  return join(values, " ");
}

std::string proof(const Answer& booking) {
  return concat("'reference':'", text(booking["reference"]), "','manage_token':'", text(booking["manage_token"]), '\'');
}

std::string cause(const Answer& answer) {
  const auto open = answer.error.find(" [");
  if (open == std::string::npos) return reason(answer);
  return answer.error.substr(open + 2, answer.error.find(']', open) - open - 2);
}

House::House(std::string demo)
    : server({.demo = std::move(demo),
              .variables = {{"PORTICO_CONFIG_DOOR", "open"}, {"PORTICO_CALLS_PER_SECOND", "100000"}}}),
      visitor{server.client("visitor")},
      staff{server.client("booking")},
      config{server.client("config")},
      operations{server.client("operations")} {}

Answer House::apply(std::string_view name, const Answer& plan) {
  if (!plan.error.empty()) return plan;
  const Asker& door = name == "bookings_cancel" || name == "customer_erase" ? operations : config;
  return door(concat(name, "_apply"), "'plan_id':", plan["plan_id"].dump(),
              ",'confirm':", plan["needs_confirm"].dump());
}

std::int64_t House::furnish(const std::vector<int>& seats, std::string_view hours) {
  std::string errors = change("object_delete", "'id':1").error;
  errors += change("object_create", "'name':'Room'").error;
  errors += change("shift_create", "'weekdays':['saturday'],", hours).error;
  std::int64_t id = 0;
  for (int count = 0; const int most : seats) {
    const auto table = change("table_create", "'name':'T", ++count, "','max_seats':", most);
    errors += table.error;
    id = table["id"].integer().value_or(0);
  }
  CHECK(errors == "");
  return id - std::ssize(seats) + 1;
}

std::string House::put_on_sale(std::string_view event) {
  CHECK(server.admin("update_door_settings", R"({"agentMode":"events"})").error == "");
  const auto created =
      change("event_create", "'name':'Jazz','date_from':'2027-01-09T20:00','date_till':'2027-01-09T23:00',", event);
  CHECK(created.error == "");
  return "'event_id':" + created["id"].dump();
}

Answer House::book(std::string_view time, std::int64_t number, std::string_view contact) {
  return staff("booking_create", "'date_from':'", time.contains('T') ? "" : "2027-01-09T", time, "','number':", number,
               ',', contact);
}

std::string House::tables_of(const Answer& booking) const {
  if (!booking.error.empty()) return booking.error;
  return each(staff("booking_get", "'reference':", booking["reference"].dump())["tables"], ".");
}

void House::go_to(std::string_view instant) { server.wait(*parse_instant(instant) - server.host.time); }

void House::connect_mail() {
  CHECK(server.admin("update_mail_settings", R"({"channel":"webhook","url":"https://mail.example/hook"})").error == "");
  server.network = [this](const OutboundRequest& request) {
    mails.push_back(json(request.body));
    return answered(200);
  };
}

std::string House::new_mail() {
  server.wait(Duration(0));
  std::vector<std::string> kinds;
  for (; mails_seen_ < mails.size(); ++mails_seen_) {
    kinds.push_back(text(mails[mails_seen_]["type"]).substr("message."sv.size()));
  }
  return join(kinds, " ");
}

}  // namespace portico::testing
