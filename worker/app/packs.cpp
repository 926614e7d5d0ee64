#include "worker/app/app.hpp"
#include "worker/packs/banking/pack.hpp"
#include "worker/packs/projects/pack.hpp"

namespace portico {

std::vector<const Pack*> product_packs() { return {&banking::banking_pack(), &projects::projects_pack()}; }

}  // namespace portico
