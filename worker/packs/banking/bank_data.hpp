#pragma once

#include "worker/services/bank.hpp"

namespace portico::banking {

extern const BankData bank_data;

}  // namespace portico::banking
