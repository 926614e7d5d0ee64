#include <vector>

#include "worker/app/app.hpp"

namespace portico {

std::vector<const Pack*> linked_packs() { return product_packs(); }

}  // namespace portico
