#include "worker/app/app.hpp"
#include "worker/packs/api/pack.hpp"
#include "worker/packs/banking/pack.hpp"
#include "worker/packs/booking/pack.hpp"
#include "worker/packs/projects/pack.hpp"

namespace portico {

std::vector<const Pack*> product_packs() {
  return {&banking::banking_pack(), &booking::booking_pack(), &projects::projects_pack(), &api::api_pack()};
}

}  // namespace portico
