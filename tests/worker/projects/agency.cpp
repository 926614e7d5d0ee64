#include "tests/worker/projects/agency.hpp"

#include <doctest/doctest.h>

#include "shared/text/ascii.hpp"

namespace portico::testing {

std::string values(JsonView answer, std::string_view paths) {
  std::vector<std::string> found;
  for (const auto path : split(paths, ' ')) found.push_back(at(answer, path));
  return join(found, " ");
}

Agency::Agency()
    : project(owner.make("create_project", args("'name':'Relaunch','client':{'name':'Müller AG','country':'DE',"
                                                "'address':'Weg 2\\n20095 Hamburg','email':'kauf@example.com'}"))) {}

std::string Agency::log(std::string_view date, std::int64_t minutes, std::string_view more) const {
  return owner.make("create_time_entry", args(on_project(), ",'date':'", date, "','minutes':", minutes, more));
}

std::string Agency::draft(std::string_view lines, std::string_view more) const {
  return owner.make("create_invoice",
                    args(on_project(), ",'servicePeriod':{'from':'2026-12-01'},'lines':[", lines, ']', more));
}

std::string Agency::issue(std::string_view lines, std::string_view more) const {
  return owner.make("finalize_invoice", args("'id':", draft(lines, more)));
}

void Agency::approve_all() { CHECK(console("approve_time_entries", args("'from':'2000-01-01'")).error == ""); }

Answer Agency::bill_project(std::string_view more) const {
  return owner.call("create_invoice", args("'fromProject':{", on_project(), more, '}'));
}

std::string line(std::int64_t cents, int vat_rate) {
  return concat("{'description':'Work','unitPriceCents':", cents, ",'vatRate':", vat_rate, '}');
}

}  // namespace portico::testing
