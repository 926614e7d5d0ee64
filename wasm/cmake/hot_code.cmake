# The wasm builds optimise for size, since a module is loaded far more often than most of its code runs. These files
# are on the path of every request, or loop over bulk data, and are optimised for speed.

if(PORTICO_PRESET STREQUAL "native")
  return()
endif()

file(GLOB_RECURSE hot_code
  shared/*.cpp
  wasm/edge/*.cpp
  worker/access/*.cpp
  worker/audit/log.cpp
  worker/identity/authenticate.cpp
  worker/identity/endpoints.cpp
  worker/mcp/*.cpp
  worker/packs/banking/ledger/*.cpp
  worker/packs/banking/tools/reading.cpp
  worker/packs/banking/tools/transaction_json.cpp
  worker/packs/booking/seating/*.cpp
  worker/packs/booking/tools/availability.cpp
  worker/packs/booking/venue.cpp
  worker/packs/projects/budgeting/budget.cpp
  worker/packs/projects/budgeting/rates.cpp
  worker/packs/projects/budgeting/retainer.cpp
  worker/packs/projects/records/*.cpp
  worker/packs/projects/search/estimate.cpp
  worker/packs/projects/search/search.cpp
  worker/packs/projects/sprints/proposal.cpp
)
list(FILTER hot_code EXCLUDE REGEX
  "/(eml|icalendar|signing_key|zip|json_schema|migration|lean|input_request|methods|export|patch)\\.cpp$")
set_property(SOURCE ${hot_code} APPEND PROPERTY COMPILE_OPTIONS -Os)

# These are also worth the size of inlining.
file(GLOB hottest_code
  shared/json/*.cpp
  shared/store/text_column.cpp
  shared/text/fold.cpp
  shared/text/search.cpp
  shared/time.cpp
  worker/packs/banking/ledger/layout.cpp
  worker/packs/banking/ledger/ledger.cpp
  worker/packs/banking/ledger/query.cpp
  worker/packs/banking/ledger/ranking.cpp
  worker/packs/banking/ledger/text_query.cpp
  worker/packs/banking/tools/transaction_json.cpp
  worker/packs/projects/records/cell_block.cpp
  worker/packs/projects/records/ranking.cpp
  worker/packs/projects/records/sheet.cpp
)
# The precompiled header differs only in the macro __OPTIMIZE_SIZE__, which nothing in it reads.
set_property(SOURCE ${hottest_code} APPEND PROPERTY COMPILE_OPTIONS -O2 -Xclang -fno-validate-pch)
