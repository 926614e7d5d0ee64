#pragma once

#include <string>
#include <string_view>

namespace portico {

// What a tenant's instance keeps of a secret of the whole deployment. A fault that shows its memory, as through a
// forged backup, then opens no other tenant.
[[nodiscard]] std::string tenant_share(std::string_view tenant, std::string_view secret);

}  // namespace portico
