#include "shared/store/store.hpp"

#include <algorithm>
#include <map>
#include <random>

#include <doctest/doctest.h>

#include "shared/store/block.hpp"
#include "shared/store/migration.hpp"
#include "shared/store/recent_rows.hpp"
#include "shared/store/spool.hpp"
#include "shared/text/ascii.hpp"
#include "tests/host_suite/suite.hpp"

namespace portico::testing {
namespace {

TEST_SUITE_BEGIN("host");

std::string keys_of(const std::vector<Row>& rows) {
  std::string keys;
  for (const auto& row : rows) keys += row.key + ' ';
  return keys;
}

std::string every_byte(std::size_t size) {
  std::string bytes(size, '\0');
  for (std::size_t i = 0; i < size; ++i) bytes[i] = static_cast<char>(i % 257);
  return bytes;
}

struct Bytes {
  std::string bytes;
  static std::optional<Bytes> decode(std::string bytes) { return Bytes{std::move(bytes)}; }
};

TEST_CASE("a host keeps any bytes, and tells an empty value from none") {
  ScratchHost host;
  host.commit({{"bytes", every_byte(1'500'000)}, {"empty", ""}, {"never there", std::nullopt}});
  CHECK((host.get("bytes") == every_byte(1'500'000)));
  CHECK(host.get("empty") == "");
  CHECK(!host.get("never there"));
  host.commit({{"empty", std::nullopt}});
  CHECK(keys_of(host.everything()) == "bytes ");
}

TEST_CASE("values grow, shrink and go, also behind the recent rows") {
  ScratchHost host;
  RecentRows recent(host);
  std::mt19937 dice(1);
  std::map<std::string, std::optional<std::string>> expected;
  const auto any_key = [&dice](int round) { return concat(dice() % (round % 50 == 0 ? 1000 : 12)); };
  for (int round = 0; round < 200; ++round) {
    Changes changes;
    for (auto left = round % 50 == 0 ? 100 : dice() % 4; left > 0; --left) {
      constexpr std::size_t sizes[]{0, 900, 901, 9000};
      auto& value = changes[any_key(round)];
      if (dice() % 4 != 0) value.emplace(sizes[dice() % std::size(sizes)], static_cast<char>(round));
    }
    recent.commit(changes);
    for (const auto& [key, value] : changes) expected[key] = value;
    for (const auto& key : {any_key(round), any_key(0)}) {
      CHECK((recent.get(key) == expected[key] && host.get(key) == expected[key]));
    }
  }
  std::erase_if(expected, [](const auto& entry) { return !entry.second; });
  const auto is_same = [](const Row& row, const auto& entry) {
    return row.key == entry.first && row.value == entry.second;
  };
  CHECK(std::ranges::equal(host.everything(), expected, is_same));
}

TEST_CASE("a host scans in byte order, from the first key up to but without the last") {
  ScratchHost host;
  host.commit({{"a", ""}, {"a b", ""}, {"a!", ""}, {"aB", ""}, {"a_", ""}, {"aa", ""}, {"a~", ""}, {"b", ""}});
  CHECK(keys_of(host.scan({"a", "b"})) == "a a b a! aB a_ aa a~ ");
  CHECK(keys_of(host.scan({"a!", "a~", 2})) == "a! aB ");
  CHECK(keys_of(host.scan({"a!", "a~", 2, true})) == "aa a_ ");
  CHECK(host.scan({"c", "d"}).empty());
}

TEST_CASE("random work on a store, with commits and rollbacks, reads back as on a plain map") {
  ScratchHost host;
  Store store(host);
  std::map<std::string, std::string> committed;
  auto model = committed;
  std::minstd_rand dice(7);
  const auto any_key = [&] { return concat('k', dice() % 30); };
  for (int turn = 0; turn < 1500; ++turn) {
    const auto key = any_key();
    if (const auto action = dice() % 20; action < 10) {
      store.put(key, model[key] = concat(turn));
    } else if (action < 17) {
      store.erase(key);
      model.erase(key);
    } else if (action < 19) {
      store.commit();
      committed = model;
    } else {
      store.roll_back();
      model = committed;
    }
    const auto probe = any_key();
    const auto cached = store.cached(probe, &Bytes::decode);
    CHECK((cached ? cached->bytes : "none") == (model.contains(probe) ? model[probe] : "none"));

    const KeyRange range{any_key(), any_key(), static_cast<std::uint32_t>(dice() % 6), dice() % 2 == 0};
    std::vector<Row> expected;
    for (const auto& [name, value] : model) {
      if (name >= range.from && name < range.to) expected.push_back({name, value});
    }
    if (range.reverse) std::ranges::reverse(expected);
    expected.resize(std::min<std::size_t>(expected.size(), range.limit));
    CHECK(keys_of(store.scan(range)) == keys_of(expected));
  }
}

TEST_CASE("a block larger than a row comes back whole, and leaves nothing behind") {
  ScratchHost host;
  Store store(host);
  for (const std::size_t size : {0UZ, 1024UZ * 1024, 2'500'000UZ}) {
    Changes changes;
    put_block(changes, "block", every_byte(size));
    host.commit(changes);
    CHECK((load_block<Bytes>(store, "block")->bytes == every_byte(size)));
    erase_block(store, "block");
    store.commit();
    CHECK(host.everything().empty());
  }
}

TEST_CASE("a spool goes on in a later step, and an abandoned one is swept") {
  ScratchHost host;
  const auto bytes = every_byte(2 * Spool::block_bytes + 100);
  const auto set_aside = [&] {
    Spool first(host);
    first.append(std::string_view(bytes).substr(0, Spool::block_bytes));
    return first.set_aside();
  };
  {
    Spool later(host, set_aside());
    later.append(std::string_view(bytes).substr(Spool::block_bytes));
    CHECK((later.read(0, SIZE_MAX) == bytes));
    CHECK(later.read(Spool::block_bytes - 2, 4) == bytes.substr(Spool::block_bytes - 2, 4));
  }
  CHECK(host.everything().empty());

  const auto abandoned = set_aside();
  CHECK(Spool::sweep(host, host.now() - std::chrono::hours(1)));
  CHECK(!Spool::sweep(host, host.now() + std::chrono::hours(1)));
  CHECK(host.everything().empty());
  CHECK(!Spool(host, abandoned).is_whole());
}

// Marks one item a slice, with the number of the format that it is for.
template <int version>
std::optional<std::string> mark_items(Store& store, std::string_view cursor) {
  const auto rows = store.scan({concat("item/", cursor, ' '), "item0", 1});
  if (rows.empty()) return std::nullopt;
  store.put(rows[0].key, concat(rows[0].value, version));
  return rows[0].key.substr(5);
}

TEST_CASE("migrations run in order, resume where they stopped, and a newer format is refused untouched") {
  ScratchHost host;
  Store store(host);
  constexpr Migration migrations[]{{3, &mark_items<3>}, {2, &mark_items<2>}};
  CHECK(upgrade_format(store, migrations));
  CHECK(host.everything().empty());

  // As a build that stopped after the first slice left it.
  stamp_format(store, {});
  store.commit();
  host.commit({{"item/a", "12"}, {"item/b", "1"}, {"item/c", "1"}, {"format/cursor", "a"}});
  for (int run = 0; run < 2; ++run) {
    CHECK(upgrade_format(store, migrations));
    for (const auto* key : {"item/a", "item/b", "item/c"}) CHECK(host.get(key) == "123");
  }

  const auto refusal = upgrade_format(store, std::span(migrations).subspan(1));
  CHECK(refusal.error_or(Error{}).message.contains("has format 3 and this Portico reads up to 2"));
  CHECK(keys_of(host.everything()) == "format/version item/a item/b item/c ");
}

TEST_SUITE_END();

}  // namespace
}  // namespace portico::testing
