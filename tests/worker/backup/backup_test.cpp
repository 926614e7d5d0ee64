#include <map>

#include <doctest/doctest.h>

#include "shared/bytes.hpp"
#include "shared/crypto.hpp"
#include "tests/support/outside.hpp"
#include "tests/worker/projects/agency.hpp"
#include "worker/backup/file.hpp"

namespace portico::testing {
namespace {

using Parts = std::vector<std::string>;
using Rows = std::map<std::string, std::string, std::less<>>;

constexpr const char* passphrase = "'passphrase':'a long enough passphrase'";

// `meanwhile` runs before each part.
Parts export_tenant(TestServer& server, const std::function<void()>& meanwhile = [] {}) {
  const auto begun = server.admin("begin_export", args(passphrase));
  Parts parts{from_base64(at(begun, "firstPart")).value_or("    \1")};
  while (parts.back().size() > 4 && parts.back()[4] == 0) {
    meanwhile();
    const auto part = args("'transferId':", at(begun, "transferId"), ",'part':", parts.size());
    parts.push_back(server.admin("read_export", part).response.body);
  }
  return parts;
}

// The first error, if any.
std::string restore(TestServer& server, const Parts& parts, std::string_view settings = passphrase) {
  const auto begun = server.admin("begin_restore", args(settings, ",'firstPart':'", to_base64(parts.front()), "'"));
  if (!begun.error.empty()) return begun.error;
  for (const auto& part : std::span(parts).subspan(1)) {
    const auto staged = server.admin("stage_restore?transferId=" + at(begun, "transferId"), part);
    if (!staged.error.empty()) return staged.error;
  }
  const auto finished = server.admin("finish_restore", args("'transferId':", at(begun, "transferId")));
  for (int tries = 0; server.send({"GET", "/healthz"}).status == 503 && tries < 100; ++tries) server.restart();
  return finished.error;
}

// Without what the transfer itself writes.
Rows data_of(const TestServer& server) {
  Rows rows = server.host.rows;
  std::erase_if(rows, [](const auto& row) {
    const auto is_in_key = [&row](const char* part) { return row.first.contains(part); };
    return std::ranges::any_of(std::array{"backup/", "/job", "/audit_entry", "tenant"}, is_in_key);
  });
  return rows;
}

// Rows that make a backup of several parts.
void add_bulk(TestServer& server) {
  for (const char name : {'a', 'm', 'z'}) server.host.rows[concat(name, "/bulk")] = std::string(700'000, name);
}

TEST_CASE("a backup is the tenant as it was at the start, whatever happens meanwhile, and opens on another host") {
  Studio studio({.demo = "data"});
  add_bulk(studio.server);
  studio.owner.make("create_task", args("'title':'Sealed','idempotencyKey':'k'"));
  const auto before = data_of(studio.server);
  int turn = 0;
  const auto parts = export_tenant(studio.server, [&] {
    studio.owner.make("create_task", args("'title':'Later'"));
    studio.owner.make("update_task", args("'id':1,'title':'Changed ", ++turn, "'"));
    studio.owner.make("delete_task", args("'id':", turn + 3));
    studio.server.restart();
  });
  CHECK(parts.size() == 3);
  CHECK(!concat(parts[1], parts[2]).contains("Nordlicht"));

  TestServer other({.tenant = "other", .variables = {{"PORTICO_SECRET", "another secret of 32 characters!!"}}});
  CHECK(restore(other, parts, concat(passphrase, ",'keepCredentials':true")) == "");
  CHECK(data_of(other) == before);
  const Client moved{&other, "/api/mcp", studio.owner.client.key};
  CHECK(at(moved.call("create_task", args("'title':'Sealed','idempotencyKey':'k'")), "version") == "1");

  for (TestServer* server : {&studio.server, &other}) {
    server->wait(std::chrono::hours(2));
    CHECK(!server->host.rows.lower_bound("backup/scratch")->first.starts_with("backup/"));
  }
}

TEST_CASE("a restore brings back deleted work, but no revoked key") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto task = anna.make("create_task", args("'title':'Keep me'"));
  const auto parts = export_tenant(studio.server);
  anna.make("delete_task", args("'id':", task));
  const auto keys = studio.server.admin("list_user_keys", args("'userId':", anna.id));
  CHECK(studio.server.admin("revoke_user_key", args("'id':", at(keys, "items.0.id"))).error == "");

  CHECK(restore(studio.server, parts, concat(passphrase, ",'keepCredentials':true")) == "");
  CHECK(studio.owner.call("list_tasks").each("title") == "Keep me");
  CHECK(anna.call("list_tasks").response.status == 401);
  CHECK(studio.server.admin("list_audit_entries", args("'tool':'revoke_user_key'")).each("actor") == "admin key");

  TestServer other({.tenant = "other"});
  CHECK(restore(other, parts) == "");
  CHECK(Client{&other, "/api/mcp", anna.client.key}.call("list_tasks").response.status == 401);
  CHECK(other.admin("list_users").each("email") == "owner@example.com anna@example.com");
}

TEST_CASE("a restore reconnects no service that was given up, and gives out no invoice number twice") {
  Agency agency;
  TestServer& server = agency.server;
  server.network = [](const OutboundRequest&) { return OutboundReply{Delivery::answered, json_response(200, "[]")}; };
  const auto act = [&](std::string_view action, std::string_view members = "") {
    const auto answer = agency.console(action, args(members));
    CHECK_MESSAGE(answer.error == "", std::string(action));
    return answer;
  };
  act("update_mail_settings", "'channel':'webhook','url':'https://old.example/hook'");
  act("update_model_settings", "'baseUrl':'https://old.example/v1','chatModel':'m','apiKey':'k'");
  act("set_google_client", "'clientId':'c','clientSecret':'s'");
  act("create_api", "'name':'Shop','baseUrl':'https://old.example'");
  act("connect_kontoflux", "'workspaceId':'w','apiKey':'k'");
  agency.issue(line(100));
  const auto parts = export_tenant(server);
  CHECK(restore(server, parts) == "");
  CHECK(act("check_kontoflux_key")["accepted"].boolean() == true);

  act("update_mail_settings", "'url':'https://new.example/hook'");
  act("delete_api", "'id':1");
  for (const char* action : {"disconnect_model", "remove_google_client", "disconnect_kontoflux"}) act(action);
  agency.issue(line(200));
  const auto google = act("get_google_client").dump();
  CHECK(restore(server, parts) == "");

  CHECK(!is_stored(server, "old.example"));
  CHECK(act("get_google_client").dump() == google);
  CHECK(at(act("get_kontoflux_status"), "connected") == "false");
  agency.issue(line(300));
  CHECK(agency.owner.call("list_invoices").each("number") == "RE-2027-0003 RE-2027-0001");
}

TEST_CASE("the real move after a rehearsal brings the users as they are by then, and an older file does not") {
  Studio studio;
  const auto anna = studio.join("Anna", "member");
  const auto keeping = concat(passphrase, ",'keepCredentials':true");
  const auto rehearsal = export_tenant(studio.server);
  TestServer other({.tenant = "other"});
  CHECK(restore(other, rehearsal, keeping) == "");

  studio.server.wait(std::chrono::days(3));
  const auto ben = studio.join("Ben", "member");
  CHECK(studio.server.admin("update_user", args("'id':", anna.id, ",'active':false")).error == "");
  const auto status_of = [&other](const Teammate& who) {
    return Client{&other, "/api/mcp", who.client.key}.call("list_tasks").response.status;
  };
  for (const auto& parts : {export_tenant(studio.server), rehearsal}) {
    CHECK(restore(other, parts, keeping) == "");
    CHECK(status_of(anna) == 401);
    CHECK(status_of(ben) == 200);
  }
  CHECK(other.admin("list_audit_entries", args("'tool':'finish_restore'")).each("actor") == "admin key admin key");
}

TEST_CASE("a part whose answer was lost can be fetched or sent again, also the last") {
  Studio studio;
  TestServer& server = studio.server;
  add_bulk(server);
  auto parts = export_tenant(server);
  studio.owner.make("create_task", args("'title':'Later'"));
  parts[2] = server.admin("read_export", args("'transferId':1,'part':2")).response.body;
  CHECK(server.admin("read_export", args("'transferId':1,'part':3")).error == "part: the last one was 2");
  CHECK(restore(server, {parts[0], parts[1], parts[1], parts[2], parts[2]}) == "");
  CHECK(studio.owner.call("list_tasks").each("title") == "");
}

TEST_CASE("a file from a newer Portico, or with rows that would stop the tenant, is refused") {
  TestServer server;
  const auto before = data_of(server);
  const auto restore_made = [&](std::int64_t format, std::string_view key, std::string_view value) {
    const auto first = backup::seal_first_part(server.host, "a long enough passphrase", {.format = format});
    const backup::Part part{ByteWriter().text(key).text(value).take(), true};
    return restore(server, {first.bytes, backup::seal_part(server.host, first.key, 1, part)});
  };
  CHECK(restore_made(99, "format/version", "99").ends_with("nothing was changed. Run a newer Portico"));
  for (const char* key : {"format/version", "count/job", "backup/transfer"}) {
    CHECK(restore_made(1, key, "x") == "the backup holds a row that no tenant can have; nothing was changed");
  }
  CHECK(data_of(server) == before);
}

TEST_CASE("a restore that fails leaves the tenant as it was") {
  Studio studio;
  add_bulk(studio.server);
  const auto parts = export_tenant(studio.server);
  studio.owner.make("create_task", args("'title':'Newer'"));
  const auto before = data_of(studio.server);
  auto damaged = parts;
  damaged[2][100] ^= 1;

  TestServer& server = studio.server;
  CHECK(restore(server, {"some other file"}) == "the file is not a Portico backup");
  CHECK(restore(server, parts, "'passphrase':'wrong'") == "passphrase: is not the one that this backup was made with");
  CHECK(restore(server, damaged) == "the backup is damaged or cut off in part 2; nothing was changed");
  CHECK(restore(server, {parts[0], parts[2]}) == "the backup is damaged or cut off in part 1; nothing was changed");
  CHECK(restore(server, {parts[0], parts[1]}) == "transferId: it is still staging");
  CHECK(data_of(server) == before);
  CHECK(Person(server, "mina", R"(["backup"])").browser.post("begin_export", args(passphrase)).response.status == 403);
}

TEST_CASE("a new PORTICO_SECRET takes over from the previous one") {
  const std::pair<std::string, std::string> old_secret{"PORTICO_SECRET", "the first secret of 32 characters"};
  const std::pair<std::string, std::string> new_secret{"PORTICO_SECRET", "the second secret of 32 characters"};
  Studio studio({.variables = {old_secret}});
  const auto create = [&](NamedValues variables) {
    TestServer later({.variables = std::move(variables)});
    later.host.rows = studio.server.host.rows;
    later.restart();
    const Client client{&later, "/api/mcp", studio.owner.client.key};
    auto error = client.call("create_task", args("'title':'x','idempotencyKey':'k'")).error;
    studio.server.host.rows = later.host.rows;
    return error;
  };
  CHECK(create({old_secret}) == "");
  CHECK(create({new_secret}).starts_with("PORTICO_SECRET is not the one"));
  CHECK(create({new_secret, {"PORTICO_PREVIOUS_SECRET", old_secret.second}}) == "");
  CHECK(create({new_secret}) == "");
}

}  // namespace
}  // namespace portico::testing
