#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shared/schema/field.hpp"
#include "shared/text/ascii.hpp"
#include "tests/support/people.hpp"

namespace portico::testing {

// Someone at a door. Arguments are pieces of JSON without the outer braces, and with ' for ".
struct Asker {
  Client client;
  // A visitor's network address, if it is known.
  std::string address;

  template <class... Parts>
  Answer operator()(std::string_view tool, const Parts&... arguments) const {
    return ask(tool, concat("", arguments...));
  }
  [[nodiscard]] Answer ask(std::string_view tool, std::string arguments) const;
};

// Some members' values, as in `confirmed 4`; or the error.
[[nodiscard]] std::string facts(const Answer& answer, std::string_view names);
[[nodiscard]] std::string facts(JsonView object, std::string_view names);
// One member of each item of a list.
[[nodiscard]] std::string each(JsonView list, std::string_view name);
// A booking's reference and manage token, as arguments.
[[nodiscard]] std::string proof(const Answer& booking);
// What a refusal has in brackets, or else all of it.
[[nodiscard]] std::string cause(const Answer& answer);

inline constexpr std::string_view mina = "'contact':{'name':'Mina Okafor','email':'mina@example.com'}";
inline constexpr std::string_view jonas = "'contact':{'name':'Jonas Müller','email':'jonas@example.com'}";

// The demo tenant on Monday, 4 January 2027, with both locks open. Saturday is the 9th.
class House {
 public:
  explicit House(std::string demo = "keys");

  // Plans and applies, confirming if need be. Returns what apply answered.
  template <class... Parts>
  Answer change(std::string_view name, const Parts&... arguments) {
    return apply(name, config(concat(name, "_plan"), arguments...));
  }
  Answer apply(std::string_view name, const Answer& plan);

  // In place of the demo's: an object with tables T1, T2, … of these seats, open on Saturdays. Returns T1's id.
  std::int64_t furnish(const std::vector<int>& seats,
                       std::string_view hours = "'first_seating':'18:00','last_seating':'22:00','interval_minutes':30");
  // Switches to the agent mode events. The event is on Saturday at 20:00. Returns it as an argument.
  std::string put_on_sale(std::string_view event);

  // By staff. `time` is on Saturday, unless it has a date.
  Answer book(std::string_view time, std::int64_t number, std::string_view contact = mina);
  [[nodiscard]] std::string tables_of(const Answer& booking) const;
  [[nodiscard]] Asker visitor_at(std::string address) const { return {visitor.client, std::move(address)}; }

  void go_to(std::string_view instant);
  // From now on, messages go to a webhook, and land in `mails`.
  void connect_mail();
  // The kinds of those that have gone out since the last call.
  std::string new_mail();

  TestServer server;
  Asker visitor;
  Asker staff;
  Asker config;
  Asker operations;
  std::vector<Json> mails;

 private:
  std::size_t mails_seen_ = 0;
};

}  // namespace portico::testing
