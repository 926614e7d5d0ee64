// A host call that fails is a trap: the instance is lost, and all that is left is what was stored before that call.
// So each write runs once, what each of its calls would leave is noted, and a new instance takes over from each.
#include <map>

#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "shared/file.hpp"
#include "shared/store/table.hpp"
#include "tests/support/watched_host.hpp"
#include "tests/worker/projects/agency.hpp"
#include "worker/app/local.hpp"
#include "worker/jobs/job.hpp"

namespace portico::testing {
namespace {

struct Ask {
  // An endpoint's name, or empty for a console action.
  std::string door;
  std::string name;
  std::string body = "{}";
};

class Instance {
 public:
  Instance(const MemoryHost& left, Json credentials) : stored(left), credentials_(std::move(credentials)) {}

  // Like a client, it waits while a restore is under way.
  std::string send(const Ask& ask) {
    const auto endpoint = credentials_["endpoints"][ask.door];
    const bool is_action = ask.door.empty();
    const auto body = is_action ? ask.body
                                : concat(R"({"jsonrpc":"2.0","id":1,"method":"tools/call","params":{"name":")",
                                         ask.name, R"(","arguments":)", ask.body, "}}");
    while (serve_locally(app_, {"GET", "/healthz"}).header("retry-after")) {
    }
    const HttpRequest request{
        "POST",
        is_action ? "/admin/api/" + ask.name : text(endpoint["url"]).substr(TestServer::base_url.size()),
        ask.name == "import_statement" ? "account=Till" : "",
        {{"authorization", "Bearer " + text(is_action ? credentials_["adminKey"] : endpoint["key"])},
         {"content-type", "application/json"}}};
    std::size_t sent = 0;
    const auto response = serve_locally(app_, request, [&](std::size_t bytes) {
      return MemoryFile(body).read(std::exchange(sent, sent + bytes), bytes);
    });
    CHECK_MESSAGE((response.status == 200 && !response.body.contains("isError")), ask.name, response.body);
    return response.body;
  }

  // What users see, by way of the ledger, the indexes and the caches.
  std::string view() {
    std::string all;
    for (const Ask& ask :
         {Ask{"banking", "summarize_transactions", args("'groupBy':'account'")}, Ask{"", "list_imports"},
          Ask{"", "list_integration_keys"}, Ask{"operations", "booking_list", args("'date':'2027-01-16'")},
          Ask{"booking", "availability_check", args("'date':'2027-01-16','number':2")},
          Ask{"projects", "list_tasks", args("'query':'oven'")}, Ask{"projects", "list_invoices"}}) {
      all += send(ask);
    }
    return all;
  }

  // Records, their indexes and their counters; without the logs and the jobs, which tell of attempts too.
  [[nodiscard]] auto records() const {
    auto rows = stored.rows;
    std::erase_if(rows, [](const auto& row) {
      const auto has = [&row](const char* part) { return row.first.contains(part); };
      return !std::ranges::any_of(std::array{"row/", "index/", "count/", "workspace/", "booking/"}, has) ||
             std::ranges::any_of(std::array{"backup/", "/job", "/audit_entry", "spool"}, has);
    });
    return rows;
  }

  MemoryHost stored;
  WatchedHost host{stored};

 private:
  Json credentials_;
  App app_{host,
           "main",
           std::string(TestServer::base_url),
           {{"PORTICO_SECRET", "a-deployment-secret-for-tests-only"}},
           product_packs()};
};

void check_no_job_is_forgotten(MemoryHost& host) {
  Store store(host);
  for (const Job& job : Table<Job>(store).list())
    CHECK(host.wake_time.value_or(Instant::max()) <= std::max(job.due, host.time));
}

// Leaves the write done in `running`, whose caches are warm. Returns the number of host calls.
std::size_t fail_each_call(Instance& running, const Json& credentials, const Ask& write) {
  INFO(write.name);
  const auto view_before = running.view();
  const auto records_before = running.records();
  const auto dice = running.stored.dice;

  std::size_t calls = 0;
  std::vector<MemoryHost> leavings;
  running.host.before_call = [&, &now = running.stored] {
    ++calls;
    if (leavings.empty() || now.rows_written != leavings.back().rows_written ||
        now.wake_time != leavings.back().wake_time) {
      leavings.push_back(now);
    }
  };
  running.send(write);
  const MemoryHost acknowledged = running.stored;
  const auto view_after = running.view();
  running.host.before_call = [] {};
  const auto records_after = running.records();
  CHECK(view_after != view_before);
  CHECK(Instance(acknowledged, credentials).view() == view_after);

  for (MemoryHost& left : leavings) {
    check_no_job_is_forgotten(left);
    Instance next(left, credentials);
    const auto view = next.view();
    if (view == view_after) {
      CHECK(next.records() == records_after);
      continue;
    }
    CHECK(view == view_before);
    CHECK(next.records() == records_before);
    // With the same ids and numbers as if nothing had happened.
    next.stored.dice = dice;
    next.send(write);
    CHECK(next.view() == view_after);
  }
  return calls;
}

std::string statement(int rows) {
  std::string csv = "Buchungstag;Name;Verwendungszweck;Betrag (EUR)\n";
  for (int row = 1; row <= rows; ++row) csv += concat("02.12.2026;Gast;Bon ", row, ';', row, ",50\n");
  return csv;
}

TEST_CASE("whichever host call fails, a write is there whole or not at all, and trying again skips no number") {
  Agency agency;
  TestServer& server = agency.server;
  const auto invoice = agency.draft(line(1003));
  const auto passphrase = "'passphrase':'a long enough passphrase'"sv;
  const auto first_part = at(server.admin("begin_export", args(passphrase)), "firstPart");
  const auto rows = server.admin("read_export", args("'transferId':1,'part':1")).response.body;
  CHECK(server.admin("begin_restore", args(passphrase, ",'firstPart':'", first_part, "'")).error == "");
  CHECK(server.admin("stage_restore?transferId=2", rows).error == "");

  const auto guest = "'contact':{'name':'Ada','email':'ada@example.com'}"sv;
  const Ask writes[]{{"", "import_statement", statement(1100)},
                     {"booking", "booking_create", args("'date_from':'2027-01-16T19:30','number':2,", guest)},
                     {"projects", "create_task", args("'title':'Mend the oven'")},
                     {"projects", "finalize_invoice", args("'id':", invoice)},
                     {"", "create_integration_key", args("'integrationId':1")},
                     {"", "undo_import", args("'importId':1")},
                     {"", "finish_restore", args("'transferId':2")}};
  Instance running(server.host, server.credentials);
  std::size_t calls = 0;
  for (const Ask& write : writes) calls += fail_each_call(running, server.credentials, write);
  CHECK(calls > 500);
}

}  // namespace
}  // namespace portico::testing
