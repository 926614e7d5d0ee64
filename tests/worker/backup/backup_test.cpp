#include <map>

#include <doctest/doctest.h>

#include "shared/crypto.hpp"
#include "tests/worker/projects/studio.hpp"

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
