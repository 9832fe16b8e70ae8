// The tables and their version. Internal to store/.
#pragma once

#include "store/database.hpp"

namespace ahc {

// Creates the tables in an empty database. Any other is only read, and refused if it is damaged, foreign or newer.
void prepare_schema(Database& database, bool checks_pages);

}  // namespace ahc
