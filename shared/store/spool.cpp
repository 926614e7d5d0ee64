#include "shared/store/spool.hpp"

#include <cstdlib>
#include <utility>

#include "shared/crypto.hpp"
#include "shared/store/key.hpp"
#include "shared/text/ascii.hpp"
#include "shared/text/concat.hpp"

// `spool/<name>` counts the blocks under `spooled/<name>/<index>`. Names start with the time, for the sweep.
namespace portico {
namespace {

constexpr std::string_view spools = "spool/";

void erase_spool(Host& host, std::string_view name, std::size_t blocks) {
  Changes changes{{concat(spools, name), std::nullopt}};
  for (std::size_t index = 0; index < blocks; ++index) changes[concat("spooled/", name, '/', index)];
  host.commit(changes);
}

}  // namespace

Spool::Spool(Host& host) : Spool(host, {concat(key_part(host.now()), '-', to_hex(random_bytes(host, 8)))}) {}

Spool::Spool(Host& host, Position position) : host_(host), position_(std::move(position)) {}

Spool::~Spool() {
  if (position_.blocks > 0) erase_spool(host_, position_.name, position_.blocks);
}

std::string Spool::key(std::size_t block) const { return concat("spooled/", position_.name, '/', block); }

void Spool::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const auto piece = bytes.substr(0, block_bytes - tail_.size());
    tail_ += piece;
    bytes.remove_prefix(piece.size());
    if (tail_.size() < block_bytes) break;
    Changes changes;
    changes[key(position_.blocks)] = std::exchange(tail_, {});
    changes[concat(spools, position_.name)] = concat(++position_.blocks);
    host_.commit(changes);
  }
}

Spool::Position Spool::set_aside() { return std::exchange(position_, {}); }

bool Spool::is_whole() { return position_.blocks == 0 || host_.get(concat(spools, position_.name)).has_value(); }

const std::string& Spool::block(std::size_t index) {
  if (index == position_.blocks) return tail_;
  if (index != loaded_index_) {
    loaded_ = host_.get(key(index)).value_or("");
    loaded_index_ = index;
    if (loaded_.size() != block_bytes) std::abort();
  }
  return loaded_;
}

std::string Spool::read(std::size_t offset, std::size_t length) {
  std::string bytes;
  while (bytes.size() < length && offset < size()) {
    const auto piece =
        std::string_view(block(offset / block_bytes)).substr(offset % block_bytes, length - bytes.size());
    bytes += piece;
    offset += piece.size();
  }
  return bytes;
}

bool Spool::sweep(Host& host, Instant time) {
  const auto oldest_kept = concat(spools, key_part(time));
  for (const auto& [key, blocks] : host.scan(keys_under(std::string(spools)))) {
    if (key >= oldest_kept) return true;
    erase_spool(host, key.substr(spools.size()), static_cast<std::size_t>(parse_integer(blocks).value_or(0)));
  }
  return false;
}

}  // namespace portico
