#pragma once

#include <cstddef>
#include <functional>
#include <string_view>

#include "shared/file.hpp"
#include "shared/result.hpp"

namespace portico::zip {

constexpr std::size_t most_members = 10'000;
constexpr std::size_t most_unpacked_bytes = 250UZ * 1024 * 1024;

[[nodiscard]] bool recognises(File& file);

// The member is unpacked as it is read; going back in it starts that again.
using MemberReader = std::function<Result<>(std::string_view name, File& member)>;

// Reads each member, except folders and what macOS and Windows add. An archive that is encrypted or beyond the limits
// is refused before anything is unpacked. An error names the member.
[[nodiscard]] Result<> read(File& archive, const MemberReader& read_member);

}  // namespace portico::zip
